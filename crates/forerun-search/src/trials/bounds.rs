//! The box of actions that a tool draws from, and its mapping to the unit cube.

use std::ops::{Deref, Range};

use serde::{Deserialize, Serialize};

use super::error::{SearchError, check_count};
use crate::limits::MAX_RANGES;

/// Finite, non-empty ranges.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bounds(Vec<Range<f32>>);

impl Bounds {
    /// For actions that have no numbers.
    pub(crate) const NONE: Self = Self(Vec::new());

    pub(crate) fn new(ranges: Vec<Range<f32>>) -> Result<Self, SearchError> {
        check_count("the number of ranges", ranges.len(), 1..=MAX_RANGES)?;
        for (axis, &Range { start, end }) in ranges.iter().enumerate() {
            if !(start < end && (end - start).is_finite()) {
                return Err(SearchError::InvalidRange { axis, start, end });
            }
        }
        Ok(Self(ranges))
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
        point
            .iter()
            .zip(&self.0)
            .map(|(&value, range)| (f64::from(value) - f64::from(range.start)) / width(range))
            .collect()
    }

    /// Where a shot at `aim` lands: off by each error times its `miss`, but within the box.
    pub(crate) fn perturb(
        &self,
        aim: &[f32],
        errors: &[f32],
        mut miss: impl FnMut(usize) -> f32,
    ) -> Vec<f32> {
        (0..aim.len())
            .map(|axis| self.clamp(axis, aim[axis] + errors[axis] * miss(axis)))
            .collect()
    }

    /// Refuses a point that is not in the box. The ends of the ranges count as inside.
    pub(crate) fn check_point(&self, point: &[f32]) -> Result<(), SearchError> {
        let (expected, found) = (self.len(), point.len());
        if found != expected {
            return Err(SearchError::WrongLength { expected, found });
        }
        for (axis, (&value, &Range { start, end })) in point.iter().zip(&self.0).enumerate() {
            if !(start..=end).contains(&value) {
                return Err(SearchError::OutOfRange {
                    axis,
                    value,
                    start,
                    end,
                });
            }
        }
        Ok(())
    }

    /// The largest difference in any one parameter, as a fraction of its range.
    pub(crate) fn distance(&self, from: &[f32], to: &[f32]) -> f64 {
        from.iter()
            .zip(to)
            .zip(&self.0)
            .map(|((&from, &to), range)| (f64::from(from) - f64::from(to)).abs() / width(range))
            .fold(0.0, f64::max)
    }
}

impl Deref for Bounds {
    type Target = [Range<f32>];

    fn deref(&self) -> &[Range<f32>] {
        &self.0
    }
}

/// Folds a number into `0..=1`. Mirroring, unlike clamping, leaves no plateau outside.
pub(crate) fn mirror(free: f64) -> f64 {
    (free - 2.0 * (free / 2.0).round()).abs()
}

fn width(range: &Range<f32>) -> f64 {
    f64::from(range.end) - f64::from(range.start)
}
