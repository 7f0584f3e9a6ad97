//! The samples from which a survey starts.

use std::ops::Range;

use forerun_core::Rng;

use super::criteria::Criteria;
use crate::heatmap::sampler::Sampler;
use crate::trials::desk::{Desk, pause};

/// Each parameter is swept in steps of one error, which no strategy is narrower than, with at most
/// twice as many actions as there are samples.
const SWEEP: Sweep = Sweep {
    steps_an_error: 1.0,
    most_a_sample: 2,
};
/// Before a level is called unsolvable, it is swept more finely until an action wins.
const FINE_SWEEP: Sweep = Sweep {
    steps_an_error: 10.0,
    most_a_sample: 8,
};
/// Actions that are asked for at once.
const BATCH: usize = 64;
/// How many of the winning samples nearest to a seam it is tested with. Fewer let chaos decide.
const SEAM_WINNERS: usize = 28;

struct Sweep {
    steps_an_error: f64,
    most_a_sample: usize,
}

pub(super) struct Sampling<'a> {
    pub(super) sampler: Sampler,
    /// The indices of the samples that were drawn evenly here.
    pub(super) even: Vec<Range<usize>>,
    criteria: &'a Criteria,
    desk: &'a Desk,
}

impl<'a> Sampling<'a> {
    pub(super) fn new(sampler: Sampler, criteria: &'a Criteria, desk: &'a Desk) -> Self {
        Self {
            sampler,
            even: Vec::new(),
            criteria,
            desk,
        }
    }

    /// Samples until there are `goal` samples, and then sweeps at the scale of the aiming error.
    pub(super) async fn complete(&mut self, goal: usize, rng: &mut Rng) {
        if self.sampler.bounds().len() != 2 {
            // Shares are counted among these. The sampler's own even draws favour the corners.
            self.sweep(goal.div_ceil(2), false, rng).await;
        }
        self.refine(goal).await;
        self.sweep(self.steps_of(&SWEEP, goal), false, rng).await;
        if !self.has_a_win() {
            self.sweep(self.steps_of(&FINE_SWEEP, goal), true, rng)
                .await;
        }
        self.test_seams().await;
    }

    pub(super) fn has_a_win(&self) -> bool {
        self.sampler
            .best()
            .is_some_and(|best| self.criteria.wins(best.score))
    }

    /// As `Sampler::refine`.
    async fn refine(&mut self, goal: usize) {
        while self.sampler.len() < goal {
            let mut may_draw = true;
            if !self.sampler.draw_batch(|| std::mem::take(&mut may_draw)) {
                pause().await;
                continue;
            }
            let batch = self.sampler.unscored();
            let count = batch.len().min(goal - self.sampler.len());
            for score in self.desk.scores(&batch[..count]).await {
                self.sampler.keep(score);
                pause().await;
            }
        }
    }

    fn steps_of(&self, sweep: &Sweep, samples: usize) -> usize {
        let errors = self.criteria.aiming_error.iter().enumerate();
        let widths = errors
            .filter(|&(_, &error)| error > 0.0)
            .map(|(axis, &error)| self.sampler.bounds().width(axis) / f64::from(error));
        let steps = (sweep.steps_an_error * widths.fold(0.0, f64::max)).ceil() as usize;
        let room = self.sampler.capacity() - self.sampler.len();
        steps.min(sweep.most_a_sample * samples).min(room)
    }

    /// Adds samples in which each parameter takes `steps` evenly spaced values, in its own random
    /// order.
    async fn sweep(&mut self, steps: usize, stops_at_a_win: bool, rng: &mut Rng) {
        let bounds = self.sampler.bounds().clone();
        let mut unused = vec![Vec::from_iter(0..steps as u32); bounds.len()];
        let (phase, first) = (f64::from(rng.unit()), self.sampler.len());
        for done in (0..steps).step_by(BATCH) {
            let mut draw = |axis: usize| {
                let index = rng.below(unused[axis].len());
                let step = f64::from(unused[axis].swap_remove(index));
                bounds.value(axis, (step + phase) / steps as f64)
            };
            let action = |_| Vec::from_iter((0..bounds.len()).map(&mut draw));
            let actions = Vec::from_iter((done..steps.min(done + BATCH)).map(action));
            let scores = self.desk.scores(&actions).await;
            for (action, &score) in actions.iter().zip(&scores) {
                self.sampler.push(action, score);
                pause().await;
            }
            if stops_at_a_win && scores.iter().any(|&score| self.criteria.wins(score)) {
                break;
            }
        }
        self.even.push(first..self.sampler.len());
    }

    /// The sampler's own test may have met only losses, and any two of those play alike.
    async fn test_seams(&mut self) {
        let bounds = self.sampler.given_bounds();
        if bounds.untested().next().is_none() {
            return;
        }
        let to_seam = |point: &[f32]| {
            let fractions = bounds.fractions(point);
            let gaps = bounds
                .untested()
                .map(|axis| fractions[axis].min(1.0 - fractions[axis]));
            gaps.fold(1.0, f64::min)
        };
        let winners = self
            .sampler
            .samples()
            .filter(|sample| self.criteria.wins(sample.score));
        let mut winners = Vec::from_iter(winners.map(|winner| winner.point.to_vec()));
        winners.sort_by_cached_key(|point| to_seam(point).to_bits());
        winners.truncate(SEAM_WINNERS);
        let scores = self
            .desk
            .scores(&bounds.seam_trials_through(&winners))
            .await;
        self.sampler.settle_seams(&scores);
    }
}
