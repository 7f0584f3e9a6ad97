//! Sampling for a picture: where neighbouring scores differ, with no clumps.
//!
//! Drawing by score keeps sampling the flat top of a bright region, which a picture already has.

use super::Sampler;
use super::tree::squared_distance;

/// Each sample is the best of this many draws. More are spaced more evenly, and cost more.
const CANDIDATES: usize = 12;
/// The share of those draws that ignore the tree's weights.
const UNIFORM_SHARE: f32 = 0.2;
/// The standard deviation of a draw around a sample, in widths of its leaf.
const SPREAD: f32 = 1.0;
/// How many samples show the contrast at a point.
const CONTRAST_NEIGHBOURS: usize = 5;
/// What a flat region is worth, as a share of the span of all scores.
const FLOOR: f64 = 0.005;
/// What a difference between negative scores is worth: how badly a shot fails matters less.
const NEGATIVE_WEIGHT: f64 = 0.2;
/// How many samples an estimate is made from.
const ESTIMATE_NEIGHBOURS: usize = 8;
/// Limits the weight of a very near sample, as a share of the neighbours' mean squared distance.
const SOFTENING: f32 = 0.25;
/// How often the tree is tidied while its samples double in number.
const TIDYINGS_PER_DOUBLING: usize = 8;
/// In samples. A smaller tree fits in the processor's cache anyway.
const LEAST_TIDY_INTERVAL: usize = 1024;

impl Sampler {
    /// The candidate with the most to tell: far from every sample, and where those differ.
    pub(super) fn draw_at_edges(&mut self) -> Vec<f32> {
        let [lowest, highest] = self.score_span.map(salience);
        let floor = FLOOR * (highest - lowest);
        let is_even = self.len() < self.uniform_samples || self.tree.total_weight() == 0.0;
        // The batch's earlier points are not in the tree yet.
        let waiting: Vec<f32> = self
            .unscored
            .iter()
            .flat_map(|point| self.in_unit_box(point))
            .collect();

        let mut best = (f64::NEG_INFINITY, Vec::new());
        for _ in 0..CANDIDATES {
            let candidate = if is_even || self.rng.chance(UNIFORM_SHARE) {
                self.draw_uniformly()
            } else {
                self.draw_by_weight(SPREAD)
            };
            let count = if is_even { 1 } else { CONTRAST_NEIGHBOURS };
            let neighbours = self.nearest(&candidate, count);
            let worth = if is_even {
                1.0
            } else {
                self.contrast(&neighbours) + floor
            };
            let gap = neighbours.first().map_or(f32::MAX, |&(_, gap)| gap);
            if worth * f64::from(gap) <= best.0 {
                continue;
            }
            let others = waiting.chunks_exact(candidate.len());
            let gap = others.fold(gap, |gap, other| {
                gap.min(squared_distance(other, &candidate))
            });
            if worth * f64::from(gap) > best.0 {
                best = (worth * f64::from(gap), candidate);
            }
        }
        best.1
    }

    /// Weighs the leaves around a new sample, and the one that was cut for it.
    pub(super) fn weigh_by_contrast(&mut self, new: usize, cut: Option<usize>) {
        let neighbours = self.nearest(self.tree.point(new), CONTRAST_NEIGHBOURS);
        let others = neighbours
            .iter()
            .map(|&(sample, _)| sample)
            .filter(|&sample| Some(sample) != cut);
        for sample in others.chain(cut) {
            let around = self.nearest(self.tree.point(sample), CONTRAST_NEIGHBOURS);
            self.tree.set_density(sample, self.contrast(&around));
        }
    }

    /// Each sample takes about twenty searches, which in a large map wait mostly for memory.
    pub(super) fn tidy_if_due(&mut self) {
        let interval = self.len().next_power_of_two() / 2 / TIDYINGS_PER_DOUBLING;
        if self.len().is_multiple_of(interval.max(LEAST_TIDY_INTERVAL)) {
            self.tree.tidy();
        }
    }

    /// The index of the sample nearest to `point`.
    pub(crate) fn nearest_sample(&self, point: &[f32]) -> Option<usize> {
        let nearest = self.nearest(&self.in_unit_box(point), 1);
        nearest
            .first()
            .map(|&(sample, _)| self.tree.arrival(sample))
    }

    /// As the tree's `nearest`, but across the seams too.
    fn nearest(&self, target: &[f32], count: usize) -> Vec<(usize, f32)> {
        self.nearest_across(0, target, count)
    }

    /// Looks across the seams of `first_axis` and later ones, from a whole turn away.
    fn nearest_across(&self, first_axis: usize, target: &[f32], count: usize) -> Vec<(usize, f32)> {
        let Some(axis) = (first_axis..target.len()).find(|&axis| self.bounds.wraps(axis)) else {
            return self.tree.nearest(target, count);
        };
        let mut found = self.nearest_across(axis + 1, target, count);
        let to_seam = target[axis].min(1.0 - target[axis]);
        if found
            .get(count - 1)
            .is_none_or(|&(_, reach)| to_seam * to_seam < reach)
        {
            let mut turned = target.to_vec();
            turned[axis] += if target[axis] < 0.5 { 1.0 } else { -1.0 };
            found.extend(self.nearest_across(axis + 1, &turned, count));
            found.sort_by(|a, b| a.1.total_cmp(&b.1));
            found.truncate(count);
        }
        found
    }

    /// The median score around `point`, weighted by nearness. Unlike a mean, it keeps edges sharp.
    pub(crate) fn estimate(&self, point: &[f32]) -> Option<f32> {
        let mut neighbours = self.nearest(&self.in_unit_box(point), ESTIMATE_NEIGHBOURS);
        let &(nearest, gap) = neighbours.first()?;
        if gap == 0.0 {
            return Some(self.tree.score(nearest));
        }
        let gaps = neighbours.iter().map(|&(_, gap)| gap);
        let softening = SOFTENING * gaps.clone().sum::<f32>() / neighbours.len() as f32;
        let weight = |gap: f32| 1.0 / (gap + softening);
        let mut to_half = gaps.map(weight).sum::<f32>() / 2.0;

        // A NaN's sign, which would decide its rank, is not the same in every build.
        let rank = |sample: usize| self.tree.score(sample).max(f32::NEG_INFINITY);
        neighbours.sort_by(|a, b| rank(a.0).total_cmp(&rank(b.0)));
        let median = neighbours.iter().find(|&&(_, gap)| {
            to_half -= weight(gap);
            to_half <= 0.0
        });
        Some(
            self.tree
                .score(median.map_or(nearest, |&(sample, _)| sample)),
        )
    }

    /// The standard deviation of these samples' scores.
    fn contrast(&self, samples: &[(usize, f32)]) -> f64 {
        let [lowest, highest] = self.score_span;
        let value = |sample: usize| salience(self.tree.score(sample).max(lowest).min(highest));
        // About the first score, so that equal scores give exactly zero.
        let origin = samples.first().map_or(0.0, |&(sample, _)| value(sample));
        let (mut sum, mut squares) = (0.0, 0.0);
        for &(sample, _) in samples {
            let offset = value(sample) - origin;
            sum += offset;
            squares += offset * offset;
        }
        let count = samples.len() as f64;
        ((squares - sum * sum / count) / count).max(0.0).sqrt()
    }
}

fn salience(score: f32) -> f64 {
    f64::from(score) * if score < 0.0 { NEGATIVE_WEIGHT } else { 1.0 }
}
