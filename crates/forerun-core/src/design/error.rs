//! What the design tools refuse.

use crate::limits::{MAX_RUNS, MAX_SCATTERS};
use crate::{Cancelled, PredictError};

/// Why a question about a level was not answered.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DesignError {
    /// This many runs were asked for: none, or over [`MAX_RUNS`].
    #[error("the number of runs must be from 1 to {MAX_RUNS}, not {0}")]
    InvalidRuns(u32),
    /// This `least_chance` is not strictly between 0 and 1.
    #[error("a probability must be above 0 and below 1, not {0}")]
    InvalidProbability(f32),
    /// The threshold is NaN.
    #[error("the score threshold is not a number")]
    InvalidThreshold,
    /// This aiming error is negative or not finite.
    #[error("an aiming error must be a finite number, zero or more, not {0}")]
    InvalidAimingError(f32),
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
    /// The batch was cancelled.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

pub(super) fn check_runs(runs: u32) -> Result<(), DesignError> {
    if (1..=MAX_RUNS).contains(&runs) {
        Ok(())
    } else {
        Err(DesignError::InvalidRuns(runs))
    }
}

pub(super) fn check_probability(probability: f32) -> Result<(), DesignError> {
    if probability > 0.0 && probability < 1.0 {
        Ok(())
    } else {
        Err(DesignError::InvalidProbability(probability))
    }
}
