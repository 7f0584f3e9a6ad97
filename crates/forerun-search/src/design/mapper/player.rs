//! Aiming at actions, and missing them.

use std::ops::Range;

use forerun_core::Rng;
use forerun_core::job::{Job, ready};

use crate::design::criteria::Criteria;
use crate::heatmap::image::Span;
use crate::heatmap::sampler::Sampler;
use crate::trials::bounds::Bounds;
use crate::trials::scored::Scored;
use crate::trials::series::Series;

/// However exact the aim, regions are explored with this share of a range as the error, as they
/// are on a heatmap.
const LEAST_BLUR: f32 = 1.0 / 128.0;

pub(super) type Shot = Scored<Vec<f32>>;

pub(super) struct Player<'a> {
    pub criteria: &'a Criteria,
    pub bounds: &'a Bounds,
    /// The errors to explore with.
    pub blur: Vec<f32>,
    pub span: Span,
    score: &'a (dyn Fn(&[f32]) -> f32 + Sync),
}

impl<'a> Player<'a> {
    pub fn new(
        criteria: &'a Criteria,
        sampler: &'a Sampler,
        score: &'a (dyn Fn(&[f32]) -> f32 + Sync),
    ) -> Self {
        let blur = |(range, error): (&Range<f32>, &f32)| {
            error
                .max(LEAST_BLUR * (range.end - range.start))
                .max(f32::MIN_POSITIVE)
        };
        Self {
            criteria,
            bounds: sampler.bounds(),
            blur: sampler
                .bounds()
                .iter()
                .zip(&criteria.aiming_error)
                .map(blur)
                .collect(),
            span: Span::of(sampler.samples().map(|sample| sample.score)),
            score,
        }
    }

    /// Plays the nearest action that is in range.
    pub fn play(&self, mut point: Vec<f32>) -> Shot {
        for (axis, value) in point.iter_mut().enumerate() {
            *value = self.bounds.confine(axis, *value);
        }
        Scored {
            score: (self.score)(&point),
            point,
        }
    }

    /// Where a shot at `aim` lands, with `errors` as its standard deviations.
    pub fn missed(&self, aim: &[f32], errors: &[f32], rng: &mut Rng) -> Vec<f32> {
        self.bounds.perturb(aim, errors, |_| rng.normal())
    }

    pub fn wins(&self, score: f32) -> bool {
        self.criteria.wins(score)
    }

    pub fn mean_score(&self, shots: &[Shot]) -> f32 {
        let finite = shots
            .iter()
            .map(|shot| f64::from(self.span.make_finite(shot.score)));
        (finite.sum::<f64>() / shots.len() as f64) as f32
    }

    /// With each range counting as 1.
    pub fn distance(&self, a: &[f32], b: &[f32]) -> f32 {
        distance_in(
            self.bounds.iter().map(|range| range.end - range.start),
            a,
            b,
        )
    }

    /// In standard deviations of the blur.
    pub fn deviations(&self, a: &[f32], b: &[f32]) -> f32 {
        distance_in(self.blur.iter().copied(), a, b)
    }
}

fn distance_in(units: impl Iterator<Item = f32>, a: &[f32], b: &[f32]) -> f32 {
    let steps = units
        .zip(a.iter().zip(b))
        .map(|(unit, (a, b))| (a - b) / unit);
    steps.map(|step| step * step).sum::<f32>().sqrt()
}

pub(super) fn between(from: &[f32], to: &[f32], share: f32) -> Vec<f32> {
    from.iter()
        .zip(to)
        .map(|(from, to)| from + (to - from) * share)
        .collect()
}

/// What `work` makes of `0..count`, in order.
pub(super) fn in_parallel<T: Clone + Send>(
    count: usize,
    work: impl Fn(usize) -> T + Sync,
) -> Vec<T> {
    Series::new(count, |index| ready(work(index)), Vec::new(), Vec::push).finish()
}
