//! Which climbers stand on one hill in the chance of winning.

use forerun_core::Rng;

use super::climber::Climber;
use super::player::{Player, Shot};
use super::way::{find_bend, find_break};
use crate::trials::desk::{pause, together};

/// The shots of one step that a party of climbers shares, and the least and most that each gets.
const PARTY_SHOTS: usize = 192;
const CLIMBER_SHOTS: [usize; 2] = [12, 64];
/// A cluster stops looking for neighbours after this many broken ways, until it grows or a new round
/// begins.
const PATIENCE: u32 = 3;
/// How many ways are tried at once. It is fixed, so that no result depends on the number of threads.
const WAVE: usize = 16;
/// Bends are sought for at most so many rounds, or until so many in a row join nothing.
const BEND_ROUNDS: usize = 12;
const IDLE_ROUNDS: usize = 3;
/// A climber under the pass belongs to the cluster of one that is within this many errors.
const FRINGE: f64 = 4.0;

/// The straight way between two climbers.
#[derive(Clone, Copy)]
struct Way {
    ends: [usize; 2],
    length: f64,
}

#[derive(Default)]
pub(super) struct Clusters {
    pub(super) climbers: Vec<Climber>,
    /// Each climber's cluster, which is named by the index of one of its climbers.
    cluster_of: Vec<usize>,
    /// For each cluster, how many more of its ways may break.
    patience: Vec<u32>,
    /// Shortest first.
    untried: Vec<Way>,
    /// With the place where each broke.
    broken: Vec<(Way, Vec<f32>)>,
}

impl Clusters {
    /// Sends a climber up from each of these winning actions, and joins the clusters that it can.
    pub(super) async fn add(&mut self, player: &Player<'_>, starts: &[Shot], rng: &mut Rng) {
        let shots = (PARTY_SHOTS / starts.len().max(1)).clamp(CLIMBER_SHOTS[0], CLIMBER_SHOTS[1]);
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
        for cluster in self.hopeful(player) {
            self.patience[cluster] = PATIENCE;
        }
        self.join(player, rng).await;
    }

    /// Sends climbers to where ways broke between hopeful clusters, to follow a band that curves.
    pub(super) async fn follow_bends(&mut self, player: &Player<'_>, rng: &mut Rng) {
        let mut idle_rounds = 0;
        for _ in 0..BEND_ROUNDS {
            let hopeful = self.hopeful(player);
            // With one parameter there is no way round.
            if hopeful.len() < 2 || idle_rounds == IDLE_ROUNDS || player.bounds.len() == 1 {
                return;
            }
            let breaks = self.take_shortest_breaks(&hopeful);
            let bend = |index: usize| {
                let (way, place) = &breaks[index];
                find_bend(player, self.aims(*way), place, Rng::new(rng.next_u64()))
            };
            let bends = together(breaks.len(), bend).await;
            let bends = Vec::from_iter(bends.into_iter().flatten());
            self.add(player, &bends, rng).await;
            let has_joined = self.hopeful(player).len() < hopeful.len();
            idle_rounds = if has_joined { 0 } else { idle_rounds + 1 };
        }
    }

    /// The clusters that may be strategies.
    pub(super) fn hopeful(&self, player: &Player<'_>) -> Vec<usize> {
        let climbers = self.climbers.iter().zip(&self.cluster_of);
        let hopeful = climbers.filter(|(climber, _)| player.criteria.is_hopeful(climber.chance()));
        let mut clusters = Vec::from_iter(hopeful.map(|(_, &cluster)| cluster));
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
        loop {
            let wave = self.take_wave();
            if wave.is_empty() {
                return;
            }
            let test = |index| find_break(player, self.aims(wave[index]), Rng::new(rng.next_u64()));
            let breaks = together(wave.len(), test).await;
            for (way, place) in wave.into_iter().zip(breaks) {
                let clusters = way.ends.map(|end| self.cluster_of[end]);
                if let Some(place) = place {
                    for cluster in clusters {
                        self.patience[cluster] = self.patience[cluster].saturating_sub(1);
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

    /// The shortest ways that could each join two clusters, even if all the others hold.
    fn take_wave(&mut self) -> Vec<Way> {
        let clusters = |way: &Way| way.ends.map(|end| self.cluster_of[end]);
        self.untried
            .retain(|way| clusters(way)[0] != clusters(way)[1]);
        let mut hoped = self.cluster_of.clone();
        let is_due = |way: &mut Way| {
            clusters(way)
                .iter()
                .any(|&cluster| self.patience[cluster] > 0)
                && merge(&mut hoped, *way)
        };
        self.untried.extract_if(.., is_due).take(WAVE).collect()
    }

    /// As [`take_wave`](Self::take_wave), of the broken ways between these clusters.
    fn take_shortest_breaks(&mut self, clusters: &[usize]) -> Vec<(Way, Vec<f32>)> {
        self.broken
            .sort_by(|a, b| a.0.length.total_cmp(&b.0.length));
        let mut hoped = self.cluster_of.clone();
        let is_due = |(way, _): &mut (Way, Vec<f32>)| {
            way.ends
                .iter()
                .all(|&end| clusters.contains(&self.cluster_of[end]))
                && merge(&mut hoped, *way)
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
