//! Climbers: where they start, and how they climb the chance of winning.

use forerun_core::{Rng, math};

use super::map::owned;
use super::player::{Player, Shot, in_parallel};
use crate::heatmap::sampler::Sampler;
use crate::trials::scored;

/// The most winning samples that are weighed as starts.
const MOST_STARTS: usize = 4096;
/// How many readings of the map around a start say how dense its wins are.
const READINGS: u8 = 16;
const STEPS: usize = 3;

/// A winning sample.
#[derive(Clone)]
pub(super) struct Start {
    pub shot: Shot,
    /// The share of the map around it that wins.
    pub density: f32,
}

/// The best sample comes first.
pub(super) fn starts(player: &Player<'_>, sampler: &Sampler, seed: u64) -> Vec<Start> {
    let winners = || sampler.samples().filter(|sample| player.wins(sample.score));
    let stride = winners().count().div_ceil(MOST_STARTS).max(1);
    let winners = Vec::from_iter(
        scored::best(winners())
            .into_iter()
            .chain(winners().step_by(stride)),
    );
    let spacing = math::powf(sampler.len() as f32, -1.0 / player.bounds.len() as f32);
    let reach = player.bounds.iter().zip(&player.blur);
    let reach = Vec::from_iter(
        reach.map(|(range, blur)| blur.max((range.end - range.start) * spacing / 2.0)),
    );
    in_parallel(winners.len(), |index| {
        let (mut rng, winner) = (Rng::for_sample(seed, index as u64), winners[index]);
        let readings = (0..READINGS)
            .filter_map(|_| sampler.nearest_score(&player.missed(winner.point, &reach, &mut rng)));
        let wins = readings.filter(|&score| player.wins(score)).count();
        Start {
            shot: owned(winner),
            density: (1 + wins) as f32 / f32::from(1 + READINGS),
        }
    })
}

/// Up to `count` starts that lie far apart, and seldom alone among misses.
pub(super) fn spread_out(player: &Player<'_>, starts: &[Start], count: usize) -> Vec<usize> {
    let (mut chosen, mut gaps) = (Vec::new(), vec![f32::MAX; starts.len()]);
    let mut next = (!starts.is_empty()).then_some(0);
    while let Some(newest) = next.filter(|_| chosen.len() < count) {
        chosen.push(newest);
        for (gap, start) in gaps.iter_mut().zip(starts) {
            let [a, b] = [start, &starts[newest]].map(|start| &start.shot.point);
            let is_apart = player.deviations(a, b) > 1.0;
            *gap = gap.min(if is_apart { player.distance(a, b) } else { 0.0 });
        }
        let merit = |index: usize| gaps[index] * starts[index].density;
        next = (0..starts.len())
            .filter(|&index| gaps[index] > 0.0)
            .max_by(|&a, &b| merit(a).total_cmp(&merit(b)));
    }
    chosen
}

#[derive(Clone)]
pub(super) struct Climber {
    pub aim: Vec<f32>,
    /// The share of its last shots that won.
    pub chance: f32,
    pub mean_score: f32,
    /// Its top-scoring shot.
    pub best: Shot,
    /// A winning shot near its aim.
    pub foothold: Shot,
}

impl Climber {
    pub fn at(start: &Shot) -> Self {
        Self {
            aim: start.point.clone(),
            chance: 0.0,
            mean_score: 0.0,
            best: start.clone(),
            foothold: start.clone(),
        }
    }

    /// Shoots `runs` times, and aims anew at the mean of the wins, which lies uphill.
    pub fn climbed(mut self, player: &Player<'_>, runs: usize, rng: &mut Rng) -> Self {
        for steps_left in (0..STEPS).rev() {
            let mut shots = Vec::from_iter(
                (0..runs).map(|_| player.play(player.missed(&self.aim, &player.blur, rng))),
            );
            self.mean_score = player.mean_score(&shots);
            shots.retain(|shot| player.wins(shot.score));
            self.chance = shots.len() as f32 / runs as f32;
            let is_done = steps_left == 0 || shots.is_empty() || shots.len() == runs;
            if !is_done {
                let mean = |axis: usize| {
                    shots
                        .iter()
                        .map(|shot| f64::from(shot.point[axis]))
                        .sum::<f64>()
                        / shots.len() as f64
                };
                self.aim = (0..self.aim.len()).map(|axis| mean(axis) as f32).collect();
            }
            for shot in shots {
                if player.deviations(&shot.point, &self.aim)
                    < player.deviations(&self.foothold.point, &self.aim)
                {
                    self.foothold = shot.clone();
                }
                if shot.score > self.best.score {
                    self.best = shot;
                }
            }
            if is_done {
                break;
            }
        }
        self
    }
}
