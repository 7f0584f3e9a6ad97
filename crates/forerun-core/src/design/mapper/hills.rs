//! Which scouts stand on one hill in the chance of winning.

use std::collections::BTreeMap;

use super::player::{Player, between, in_parallel, missed};
use super::scout::{Scout, Start, spread_out, starts};
use crate::{Rng, Sampler, Scored};

/// How many scouts set out at first.
const SCOUTS: usize = 96;
/// The shots of each step of a scout's climb.
const SCOUT_RUNS: usize = 12;
/// How often more scouts are sent between hills, to find a way that bends, and how many.
const DETOURS: [usize; 2] = [3, 16];
/// A detour's two legs are each under this share of the straight way.
const DETOUR_LEG: f32 = 0.9;
/// A way holds if the chance along it stays over this share of the least chance.
const PASS: f32 = 0.6;
/// A way is tried at points this many standard deviations apart, and at so many at most.
const STATIONS: (f32, usize) = (2.0, 31);
/// A station fails or holds when its wins are this far under or over what the pass would give.
const MARGINS: std::ops::Range<f32> = -2.0..1.5;
/// A station that is still in doubt after this many shots goes by its wins so far.
const STATION_RUNS: usize = 48;
/// In one round, two hills are given up on after this many broken ways between them.
const FAILURES_OF_HILLS: usize = 4;
/// And a scout after this many.
const FAILURES_OF_SCOUT: usize = 16;
/// How many ways are tried at once. It is fixed, so that no result depends on the number of threads.
const WAVE: usize = 16;

/// Two scouts.
type Way = [usize; 2];

pub(super) struct Hills {
    scouts: Vec<Scout>,
    /// Each scout's hill, which is the index of one of its scouts.
    hill_of: Vec<usize>,
    held: Vec<Way>,
    /// Those of the last round.
    broken: Vec<Way>,
}

impl Hills {
    pub fn explore(player: &Player<'_>, sampler: &Sampler, rng: &mut Rng) -> Self {
        let starts = starts(player, sampler, rng.next_u64());
        let mut hills = Self {
            scouts: Vec::new(),
            hill_of: Vec::new(),
            held: Vec::new(),
            broken: Vec::new(),
        };
        let mut used = spread_out(player, &starts, SCOUTS);
        for _ in 0..=DETOURS[0] {
            let (fresh, seed) = (&used[hills.scouts.len()..], rng.next_u64());
            let climb = |index: usize| {
                let mut rng = Rng::for_sample(seed, index as u64);
                Scout::at(&starts[fresh[index]].shot).climbed(player, SCOUT_RUNS, &mut rng)
            };
            hills.join(player, in_parallel(fresh.len(), climb), rng);
            hills.add_detours(player, &starts, &mut used);
        }
        hills
    }

    pub fn scouts_by_hill(&self) -> BTreeMap<usize, Vec<&Scout>> {
        let mut hills: BTreeMap<usize, Vec<&Scout>> = BTreeMap::new();
        for (scout, &hill) in self.scouts.iter().zip(&self.hill_of) {
            hills.entry(hill).or_default().push(scout);
        }
        hills
    }

    /// Each hill's share of uniform samples. A winner belongs to the nearest scout or way, unless
    /// it is noise: then the first steps towards that all lose.
    pub fn shares(&self, player: &Player<'_>, samples: &[Scored<&[f32]>]) -> Vec<f32> {
        let on_ways = self.held.iter().flat_map(|&[a, b]| {
            [0.25, 0.5, 0.75]
                .map(|share| (between(&self.scouts[a].aim, &self.scouts[b].aim, share), a))
        });
        let known = Vec::from_iter(
            self.scouts
                .iter()
                .map(|scout| scout.aim.clone())
                .zip(0..)
                .chain(on_ways),
        );
        let winners = Vec::from_iter(samples.iter().filter(|sample| player.wins(sample.score)));
        let hill_of = |index: usize| {
            let point = winners[index].point;
            let (nearest, scout) = least(&known, |(known, _)| player.distance(known, point))?;
            let wins_at = |share| player.wins(player.play(between(point, nearest, share)).score);
            [0.1, 0.2, 0.3]
                .into_iter()
                .any(wins_at)
                .then_some(self.hill_of[*scout])
        };
        let mut counts = vec![0_u32; self.scouts.len()];
        in_parallel(winners.len(), hill_of)
            .into_iter()
            .flatten()
            .for_each(|hill| counts[hill] += 1);
        counts
            .into_iter()
            .map(|count| count as f32 / samples.len() as f32)
            .collect()
    }

    /// Adds scouts, and tries the ways from them, shortest first.
    fn join(&mut self, player: &Player<'_>, scouts: Vec<Scout>, rng: &mut Rng) {
        let new = self.scouts.len()..self.scouts.len() + scouts.len();
        self.scouts.extend(scouts);
        self.hill_of.extend(new.clone());
        self.broken.clear();
        let is_high =
            |scout: &usize| self.scouts[*scout].chance >= PASS * player.options.least_chance;
        let mut ways = Vec::from_iter(
            new.flat_map(|b| (0..b).map(move |a| [a, b]))
                .filter(|way| way.iter().all(is_high)),
        );
        ways.sort_by_cached_key(|&[a, b]| {
            player
                .distance(&self.scouts[a].aim, &self.scouts[b].aim)
                .to_bits()
        });
        loop {
            let (wave, seed) = (self.next_wave(&mut ways), rng.next_u64());
            if wave.is_empty() {
                return;
            }
            let try_way = |index: usize| {
                let [from, to] = wave[index].map(|scout| &self.scouts[scout].aim[..]);
                holds(player, from, to, &mut Rng::for_sample(seed, index as u64))
            };
            for (does_hold, way) in in_parallel(wave.len(), try_way).into_iter().zip(wave) {
                if does_hold {
                    merge(&mut self.hill_of, way);
                    self.held.push(way);
                } else {
                    self.broken.push(way);
                }
            }
        }
    }

    /// Takes the shortest ways that could each join two hills, even if all the others hold.
    fn next_wave(&self, ways: &mut Vec<Way>) -> Vec<Way> {
        let hills_of = |way: Way| {
            let [a, b] = way.map(|scout| self.hill_of[scout]);
            [a.min(b), a.max(b)]
        };
        let mut between_hills: BTreeMap<Way, usize> = BTreeMap::new();
        let mut of_scouts = vec![0; self.scouts.len()];
        for &way in &self.broken {
            *between_hills.entry(hills_of(way)).or_default() += 1;
            way.iter().for_each(|&scout| of_scouts[scout] += 1);
        }
        ways.retain(|&way| {
            let hills @ [a, b] = hills_of(way);
            a != b
                && between_hills
                    .get(&hills)
                    .is_none_or(|&count| count < FAILURES_OF_HILLS)
                && way
                    .iter()
                    .any(|&scout| of_scouts[scout] < FAILURES_OF_SCOUT)
        });
        let mut hoped = self.hill_of.clone();
        ways.extract_if(.., |way| merge(&mut hoped, *way))
            .take(WAVE)
            .collect()
    }

    /// For broken ways between hills, the winning samples that are nearest to both ends.
    fn add_detours(&self, player: &Player<'_>, starts: &[Start], used: &mut Vec<usize>) {
        let most = used.len() + DETOURS[1];
        for way in self
            .broken
            .iter()
            .filter(|&&[a, b]| self.hill_of[a] != self.hill_of[b])
        {
            let [from, to] = way.map(|scout| &self.scouts[scout].aim[..]);
            let longer_leg = |&index: &usize| {
                let point = &starts[index].shot.point;
                player.distance(from, point).max(player.distance(point, to))
            };
            let detour = least(
                (0..starts.len()).filter(|index| !used.contains(index)),
                longer_leg,
            );
            used.extend(
                detour.filter(|index| longer_leg(index) < DETOUR_LEG * player.distance(from, to)),
            );
            if used.len() == most {
                return;
            }
        }
    }
}

/// Returns whether they were two hills.
fn merge(hill_of: &mut [usize], way: Way) -> bool {
    let [kept, lost] = way.map(|scout| hill_of[scout]);
    hill_of
        .iter_mut()
        .filter(|hill| **hill == lost)
        .for_each(|hill| *hill = kept);
    kept != lost
}

fn least<T>(items: impl IntoIterator<Item = T>, size: impl Fn(&T) -> f32) -> Option<T> {
    let sized = items.into_iter().map(|item| (size(&item), item));
    sized
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, item)| item)
}

/// Whether the chance of winning stays up all along a straight way.
fn holds(player: &Player<'_>, from: &[f32], to: &[f32], rng: &mut Rng) -> bool {
    let pass = PASS * player.options.least_chance;
    let count = ((player.deviations(from, to) / STATIONS.0) as usize).min(STATIONS.1);
    // From the middle outward, where a way that breaks does so soonest.
    let mut stations = Vec::from_iter(1..=count);
    stations.sort_by_key(|&station| (2 * station).abs_diff(count + 1));
    stations.into_iter().all(|station| {
        let (aim, mut surplus) = (between(from, to, station as f32 / (count + 1) as f32), 0.0);
        for _ in 0..STATION_RUNS {
            let shot = player.play(missed(&aim, &player.blur, rng));
            surplus += f32::from(player.wins(shot.score)) - pass;
            if !MARGINS.contains(&surplus) {
                break;
            }
        }
        surplus > 0.0
    })
}
