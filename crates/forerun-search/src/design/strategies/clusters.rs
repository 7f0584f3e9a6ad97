//! Which climbers stand on one hill in the chance of winning.

use std::collections::BTreeMap;

use forerun_core::Rng;

use super::climber::Climber;
use super::player::{Player, Shot};
use super::way::{Break, find_bend, find_break};
use crate::trials::desk::{pause, together};

/// The shots of one step, shared among all climbers so far, and the least and most for each.
const SHARED_SHOTS: usize = 192;
const CLIMBER_SHOTS: [usize; 2] = [12, 64];
/// A cluster stops looking for neighbours when this many shots went on ways that broke, until it grows.
const PATIENCE: usize = 160;
/// In one round, so many ways between two clusters may break, or be searched for a bend.
const TRIES_A_PAIR: usize = 3;
/// How many ways are tried at once. It is fixed, so that no result depends on the number of threads.
const WAVE: usize = 16;
/// Bends are sought for at most so many rounds, or until so many in a row join nothing.
const BEND_ROUNDS: usize = 12;
const IDLE_ROUNDS: usize = 4;
/// A bend gets a climber only if there is none within this many errors.
const NEW_GROUND: f64 = 2.0;
/// A climber under the pass belongs to the cluster of one that is within this many errors.
const FRINGE: f64 = 4.0;

/// The straight way between two climbers.
#[derive(Clone, Copy)]
struct Way {
    ends: [usize; 2],
    length: f64,
}

impl Way {
    /// The clusters of its ends, in order.
    fn pair(&self, cluster_of: &[usize]) -> [usize; 2] {
        let [a, b] = self.ends.map(|end| cluster_of[end]);
        [a.min(b), a.max(b)]
    }
}

#[derive(Default)]
pub(super) struct Clusters {
    pub(super) climbers: Vec<Climber>,
    /// Each climber's cluster, which is named by the index of one of its climbers.
    cluster_of: Vec<usize>,
    /// For each cluster, what is left of [`PATIENCE`].
    patience: Vec<usize>,
    /// Shortest first.
    untried: Vec<Way>,
    /// With the place where each broke.
    broken: Vec<(Way, Vec<f32>)>,
}

impl Clusters {
    /// Sends a climber up from each of these winning actions, and joins the clusters that it can.
    pub(super) async fn add(&mut self, player: &Player<'_>, starts: &[Shot], rng: &mut Rng) {
        let shots = (SHARED_SHOTS / (self.climbers.len() + starts.len()))
            .clamp(CLIMBER_SHOTS[0], CLIMBER_SHOTS[1]);
        let climb = |index: usize| {
            Climber::at(starts[index].clone()).climb(player, shots, Rng::new(rng.next_u64()))
        };
        for climber in together(starts.len(), climb).await {
            let new = self.climbers.len();
            if climber.chance() >= player.criteria.pass() {
                let ways = self.nearest_high(player, &climber.aim).into_iter();
                self.untried.extend(ways.map(|(old, length)| Way {
                    ends: [old, new],
                    length,
                }));
            }
            self.climbers.push(climber);
            self.cluster_of.push(new);
            self.patience.push(PATIENCE);
            pause().await;
        }
        self.untried.sort_by(|a, b| a.length.total_cmp(&b.length));
        self.join(player, rng).await;
    }

    /// Sends climbers to where ways broke between promising clusters, to follow a band that curves.
    pub(super) async fn follow_bends(&mut self, player: &Player<'_>, rng: &mut Rng) {
        let mut idle_rounds = 0;
        for _ in 0..BEND_ROUNDS {
            let promising = self.promising(player);
            // With one parameter there is no way round.
            if promising.len() < 2 || idle_rounds == IDLE_ROUNDS || player.bounds.len() == 1 {
                return;
            }
            let breaks = self.take_shortest_breaks(&promising);
            let bend = |index: usize| {
                let (way, place) = &breaks[index];
                find_bend(player, self.aims(*way), place, Rng::new(rng.next_u64()))
            };
            let bends = together(breaks.len(), bend).await;
            let is_new = |bend: &Shot| {
                let nearest = self.nearest_high(player, &bend.point);
                nearest
                    .first()
                    .is_none_or(|&(_, distance)| distance > NEW_GROUND)
            };
            let bends = Vec::from_iter(bends.into_iter().flatten().filter(is_new));
            self.add(player, &bends, rng).await;
            let has_joined = self.promising(player).len() < promising.len();
            idle_rounds = if has_joined { 0 } else { idle_rounds + 1 };
        }
    }

    pub(super) fn are_joined(&self, climber: usize, other: usize) -> bool {
        self.cluster_of[climber] == self.cluster_of[other]
    }

    /// The clusters that may be strategies.
    pub(super) fn hopeful(&self, player: &Player<'_>) -> Vec<usize> {
        self.with_a_chance(|chance| player.criteria.is_hopeful(chance))
    }

    /// The clusters that seem to be strategies, and so are worth more tries to join.
    fn promising(&self, player: &Player<'_>) -> Vec<usize> {
        self.with_a_chance(|chance| chance >= player.criteria.least_chance)
    }

    fn with_a_chance(&self, is_enough: impl Fn(f32) -> bool) -> Vec<usize> {
        let climbers = self.climbers.iter().zip(&self.cluster_of);
        let climbers = climbers.filter(|(climber, _)| is_enough(climber.chance()));
        let mut clusters = Vec::from_iter(climbers.map(|(_, &cluster)| cluster));
        clusters.sort_unstable();
        clusters.dedup();
        clusters
    }

    /// Each climber's cluster. One under the pass leads nowhere, but may be on a cluster's fringe.
    pub(super) fn with_fringes(&self, player: &Player<'_>) -> Vec<usize> {
        let cluster = |(index, climber): (usize, &Climber)| {
            let nearest = self.nearest_high(player, &climber.aim).first().copied();
            let host = nearest.filter(|&(_, distance)| distance <= FRINGE);
            self.cluster_of[host.map_or(index, |(host, _)| host)]
        };
        self.climbers.iter().enumerate().map(cluster).collect()
    }

    /// The climbers that reach the pass, with their distances from `point`, nearest first.
    pub(super) fn nearest_high(&self, player: &Player<'_>, point: &[f32]) -> Vec<(usize, f64)> {
        let climbers = self.climbers.iter().enumerate();
        let high = climbers.filter(|(_, climber)| climber.chance() >= player.criteria.pass());
        let mut nearest =
            Vec::from_iter(high.map(|(index, high)| (index, player.distance(point, &high.aim))));
        nearest.sort_by(|a, b| a.1.total_cmp(&b.1));
        nearest
    }

    async fn join(&mut self, player: &Player<'_>, rng: &mut Rng) {
        let earlier = self.broken.len();
        loop {
            let wave = self.take_wave(earlier);
            if wave.is_empty() {
                return;
            }
            let test = |index| find_break(player, self.aims(wave[index]), Rng::new(rng.next_u64()));
            let breaks = together(wave.len(), test).await;
            for (way, found) in wave.into_iter().zip(breaks) {
                let clusters = way.ends.map(|end| self.cluster_of[end]);
                if let Some(Break { place, shots }) = found {
                    for cluster in clusters {
                        self.patience[cluster] = self.patience[cluster].saturating_sub(shots);
                    }
                    self.broken.push((way, place));
                } else {
                    merge(&mut self.cluster_of, way);
                    self.patience[clusters[0]] = PATIENCE;
                }
            }
            pause().await;
        }
    }

    /// The shortest ways that could each join two clusters, even if all the others hold. So many of
    /// the broken ways are from `earlier` rounds.
    fn take_wave(&mut self, earlier: usize) -> Vec<Way> {
        let pair = |way: &Way| way.pair(&self.cluster_of);
        let mut tries: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        for (way, _) in &self.broken[earlier..] {
            *tries.entry(pair(way)).or_default() += 1;
        }
        self.untried.retain(|way| pair(way)[0] != pair(way)[1]);
        let mut hoped = self.cluster_of.clone();
        let is_due = |way: &mut Way| {
            pair(way).iter().any(|&cluster| self.patience[cluster] > 0)
                && tries
                    .get(&pair(way))
                    .is_none_or(|&tries| tries < TRIES_A_PAIR)
                && merge(&mut hoped, *way)
        };
        self.untried.extract_if(.., is_due).take(WAVE).collect()
    }

    /// The shortest few broken ways between each two of these clusters.
    fn take_shortest_breaks(&mut self, clusters: &[usize]) -> Vec<(Way, Vec<f32>)> {
        self.broken
            .sort_by(|a, b| a.0.length.total_cmp(&b.0.length));
        let mut tries: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        let is_due = |(way, _): &mut (Way, Vec<f32>)| {
            let pair @ [a, b] = way.pair(&self.cluster_of);
            let tries = tries.entry(pair).or_default();
            *tries += 1;
            a != b && clusters.contains(&a) && clusters.contains(&b) && *tries <= TRIES_A_PAIR
        };
        self.broken.extract_if(.., is_due).take(WAVE).collect()
    }

    fn aims(&self, way: Way) -> [&[f32]; 2] {
        way.ends.map(|end| &self.climbers[end].aim[..])
    }
}

/// Puts both ends in the cluster of the first, and returns whether they were in two.
fn merge(cluster_of: &mut [usize], way: Way) -> bool {
    let [kept, lost] = way.ends.map(|end| cluster_of[end]);
    if kept != lost {
        let members = cluster_of.iter_mut().filter(|cluster| **cluster == lost);
        members.for_each(|cluster| *cluster = kept);
    }
    kept != lost
}
