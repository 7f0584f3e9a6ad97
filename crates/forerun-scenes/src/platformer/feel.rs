//! The settings.

use forerun_feel::{Envelope, JumpSettings, Lag, Movement, SettingError};
use serde::{Deserialize, Serialize};

/// The highest running speed, in metres a second. It crosses the whole level in about a second.
pub const MAX_TOP_SPEED: f32 = 50.0;

/// Why a [`Feel`] was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FeelError {
    /// This top speed is over [`MAX_TOP_SPEED`].
    #[error("`top_speed` is {0}, but must be at most {MAX_TOP_SPEED}")]
    TooFast(f32),
    /// A setting is outside what `forerun_feel` accepts.
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// Everything between the keys and the ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feel {
    /// How late the keys arrive.
    pub lag: Lag,
    /// How the ball speeds up and slows down.
    pub movement: Movement,
    /// The running speed, in metres a second, up to [`MAX_TOP_SPEED`].
    pub top_speed: f32,
    /// How the ball jumps.
    pub jump: JumpSettings,
}

impl Feel {
    /// The envelope of the default movement.
    pub const ENVELOPE: Envelope = Envelope::linear(120.0, 80.0);

    /// The default feel behind this lag.
    #[must_use]
    pub fn with_lag(lag: Lag) -> Self {
        Self {
            lag,
            movement: Movement::Ramped(Self::ENVELOPE),
            top_speed: 7.0,
            jump: JumpSettings::forgiving(12.0),
        }
    }

    /// A mover knows no units, so its own limit is far past what suits this level.
    pub(super) fn check_top_speed(&self) -> Result<(), FeelError> {
        if self.top_speed > MAX_TOP_SPEED {
            return Err(FeelError::TooFast(self.top_speed));
        }
        Ok(())
    }
}

impl Default for Feel {
    fn default() -> Self {
        Self::with_lag(Lag::NONE)
    }
}
