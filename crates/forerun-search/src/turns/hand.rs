//! A position's actions, and how precisely a player at full skill performs them.

use forerun_core::{Rng, math};

use super::actions::Action;
use super::space::{Intent, Space};

/// Strides that fill a range evenly, the best first: from the golden ratio and the roots of primes.
const STRIDES: [f64; 6] = [
    0.618_033_989,
    0.414_213_562,
    0.732_050_808,
    0.236_067_977,
    0.645_751_311,
    0.316_624_790,
];
/// The first miss is larger than this share of all misses, which makes it about one deviation.
const FIRST_QUANTILE: f64 = 0.7;
/// The [grain](Hand::grain) of a value that has no error, as a fraction of its range.
const EXACT_GRAIN: f64 = 0.000_5;

#[derive(Debug)]
pub(super) struct Hand<Choice> {
    pub(super) space: Space<Choice>,
    /// For each kind of choice.
    errors: Vec<Vec<f32>>,
}

impl<Choice: Clone> Hand<Choice> {
    /// Values past the end of `usual_error` have none.
    pub(super) fn new(space: Space<Choice>, usual_error: &[f32]) -> Self {
        let mut errors = Vec::new();
        for kind in &space.kinds {
            let mut error = kind.aiming_error.as_deref().unwrap_or(usual_error).to_vec();
            error.resize(kind.bounds.len(), 0.0);
            errors.push(error);
        }
        Self { space, errors }
    }

    fn error(&self, choice: usize) -> &[f32] {
        &self.errors[self.space.kind_of(choice)]
    }

    pub(super) fn is_exact(&self) -> bool {
        self.errors.iter().flatten().all(|&error| error == 0.0)
    }

    /// The least change of a value that matters, as a fraction of its range.
    pub(super) fn grain(&self, choice: usize, axis: usize) -> f64 {
        match self.error(choice)[axis] {
            0.0 => EXACT_GRAIN,
            error => f64::from(error) / self.space.bounds(choice).width(axis),
        }
    }

    /// The value whose error is the smallest part of its range. A narrow win is narrow in this one.
    pub(super) fn finest_axis(&self, choice: usize) -> usize {
        let error = self.error(choice);
        let inexact = (0..error.len()).filter(|&axis| error[axis] > 0.0);
        let grain = |axis: &usize| self.grain(choice, *axis);
        let finest = inexact.min_by(|left, right| grain(left).total_cmp(&grain(right)));
        finest.unwrap_or(0)
    }

    /// One of a sequence of actions that covers the ranges evenly, and each finest range best.
    pub(super) fn sample(&self, seed: u64, index: usize) -> Intent {
        let ranged = &self.space.ranged;
        let (choice, lap) = (ranged[index % ranged.len()], index / ranged.len());
        let (bounds, finest) = (self.space.bounds(choice), self.finest_axis(choice));
        let mut rng = Rng::for_sample(seed, choice as u64);
        let value = |axis: usize| {
            let (first, any_stride) = (f64::from(rng.unit()), f64::from(rng.unit()));
            let rank = (axis + bounds.len() - finest) % bounds.len();
            let stride = STRIDES.get(rank).copied().unwrap_or(any_stride);
            bounds.value(axis, (first + stride * lap as f64).fract())
        };
        let values = (0..bounds.len()).map(value).collect();
        Intent { choice, values }
    }

    /// A standard normal number for each range.
    pub(super) fn draw_miss(&self, choice: usize, rng: &mut Rng) -> Vec<f32> {
        self.error(choice).iter().map(|_| rng.normal()).collect()
    }

    /// One of a sequence of such misses that gives a good mean soon. They come in opposite pairs,
    /// whose luck cancels, and in the finest range their sizes are spread evenly.
    pub(super) fn nth_miss(&self, choice: usize, seed: u64, index: usize) -> Vec<f32> {
        let mut miss = self.draw_miss(choice, &mut Rng::for_sample(seed, index as u64 / 2));
        if let Some(finest) = miss.get_mut(self.finest_axis(choice)) {
            let quantile = (FIRST_QUANTILE + (index / 2) as f64 * STRIDES[0]).fract();
            *finest = normal_quantile(0.5 + quantile as f32 / 2.0);
        }
        let sign = [1.0, -1.0][index % 2];
        miss.into_iter().map(|part| sign * part).collect()
    }

    /// The values of `intent`, each moved by its `miss` times its error.
    pub(super) fn missed(&self, intent: &Intent, miss: &[f32]) -> Action<Choice> {
        let (bounds, error) = (self.space.bounds(intent.choice), self.error(intent.choice));
        let values = bounds.perturb(&intent.values, error, |axis| miss[axis]);
        self.space.action(intent.choice, values)
    }

    pub(super) fn exactly(&self, intent: &Intent) -> Action<Choice> {
        self.space.action(intent.choice, intent.values.clone())
    }
}

/// Tukey's approximation, which is within 0.02 up to 2.5 deviations.
fn normal_quantile(share: f32) -> f32 {
    4.91 * (math::powf(share, 0.14) - math::powf(1.0 - share, 0.14))
}
