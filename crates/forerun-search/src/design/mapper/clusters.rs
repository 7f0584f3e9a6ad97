//! Which climbers stand on one peak in the chance of winning.

use std::collections::BTreeMap;

use forerun_core::Rng;

use super::climber::{Climber, Start, spread_out, starts};
use super::player::{Player, between, in_parallel};
use crate::heatmap::sampler::Sampler;
use crate::trials::scored::Scored;

/// How many climbers set out at first.
const CLIMBERS: usize = 96;
/// The shots of each step of a climber's climb.
const CLIMBER_RUNS: usize = 12;
/// How often more climbers are sent between clusters, to find a way that bends, and how many.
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
/// In one round, two clusters are given up on after this many broken ways between them.
const FAILURES_OF_CLUSTERS: usize = 4;
/// And a climber after this many.
const FAILURES_OF_CLIMBER: usize = 16;
/// How many ways are tried at once. It is fixed, so that no result depends on the number of threads.
const WAVE: usize = 16;

/// Two climbers.
type Way = [usize; 2];

pub(super) struct Clusters {
    climbers: Vec<Climber>,
    /// Each climber's cluster, which is the index of one of its climbers.
    cluster_of: Vec<usize>,
    held: Vec<Way>,
    /// Those of the last round.
    broken: Vec<Way>,
}

impl Clusters {
    pub fn explore(player: &Player<'_>, sampler: &Sampler, rng: &mut Rng) -> Self {
        let starts = starts(player, sampler, rng.next_u64());
        let mut clusters = Self {
            climbers: Vec::new(),
            cluster_of: Vec::new(),
            held: Vec::new(),
            broken: Vec::new(),
        };
        let mut used = spread_out(player, &starts, CLIMBERS);
        for _ in 0..=DETOURS[0] {
            let (fresh, seed) = (&used[clusters.climbers.len()..], rng.next_u64());
            let climb = |index: usize| {
                let mut rng = Rng::for_sample(seed, index as u64);
                Climber::at(&starts[fresh[index]].shot).climbed(player, CLIMBER_RUNS, &mut rng)
            };
            clusters.join(player, in_parallel(fresh.len(), climb), rng);
            clusters.add_detours(player, &starts, &mut used);
        }
        clusters
    }

    pub fn climbers_by_cluster(&self) -> BTreeMap<usize, Vec<&Climber>> {
        let mut clusters: BTreeMap<usize, Vec<&Climber>> = BTreeMap::new();
        for (climber, &cluster) in self.climbers.iter().zip(&self.cluster_of) {
            clusters.entry(cluster).or_default().push(climber);
        }
        clusters
    }

    /// Each cluster's share of uniform samples. A winner belongs to the nearest climber or way,
    /// unless it is noise: then the first steps towards that all lose.
    pub fn shares(&self, player: &Player<'_>, samples: &[Scored<&[f32]>]) -> Vec<f32> {
        let on_ways = self.held.iter().flat_map(|&[a, b]| {
            [0.25, 0.5, 0.75].map(|share| {
                (
                    between(&self.climbers[a].aim, &self.climbers[b].aim, share),
                    a,
                )
            })
        });
        let known = Vec::from_iter(
            self.climbers
                .iter()
                .map(|climber| climber.aim.clone())
                .zip(0..)
                .chain(on_ways),
        );
        let winners = Vec::from_iter(samples.iter().filter(|sample| player.wins(sample.score)));
        let cluster_of = |index: usize| {
            let point = winners[index].point;
            let (nearest, climber) = least(&known, |(known, _)| player.distance(known, point))?;
            let wins_at = |share| player.wins(player.play(between(point, nearest, share)).score);
            [0.1, 0.2, 0.3]
                .into_iter()
                .any(wins_at)
                .then_some(self.cluster_of[*climber])
        };
        let mut counts = vec![0_u32; self.climbers.len()];
        in_parallel(winners.len(), cluster_of)
            .into_iter()
            .flatten()
            .for_each(|cluster| counts[cluster] += 1);
        counts
            .into_iter()
            .map(|count| count as f32 / samples.len() as f32)
            .collect()
    }

    /// Adds climbers, and tries the ways from them, shortest first.
    fn join(&mut self, player: &Player<'_>, climbers: Vec<Climber>, rng: &mut Rng) {
        let new = self.climbers.len()..self.climbers.len() + climbers.len();
        self.climbers.extend(climbers);
        self.cluster_of.extend(new.clone());
        self.broken.clear();
        let is_high =
            |climber: &usize| self.climbers[*climber].chance >= PASS * player.criteria.least_chance;
        let mut ways = Vec::from_iter(
            new.flat_map(|b| (0..b).map(move |a| [a, b]))
                .filter(|way| way.iter().all(is_high)),
        );
        ways.sort_by_cached_key(|&[a, b]| {
            player
                .distance(&self.climbers[a].aim, &self.climbers[b].aim)
                .to_bits()
        });
        loop {
            let (wave, seed) = (self.next_wave(&mut ways), rng.next_u64());
            if wave.is_empty() {
                return;
            }
            let try_way = |index: usize| {
                let [from, to] = wave[index].map(|climber| &self.climbers[climber].aim[..]);
                holds(player, from, to, &mut Rng::for_sample(seed, index as u64))
            };
            for (does_hold, way) in in_parallel(wave.len(), try_way).into_iter().zip(wave) {
                if does_hold {
                    merge(&mut self.cluster_of, way);
                    self.held.push(way);
                } else {
                    self.broken.push(way);
                }
            }
        }
    }

    /// Takes the shortest ways that could each join two clusters, even if all the others hold.
    fn next_wave(&self, ways: &mut Vec<Way>) -> Vec<Way> {
        let clusters_of = |way: Way| {
            let [a, b] = way.map(|climber| self.cluster_of[climber]);
            [a.min(b), a.max(b)]
        };
        let mut between_clusters: BTreeMap<Way, usize> = BTreeMap::new();
        let mut of_climbers = vec![0; self.climbers.len()];
        for &way in &self.broken {
            *between_clusters.entry(clusters_of(way)).or_default() += 1;
            way.iter().for_each(|&climber| of_climbers[climber] += 1);
        }
        ways.retain(|&way| {
            let clusters @ [a, b] = clusters_of(way);
            a != b
                && between_clusters
                    .get(&clusters)
                    .is_none_or(|&count| count < FAILURES_OF_CLUSTERS)
                && way
                    .iter()
                    .any(|&climber| of_climbers[climber] < FAILURES_OF_CLIMBER)
        });
        let mut hoped = self.cluster_of.clone();
        ways.extract_if(.., |way| merge(&mut hoped, *way))
            .take(WAVE)
            .collect()
    }

    /// For broken ways between clusters, the winning samples that are nearest to both ends.
    fn add_detours(&self, player: &Player<'_>, starts: &[Start], used: &mut Vec<usize>) {
        let most = used.len() + DETOURS[1];
        for way in self
            .broken
            .iter()
            .filter(|&&[a, b]| self.cluster_of[a] != self.cluster_of[b])
        {
            let [from, to] = way.map(|climber| &self.climbers[climber].aim[..]);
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

/// Returns whether they were two clusters.
fn merge(cluster_of: &mut [usize], way: Way) -> bool {
    let [kept, lost] = way.map(|climber| cluster_of[climber]);
    cluster_of
        .iter_mut()
        .filter(|cluster| **cluster == lost)
        .for_each(|cluster| *cluster = kept);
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
    let pass = PASS * player.criteria.least_chance;
    let count = ((player.deviations(from, to) / STATIONS.0) as usize).min(STATIONS.1);
    // From the middle outward, where a way that breaks does so soonest.
    let mut stations = Vec::from_iter(1..=count);
    stations.sort_by_key(|&station| (2 * station).abs_diff(count + 1));
    stations.into_iter().all(|station| {
        let (aim, mut surplus) = (between(from, to, station as f32 / (count + 1) as f32), 0.0);
        for _ in 0..STATION_RUNS {
            let shot = player.play(player.missed(&aim, &player.blur, rng));
            surplus += f32::from(player.wins(shot.score)) - pass;
            if !MARGINS.contains(&surplus) {
                break;
            }
        }
        surplus > 0.0
    })
}
