//! From frames of any length to ticks of one length.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::{SettingError, check};

/// Progress is counted in whole billionths of a tick, so no rounding builds up.
const PARTS_PER_TICK: u128 = 1_000_000_000;
const MAX_TICKS: f32 = 10_000.0;
const DEFAULT_TICKS_PER_SECOND: u32 = 60;
/// By default a frame may catch up on a quarter of a second.
const CATCH_UPS_PER_SECOND: u32 = 4;

/// A fixed timestep: says how many ticks to play on each frame. The default runs at 60 ticks a
/// second.
///
/// ```
/// use std::time::Duration;
/// use forerun_feel::FixedClock;
///
/// let mut clock = FixedClock::new(60)?;
/// assert_eq!(clock.advance(Duration::from_millis(25)), 1);
/// assert_eq!(clock.fraction(), 0.5); // draw halfway between the last two states
/// assert_eq!(clock.advance(Duration::from_millis(25)), 2);
/// # Ok::<(), forerun_feel::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FixedClock {
    ticks_per_second: u32,
    max_ticks_per_frame: u32,
    parts_of_next_tick: u32,
    skipped_ticks: u64,
}

impl FixedClock {
    /// A clock that catches up on at most a quarter of a second in one frame.
    ///
    /// # Errors
    /// Unless `ticks_per_second` is from 1 to 10,000.
    pub fn new(ticks_per_second: u32) -> Result<Self, SettingError> {
        check("ticks_per_second", ticks_per_second as f32, 1.0..=MAX_TICKS)?;
        Ok(Self::at_rate(ticks_per_second))
    }

    fn at_rate(ticks_per_second: u32) -> Self {
        Self {
            ticks_per_second,
            max_ticks_per_frame: ticks_per_second.div_ceil(CATCH_UPS_PER_SECOND),
            parts_of_next_tick: 0,
            skipped_ticks: 0,
        }
    }

    /// Caps the ticks of one frame. Past the cap the game slows down, where otherwise each slow
    /// frame would make the next one slower.
    ///
    /// # Errors
    /// Unless `ticks` is from 1 to 10,000.
    pub fn max_ticks_per_frame(mut self, ticks: u32) -> Result<Self, SettingError> {
        check("max_ticks_per_frame", ticks as f32, 1.0..=MAX_TICKS)?;
        self.max_ticks_per_frame = ticks;
        Ok(self)
    }

    /// Lets one frame's time pass, and returns how many ticks to play now.
    #[must_use = "these ticks are not offered again"]
    pub fn advance(&mut self, frame: Duration) -> u32 {
        let parts = frame.as_nanos() * u128::from(self.ticks_per_second)
            + u128::from(self.parts_of_next_tick);
        self.parts_of_next_tick = (parts % PARTS_PER_TICK) as u32;
        let owed = u64::try_from(parts / PARTS_PER_TICK).unwrap_or(u64::MAX);
        let played = owed.min(self.max_ticks_per_frame.into());
        self.skipped_ticks = self.skipped_ticks.saturating_add(owed - played);
        played as u32
    }

    /// How much of the next tick has passed, in `0.0..1.0`: the blend from the previous state to
    /// the present one when drawing.
    #[must_use]
    pub fn fraction(&self) -> f32 {
        let fraction = f64::from(self.parts_of_next_tick) / PARTS_PER_TICK as f64;
        (fraction as f32).min(1.0_f32.next_down())
    }

    /// The length of a tick.
    #[must_use]
    pub fn tick_seconds(&self) -> f32 {
        1.0 / self.ticks_per_second as f32
    }

    /// How many ticks have been skipped because of the cap.
    #[must_use]
    pub fn skipped_ticks(&self) -> u64 {
        self.skipped_ticks
    }
}

impl Default for FixedClock {
    fn default() -> Self {
        Self::at_rate(DEFAULT_TICKS_PER_SECOND)
    }
}
