//! The length of a tick, and settings that are times.

use serde::{Deserialize, Serialize};

use crate::error::{SettingError, check};

pub(crate) const MS_PER_SECOND: f32 = 1000.0;
/// The longest ramp, window or delay.
pub(crate) const MAX_MS: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TickLength {
    pub(crate) ms: f32,
}

impl TickLength {
    pub(crate) fn new(tick_seconds: f32) -> Result<Self, SettingError> {
        check("tick_seconds", tick_seconds, 0.0001..=1.0)?;
        Ok(Self {
            ms: tick_seconds * MS_PER_SECOND,
        })
    }

    /// The whole number of ticks that is nearest to `ms`.
    pub(crate) fn count(self, ms: f32) -> u32 {
        (ms / self.ms).round() as u32
    }
}

pub(crate) fn check_ms(field: &'static str, ms: f32) -> Result<(), SettingError> {
    check(field, ms, 0.0..=MAX_MS)
}
