//! Random numbers that fork and save with the game.

use std::f32::consts::TAU;
use std::ops::Range;

use rand_core::Rng as _;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::math;

/// A seeded generator (PCG32) whose draws are the same on every platform and in every release.
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::Rng;
///
/// let mut live = Rng::new(7);
/// let mut preview = live.clone();
/// assert_eq!(preview.range(0.0..10.0), live.range(0.0..10.0));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// The generator for `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self::for_sample(seed, 0)
    }

    /// One of many independent generators under one seed. Give each sample of a parallel job its
    /// own, and the result does not depend on which thread ran it.
    #[must_use]
    pub fn for_sample(seed: u64, index: u64) -> Self {
        // Hashed, because PCG streams with nearby states are correlated.
        let state = xxh3_64_with_seed(&index.to_le_bytes(), seed);
        Self(Pcg32::new(state, index))
    }

    /// 32 random bits.
    pub fn next_u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// 64 random bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A uniform number in `0.0..1.0`.
    pub fn unit(&mut self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        (self.next_u32() >> (u32::BITS - BITS)) as f32 / (1 << BITS) as f32
    }

    /// A uniform number in `range`, or its start if it is empty.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        let fraction = self.unit();
        let value = range.start * (1.0 - fraction) + range.end * fraction;
        // Rounding can land on the excluded end.
        if range.contains(&value) {
            value
        } else {
            range.start
        }
    }

    /// A uniform index in `0..count`, or 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        // 64 bits whatever the width of `usize`, so that wasm32 draws the same.
        ((u128::from(self.next_u64()) * count as u128) >> u64::BITS) as usize
    }

    /// True with the given probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// A Gaussian number with mean 0 and standard deviation 1.
    pub fn normal(&mut self) -> f32 {
        // Box-Muller. `rand_distr` would call the platform's `exp` and `ln`.
        let radius = (-2.0 * math::ln(1.0 - self.unit())).sqrt();
        radius * math::cos(TAU * self.unit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DRAWS: usize = 50_000;

    #[test]
    fn normal_draws_have_zero_mean_and_unit_variance() {
        let mut rng = Rng::new(1);
        let draws: Vec<f64> = (0..DRAWS).map(|_| rng.normal().into()).collect();
        let mean = draws.iter().sum::<f64>() / DRAWS as f64;
        let variance = draws.iter().map(|x| x * x).sum::<f64>() / DRAWS as f64;
        assert!(
            mean.abs() < 0.02 && (variance - 1.0).abs() < 0.02,
            "{mean} {variance}"
        );
    }

    #[test]
    fn indices_are_uniform() {
        let mut rng = Rng::new(2);
        let mut counts = [0_usize; 5];
        (0..DRAWS).for_each(|_| counts[rng.below(5)] += 1);
        assert!(
            counts.iter().all(|count| count.abs_diff(DRAWS / 5) < 400),
            "{counts:?}"
        );
        assert_eq!(rng.below(0), 0);
    }

    #[test]
    fn ranges_exclude_their_end_however_narrow_or_wide() {
        let mut rng = Rng::new(3);
        for range in [1.0..1.0_f32.next_up(), f32::MIN..f32::MAX, -3.0..5.0] {
            assert!((0..1000).all(|_| range.contains(&rng.range(range.clone()))));
        }
        assert_eq!(rng.range(2.0..2.0), 2.0);
    }

    #[test]
    fn seeds_and_samples_draw_differently() {
        let first_draws: std::collections::BTreeSet<u64> = (0..32)
            .flat_map(|seed| (0..32).map(move |index| Rng::for_sample(seed, index).next_u64()))
            .collect();
        assert_eq!(first_draws.len(), 32 * 32);
    }
}
