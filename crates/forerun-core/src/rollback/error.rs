//! What a rollback refuses.

use crate::limits::{MAX_HISTORY, MAX_ROLLBACK_TICK};

/// Why a [`Rollback`](crate::Rollback), or a history of poses, refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RollbackError {
    /// The history would have this many ticks, which is zero or over [`MAX_HISTORY`].
    #[error("the history must hold from 1 to {MAX_HISTORY} ticks, not {0}")]
    InvalidHistory(u32),
    /// The tick has left the history.
    #[error("tick {tick} is too old: the history starts at tick {oldest}; keep a longer one")]
    TooOld {
        /// The tick that was asked for.
        tick: u64,
        /// The oldest one that is kept.
        oldest: u64,
    },
    /// The tick has not been played.
    #[error("tick {tick} has not been played: the game is at tick {now}")]
    NotPlayed {
        /// The tick that was asked for.
        tick: u64,
        /// The present one.
        now: u64,
    },
    /// A state was given for this tick, which is over [`MAX_ROLLBACK_TICK`].
    #[error("tick {0} is over the limit of {MAX_ROLLBACK_TICK}")]
    TickTooLarge(u64),
    /// A distance, such as that within which hits are the same, is negative or NaN.
    #[error("the distance must be zero or more")]
    InvalidDistance,
}
