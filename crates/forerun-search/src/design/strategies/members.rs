//! Which climber each winning sample belongs with, and where more climbers are needed.

use forerun_core::Rng;

use super::clusters::Clusters;
use super::player::{Player, Shot};
use crate::heatmap::sampler::Sampler;
use crate::trials::desk::{pause, together};
use crate::trials::scored::{self, owned};

/// A sample belongs with a climber that is within this many errors.
const REACH: f64 = 3.0;
/// Or with one of so many nearest climbers, if the action halfway there wins.
const NEIGHBOURS: usize = 2;
/// Otherwise it is noise, if so many shots at it all lose.
const NOISE_SHOTS: usize = 3;
/// Samples that are placed at once.
const BATCH: usize = 32;
/// The most samples that are weighed as starts for one party of climbers.
const MOST_CANDIDATES: usize = 2048;

#[derive(Clone, Copy)]
enum Place {
    /// With this climber, which reaches the pass.
    With(usize),
    /// Among other wins, where no such climber is known. So many of its [`NOISE_SHOTS`] won.
    Stray(usize),
    Noise,
}

struct Member {
    /// Its index in the sampler.
    sample: usize,
    shot: Shot,
    place: Place,
    /// The nearest climber over the pass when it was placed, once it has been.
    placed_near: Option<Option<usize>>,
}

/// The winning samples.
pub(super) struct Members(Vec<Member>);

impl Members {
    pub(super) fn of(player: &Player<'_>, sampler: &Sampler) -> Self {
        let samples = sampler.samples().enumerate();
        let winners = samples.filter(|(_, sample)| player.criteria.wins(sample.score));
        let member = |(sample, shot)| Member {
            sample,
            shot: owned(shot),
            place: Place::Stray(0),
            placed_near: None,
        };
        Self(winners.map(member).collect())
    }

    /// Up to `count` strays that lie far from each other and from the climbers' starts. Half are
    /// from those whose shots won most, or a small solid region would be lost among scattered wins.
    pub(super) async fn starts(
        &self,
        player: &Player<'_>,
        clusters: &Clusters,
        count: usize,
    ) -> Vec<Shot> {
        let strays = Vec::from_iter(self.0.iter().filter_map(|member| match member.place {
            Place::Stray(wins) => Some((&member.shot, wins)),
            _ => None,
        }));
        let stride = strays.len().div_ceil(MOST_CANDIDATES).max(1);
        let candidates = strays.iter().step_by(stride);
        let mut gaps = Vec::from_iter(candidates.map(|&(shot, wins)| (shot, wins, f64::INFINITY)));
        let mut starts = Vec::from_iter(clusters.climbers.iter().map(|old| old.foothold.clone()));
        let old = starts.len();
        if old == 0 {
            starts.extend(scored::best(strays.iter().map(|stray| stray.0.clone())));
        }
        for next in 0..old + count - 1 {
            let Some(start) = starts.get(next) else {
                break;
            };
            for (shot, _, gap) in &mut gaps {
                *gap = gap.min(player.distance(&shot.point, &start.point));
            }
            if next + 1 == starts.len() {
                let rank = |wins: usize| if next % 2 == 0 { wins } else { 0 };
                // A player cannot tell apart two aims that are within an error.
                let farthest = gaps
                    .iter()
                    .filter(|gap| gap.2 > 1.0)
                    .max_by(|a, b| rank(a.1).cmp(&rank(b.1)).then(a.2.total_cmp(&b.2)));
                starts.extend(farthest.map(|&(shot, ..)| shot.clone()));
            }
            pause().await;
        }
        starts.split_off(old)
    }

    /// Places each sample. One that was placed before moves only if a nearer climber has come since.
    pub(super) async fn place(&mut self, player: &Player<'_>, clusters: &Clusters, rng: &mut Rng) {
        for batch in self.0.chunks_mut(BATCH) {
            let place =
                |index: usize| batch[index].placed(player, clusters, Rng::new(rng.next_u64()));
            let places = together(batch.len(), place).await;
            for (member, (place, nearest)) in batch.iter_mut().zip(places) {
                (member.place, member.placed_near) = (place, Some(nearest));
            }
            pause().await;
        }
    }

    /// The cluster of each of so many samples, if it wins and is not noise.
    pub(super) async fn clusters_of(
        &self,
        samples: usize,
        player: &Player<'_>,
        clusters: &Clusters,
        cluster_of: &[usize],
    ) -> Vec<Option<usize>> {
        let mut found = vec![None; samples];
        for batch in self.0.chunks(BATCH) {
            for member in batch {
                let distance = |&climber: &usize| {
                    player.distance(&member.shot.point, &clusters.climbers[climber].aim)
                };
                let climber = match member.place {
                    Place::With(climber) => Some(climber),
                    Place::Stray(_) => {
                        (0..cluster_of.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
                    }
                    Place::Noise => None,
                };
                found[member.sample] = climber.map(|climber| cluster_of[climber]);
            }
            pause().await;
        }
        found
    }
}

impl Member {
    /// Its place, and the nearest climber over the pass.
    async fn placed(
        &self,
        player: &Player<'_>,
        clusters: &Clusters,
        mut rng: Rng,
    ) -> (Place, Option<usize>) {
        let point = &self.shot.point;
        let neighbours = clusters.nearest_high(player, point);
        let nearest = neighbours.first().map(|&(climber, _)| climber);
        let is_settled = match (self.place, neighbours.first()) {
            (Place::With(old), Some(&(new, _))) => clusters.are_joined(old, new),
            (Place::Noise, Some(&(_, distance))) => distance > REACH,
            _ => false,
        };
        if is_settled || self.placed_near == Some(nearest) {
            return (self.place, nearest);
        }
        for (climber, distance) in neighbours.into_iter().take(NEIGHBOURS) {
            let halfway = player.between(point, &clusters.climbers[climber].aim, 0.5);
            if distance <= REACH || player.wins_around(halfway, self.sample).await {
                return (Place::With(climber), nearest);
            }
        }
        if self.placed_near.is_some() && !matches!(self.place, Place::With(_)) {
            return (self.place, nearest);
        }
        let mut wins = 0;
        for _ in 0..NOISE_SHOTS {
            let shot = player.missed(point, &player.draw_miss(&mut rng));
            wins += usize::from(player.wins_around(shot, self.sample).await);
        }
        match wins {
            0 => (Place::Noise, nearest),
            _ => (Place::Stray(wins), nearest),
        }
    }
}
