//! What a prediction refuses.

use crate::limits::{MAX_HORIZON, MAX_SAMPLES};

/// Why a prediction was refused. The live simulation is untouched.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PredictError {
    /// The horizon has this many ticks, which is over [`MAX_HORIZON`].
    #[error("a horizon of {0} ticks is over the limit of {MAX_HORIZON}")]
    HorizonTooLong(u64),
    /// The horizon in seconds is negative or not finite.
    #[error("the horizon must be a finite number of seconds, zero or more, not {0}")]
    InvalidSeconds(f32),
    /// The stride is zero.
    #[error("the stride must be at least 1 tick")]
    ZeroStride,
    /// The game stepped its world this many times in one `advance`, so trajectories would have gaps.
    #[error(
        "the world moved on by {0} ticks in one `advance`: step it once, and use `set_timestep` for finer steps"
    )]
    SkippedTicks(u64),
    /// The prediction grew past [`MAX_SAMPLES`], or its tracked bodies would by the horizon.
    #[error(
        "the prediction needs over {MAX_SAMPLES} samples: track fewer bodies, raise the stride or shorten the horizon"
    )]
    TooManySamples,
}

/// Refuses a horizon over [`MAX_HORIZON`].
///
/// # Errors
/// [`PredictError::HorizonTooLong`].
pub fn check_horizon(ticks: u64) -> Result<u32, PredictError> {
    u32::try_from(ticks)
        .ok()
        .filter(|&ticks| ticks <= MAX_HORIZON)
        .ok_or(PredictError::HorizonTooLong(ticks))
}
