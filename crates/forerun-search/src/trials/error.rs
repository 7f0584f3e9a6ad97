//! What the tools of this crate refuse.

use std::ops::RangeInclusive;

use crate::limits::{MAX_CELLS, MAX_RUNS, MAX_SCATTERS};
use forerun_core::PredictError;

/// Why a batch, a heatmap, a search, a solver, an opponent or a design tool gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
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
    /// A range that is searched is not within the limits that were given as legal.
    #[error("range {axis} is {start}..{end}, but must lie within its legal limits")]
    IllegalRange {
        /// Which range, from 0.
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
    /// A count is too small or too large.
    #[error("{setting} must be from {min} to {max}, not {value}")]
    InvalidCount {
        /// What is counted.
        setting: &'static str,
        /// The count that was given.
        value: usize,
        /// The least allowed.
        min: usize,
        /// The most allowed.
        max: usize,
    },
    /// A fraction of the ranges is not above 0 and at most 1.
    #[error("{setting} must be above 0 and at most 1, not {value}")]
    InvalidFraction {
        /// Which setting.
        setting: &'static str,
        /// The fraction that was given.
        value: f32,
    },
    /// The budget allows no trial.
    #[error("the budget must be at least one trial")]
    ZeroBudget,
    /// The list of choices is empty, or the actions have neither a list nor a range.
    #[error("there are no actions to try: give a range, or a list with at least one choice")]
    NoActions,
    /// An aiming error is negative or not finite.
    #[error("the aiming error of range {axis} must be finite and zero or more, not {value}")]
    #[non_exhaustive]
    InvalidAimingError {
        /// Which range, from 0.
        axis: usize,
        /// The error that was given.
        value: f32,
    },
    /// This skill is not from 0 to 1.
    #[error("the skill must be from 0 to 1, not {0}")]
    InvalidSkill(f32),
    /// These `[columns, rows]` make no cells, or over [`MAX_CELLS`].
    #[error("a grid of {} by {} must have from 1 to {MAX_CELLS} cells", .0[0], .0[1])]
    InvalidSize([usize; 2]),
    /// This `least_chance` is not strictly between 0 and 1.
    #[error("a probability must be above 0 and below 1, not {0}")]
    InvalidProbability(f32),
    /// The score threshold is NaN.
    #[error("the score threshold is not a number")]
    InvalidThreshold,
    /// The sampler already holds this many samples, all that
    /// [`MAX_COORDINATES`](crate::limits::MAX_COORDINATES) allows.
    #[error("the sampler is full at {0} samples: start a new one")]
    SamplerFull(usize),
    /// The heatmap has no samples.
    #[error("the heatmap has no samples: refine it first")]
    EmptyHeatmap,
    /// The spreads grew past [`MAX_SCATTERS`].
    #[error("bodies times ticks is over {MAX_SCATTERS}: track fewer bodies or shorten the horizon")]
    TooManyScatters,
    /// The recorded inputs do not win when they are played on time.
    #[error("the recorded run does not win")]
    NotAWin,
    /// A run's prediction returned an error.
    #[error(transparent)]
    Predict(#[from] PredictError),
    /// The batch was stopped through [`Batch::cancel_on`](crate::Batch::cancel_on).
    #[error("the batch was cancelled")]
    Cancelled,
}

pub(crate) fn check_count(
    setting: &'static str,
    value: usize,
    allowed: RangeInclusive<usize>,
) -> Result<(), SearchError> {
    if allowed.contains(&value) {
        return Ok(());
    }
    let (min, max) = allowed.into_inner();
    Err(SearchError::InvalidCount {
        setting,
        value,
        min,
        max,
    })
}

pub(crate) fn check_fraction(setting: &'static str, value: f32) -> Result<(), SearchError> {
    if value > 0.0 && value <= 1.0 {
        return Ok(());
    }
    Err(SearchError::InvalidFraction { setting, value })
}

pub(crate) fn check_runs(runs: u32) -> Result<(), SearchError> {
    check_count("the number of runs", runs as usize, 1..=MAX_RUNS as usize)
}

pub(crate) fn check_aiming_error(deviations: &[f32]) -> Result<(), SearchError> {
    for (axis, &value) in deviations.iter().enumerate() {
        if !(value.is_finite() && value >= 0.0) {
            return Err(SearchError::InvalidAimingError { axis, value });
        }
    }
    Ok(())
}
