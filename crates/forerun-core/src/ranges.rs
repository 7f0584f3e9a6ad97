//! The box of actions that a heatmap, a sampler or a search draws from.

use std::ops::Range;

use crate::limits::MAX_RANGES;

/// Why ranges, or a point that should lie in them, were refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RangeError {
    /// There are this many ranges: none, or over [`MAX_RANGES`].
    #[error("there must be from 1 to {MAX_RANGES} ranges, not {0}")]
    InvalidCount(usize),
    /// A range is empty, inverted or not of finite width.
    #[error("range {axis} is {start}..{end}, but must start below its end and have a finite width")]
    InvalidRange {
        /// Which range, from 0: for a heatmap, x is 0 and y is 1.
        axis: usize,
        /// Its start.
        start: f32,
        /// Its end.
        end: f32,
    },
    /// A point does not have one value for each range.
    #[error("the point has {found} values, but needs one for each of {expected} ranges")]
    WrongLength {
        /// The number of ranges.
        expected: usize,
        /// The number of values.
        found: usize,
    },
    /// A value of a point is NaN or outside its range.
    #[error("value {axis} of the point is {value}, but must be from {start} to {end}")]
    OutOfRange {
        /// Which value, from 0.
        axis: usize,
        /// The value.
        value: f32,
        /// Its range's start.
        start: f32,
        /// Its range's end.
        end: f32,
    },
}

pub(crate) fn check_ranges(ranges: &[Range<f32>]) -> Result<(), RangeError> {
    if !(1..=MAX_RANGES).contains(&ranges.len()) {
        return Err(RangeError::InvalidCount(ranges.len()));
    }
    for (axis, &Range { start, end }) in ranges.iter().enumerate() {
        if !(start < end && (end - start).is_finite()) {
            return Err(RangeError::InvalidRange { axis, start, end });
        }
    }
    Ok(())
}

/// The ends of the ranges count as inside.
pub(crate) fn check_point(point: &[f32], ranges: &[Range<f32>]) -> Result<(), RangeError> {
    let (expected, found) = (ranges.len(), point.len());
    if found != expected {
        return Err(RangeError::WrongLength { expected, found });
    }
    for (axis, (&value, &Range { start, end })) in point.iter().zip(ranges).enumerate() {
        if !(start..=end).contains(&value) {
            return Err(RangeError::OutOfRange {
                axis,
                value,
                start,
                end,
            });
        }
    }
    Ok(())
}
