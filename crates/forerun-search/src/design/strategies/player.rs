//! Aiming at actions, and missing them.

use forerun_core::Rng;

use super::criteria::Criteria;
use crate::heatmap::image::Span;
use crate::heatmap::sampler::Sampler;
use crate::trials::bounds::Bounds;
use crate::trials::desk::Desk;
use crate::trials::scored::Scored;

/// An error of zero has no scale, so regions are explored with this share of the range.
const EXACT_BLUR: f64 = 1e-4;

pub(super) type Shot = Scored<Vec<f32>>;

/// It measures lengths in *errors*: standard deviations of the aim.
pub(super) struct Player<'a> {
    pub(super) criteria: &'a Criteria,
    pub(super) bounds: &'a Bounds,
    /// That of the samples' scores.
    pub(super) span: Span,
    /// The aiming errors, with none of zero.
    blur: Vec<f32>,
    sampler: &'a Sampler,
    desk: &'a Desk,
}

impl<'a> Player<'a> {
    pub(super) fn new(criteria: &'a Criteria, sampler: &'a Sampler, desk: &'a Desk) -> Self {
        let bounds = sampler.bounds();
        let blur = |axis: usize| match criteria.aiming_error[axis] {
            0.0 => ((EXACT_BLUR * bounds.width(axis)) as f32).max(f32::MIN_POSITIVE),
            error => error,
        };
        Self {
            criteria,
            bounds,
            span: Span::of(sampler.samples().map(|sample| sample.score)),
            blur: (0..bounds.len()).map(blur).collect(),
            sampler,
            desk,
        }
    }

    pub(super) async fn play(&self, actions: Vec<Vec<f32>>) -> Vec<Shot> {
        let scores = self.desk.scores(&actions).await;
        let shots = actions.into_iter().zip(scores);
        shots
            .map(|(point, score)| Scored { point, score })
            .collect()
    }

    /// How many of `count` shots at `aim` win.
    pub(super) async fn count_wins(&self, aim: &[f32], count: usize, rng: &mut Rng) -> usize {
        let actions = Vec::from_iter((0..count).map(|_| self.missed(aim, &self.draw_miss(rng))));
        let shots = self.play(actions).await;
        shots.iter().filter(|shot| self.wins(shot)).count()
    }

    /// Whether actions like this one win: by a sample within an error, other than the one to
    /// `ignore`, or else by playing it. No chance is measured with this.
    pub(super) async fn wins_around(&self, action: Vec<f32>, ignore: usize) -> bool {
        let nearest = self
            .sampler
            .nearest_sample(&action)
            .filter(|&index| index != ignore);
        let nearest = nearest.map(|index| self.sampler.sample(index));
        match nearest.filter(|sample| self.distance(sample.point, &action) < 1.0) {
            Some(sample) => self.criteria.wins(sample.score),
            None => self.wins(&self.play(vec![action]).await[0]),
        }
    }

    pub(super) fn wins(&self, shot: &Shot) -> bool {
        self.criteria.wins(shot.score)
    }

    /// A standard normal number for each parameter.
    pub(super) fn draw_miss(&self, rng: &mut Rng) -> Vec<f32> {
        self.blur.iter().map(|_| rng.normal()).collect()
    }

    /// Where a shot lands that is this many errors off. It is legal, but may be outside the ranges.
    pub(super) fn missed(&self, aim: &[f32], miss: &[f32]) -> Vec<f32> {
        self.bounds.perturb(aim, &self.blur, |axis| miss[axis])
    }

    /// The aim that is `step` errors on, within the ranges.
    pub(super) fn moved(&self, aim: &[f32], step: &[f32]) -> Vec<f32> {
        let values = self.missed(aim, step).into_iter().enumerate();
        values
            .map(|(axis, value)| self.bounds.confine(axis, value))
            .collect()
    }

    /// The step from one aim to another, the short way round.
    pub(super) fn step(&self, from: &[f32], to: &[f32]) -> impl Iterator<Item = f64> {
        let offset = move |axis: usize| self.bounds.offset(axis, from[axis], to[axis]);
        (0..from.len()).map(move |axis| offset(axis) / f64::from(self.blur[axis]))
    }

    pub(super) fn distance(&self, from: &[f32], to: &[f32]) -> f64 {
        self.step(from, to)
            .map(|step| step * step)
            .sum::<f64>()
            .sqrt()
    }

    /// The aim that is `share` of the short way from one to another.
    pub(super) fn between(&self, from: &[f32], to: &[f32], share: f64) -> Vec<f32> {
        let value = |axis: usize| {
            let offset = share * self.bounds.offset(axis, from[axis], to[axis]);
            self.bounds.confine(axis, from[axis] + offset as f32)
        };
        (0..from.len()).map(value).collect()
    }
}
