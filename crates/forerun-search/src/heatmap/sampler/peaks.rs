//! Sampling for a search: in proportion to the score.

use super::Sampler;

/// The density of regions that score nothing, as a share of the top score.
const FLOOR: f64 = 0.002;
/// In many dimensions a peak has so little volume that the floor would outweigh it.
const MOST_UNIFORM_SHARE: f64 = 0.1;
/// The standard deviation of a draw around a sample, in widths of its leaf.
const SPREAD: f32 = 0.5;

impl Sampler {
    pub(super) fn draw_at_peaks(&mut self) -> Vec<f32> {
        let floor = FLOOR * f64::from(self.score_span[1].max(0.0));
        let weight = self.tree.total_weight();
        let uniform_share = (floor / (floor + weight)).min(MOST_UNIFORM_SHARE);
        let is_blind = self.len() < self.uniform_samples || weight == 0.0;
        if is_blind || self.rng.chance(uniform_share as f32) {
            self.draw_uniformly()
        } else {
            self.draw_by_weight(SPREAD)
        }
    }

    pub(super) fn weigh_by_score(&mut self, new: usize, cut: Option<usize>) {
        for sample in cut.into_iter().chain([new]) {
            let score = self.tree.score(sample);
            let density = if score > 0.0 {
                score.min(f32::MAX)
            } else {
                0.0
            };
            self.tree.set_density(sample, density.into());
        }
    }

    pub(super) fn draw_uniformly(&mut self) -> Vec<f32> {
        self.bounds.iter().map(|_| self.rng.unit()).collect()
    }

    /// A Gaussian point around a leaf's sample, with a deviation of `spread` widths of that leaf.
    pub(super) fn draw_by_weight(&mut self, spread: f32) -> Vec<f32> {
        let sample = self.tree.draw(&mut self.rng);
        let axes = self.tree.point(sample).iter().zip(self.tree.bounds(sample));
        let draw = |(axis, (centre, [start, end])): (usize, (&f32, &[f32; 2]))| {
            let fraction = centre + spread * (end - start) * self.rng.normal();
            if self.bounds.wraps(axis) {
                fraction - fraction.floor()
            } else {
                reflect(fraction)
            }
        };
        axes.enumerate().map(draw).collect()
    }
}

/// Folds a number back into `0.0..=1.0`. Clamping would pile samples up on the walls.
fn reflect(fraction: f32) -> f32 {
    1.0 - (fraction.rem_euclid(2.0) - 1.0).abs()
}
