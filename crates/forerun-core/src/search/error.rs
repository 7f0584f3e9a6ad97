//! Why a search or a planner was refused.

use std::ops::RangeInclusive;

use crate::RangeError;

/// A setting of a [`Search`](super::Search) or [`Planner`](super::Planner) is unusable.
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
}

pub(super) fn check_count(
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
