//! Why a search, a planner, a solver or an opponent was refused.

use std::ops::RangeInclusive;

use crate::RangeError;

/// A setting of a [`Search`](super::Search), [`Planner`](super::Planner),
/// [`Solver`](crate::turns::Solver) or [`Opponent`](crate::turns::Opponent) is unusable.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The ranges are unusable, or the starting point is not in them.
    #[error(transparent)]
    Range(#[from] RangeError),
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

pub(super) fn check_fraction(setting: &'static str, value: f32) -> Result<(), SearchError> {
    if value > 0.0 && value <= 1.0 {
        return Ok(());
    }
    Err(SearchError::InvalidFraction { setting, value })
}
