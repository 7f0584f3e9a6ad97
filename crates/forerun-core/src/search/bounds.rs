//! The box that is searched, and its mapping to the unit cube.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::RangeError;
use crate::ranges::{check_point, check_ranges};

/// Finite, non-empty ranges.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Bounds(Vec<Range<f32>>);

impl Bounds {
    /// For actions that have no numbers.
    pub(crate) const NONE: Self = Self(Vec::new());

    pub(crate) fn new(ranges: Vec<Range<f32>>) -> Result<Self, RangeError> {
        check_ranges(&ranges)?;
        Ok(Self(ranges))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The value that lies `fraction` of the way through range `index`.
    pub(crate) fn value(&self, index: usize, fraction: f64) -> f32 {
        let range = &self.0[index];
        let value = f64::from(range.start) + fraction * width(range);
        self.clamp(index, value as f32)
    }

    /// The nearest value in range `index`.
    pub(crate) fn clamp(&self, index: usize, value: f32) -> f32 {
        value.clamp(self.0[index].start, self.0[index].end.next_down())
    }

    /// Where a point lies in the unit cube.
    pub(crate) fn fractions(&self, point: &[f32]) -> Vec<f64> {
        (point.iter().zip(&self.0))
            .map(|(&value, range)| (f64::from(value) - f64::from(range.start)) / width(range))
            .collect()
    }

    /// Refuses a starting point that is not in the box.
    pub(crate) fn check_start(&self, point: &[f32]) -> Result<(), RangeError> {
        check_point(point, &self.0)
    }

    /// The largest difference in any one parameter, as a fraction of its range.
    pub(crate) fn distance(&self, from: &[f32], to: &[f32]) -> f64 {
        (from.iter().zip(to).zip(&self.0))
            .map(|((&from, &to), range)| (f64::from(from) - f64::from(to)).abs() / width(range))
            .fold(0.0, f64::max)
    }
}

/// Folds a number into `0..=1`. Mirroring, unlike clamping, leaves no plateau outside.
pub(crate) fn mirror(free: f64) -> f64 {
    (free - 2.0 * (free / 2.0).round()).abs()
}

fn width(range: &Range<f32>) -> f64 {
    f64::from(range.end) - f64::from(range.start)
}
