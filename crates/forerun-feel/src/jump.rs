//! Jumps that forgive a press a little too late or too early.

use serde::{Deserialize, Serialize};

use crate::error::{SettingError, check};
use crate::mover::MAX_SPEED;
use crate::time::{TickLength, check_ms};

/// The settings of a [`Jumper`]. Times are rounded to whole ticks, and are at most 10,000 ms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct JumpSettings {
    /// The upward speed at take-off, in the game's units a second.
    pub speed: f32,
    /// Coyote time: how long after walking off an edge a jump still works.
    pub ghost_ms: f32,
    /// How long before landing a press still counts.
    pub buffer_ms: f32,
    /// The share of upward speed that is kept on letting go. At 1 every jump has full height.
    pub release_share: f32,
}

impl JumpSettings {
    /// A jump with 100 ms each of coyote time and jump buffering, which loses half its speed on
    /// letting go.
    #[must_use]
    pub const fn forgiving(speed: f32) -> Self {
        Self {
            speed,
            ghost_ms: 100.0,
            buffer_ms: 100.0,
            release_share: 0.5,
        }
    }

    /// A jump of fixed height that must be pressed while on the ground.
    #[must_use]
    pub const fn strict(speed: f32) -> Self {
        Self {
            speed,
            ghost_ms: 0.0,
            buffer_ms: 0.0,
            release_share: 1.0,
        }
    }

    fn check(&self) -> Result<(), SettingError> {
        check("speed", self.speed, 0.0..=MAX_SPEED)?;
        check_ms("ghost_ms", self.ghost_ms)?;
        check_ms("buffer_ms", self.buffer_ms)?;
        check("release_share", self.release_share, 0.0..=1.0)
    }
}

/// What a character has under it during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Footing {
    /// Something to jump from.
    Ground,
    /// Nothing.
    Air,
    /// It may not jump, as while crouching, and presses are forgotten.
    Blocked,
}

/// Decides when a jump starts and when it is cut short. The game applies gravity.
///
/// ```
/// use forerun_feel::{Footing, JumpSettings, Jumper};
///
/// let mut jumper = Jumper::new(JumpSettings::forgiving(10.0), 1.0 / 60.0)?;
/// jumper.step(false, Footing::Ground, 0.0);
/// jumper.step(false, Footing::Air, -0.5); // off the edge
/// assert_eq!(jumper.step(true, Footing::Air, -1.0), 10.0); // late, yet it jumps
/// assert_eq!(jumper.step(false, Footing::Air, 9.0), 4.5); // letting go cuts it short
/// # Ok::<(), forerun_feel::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jumper {
    settings: JumpSettings,
    tick_length: TickLength,
    was_held: bool,
    /// `None` once a jump has used it.
    ticks_since_press: Option<u32>,
    /// `None` once a jump has used it.
    ticks_since_ground: Option<u32>,
    phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Phase {
    Ready,
    TookOff,
    Rising,
}

impl Jumper {
    /// A jumper that has not touched the ground yet.
    ///
    /// # Errors
    /// If a field of `settings` is out of range, or `tick_seconds` is not from 0.0001 to 1.
    pub fn new(settings: JumpSettings, tick_seconds: f32) -> Result<Self, SettingError> {
        settings.check()?;
        Ok(Self {
            settings,
            tick_length: TickLength::new(tick_seconds)?,
            was_held: false,
            ticks_since_press: None,
            ticks_since_ground: None,
            phase: Phase::Ready,
        })
    }

    /// Changes the settings, even in mid-jump.
    ///
    /// # Errors
    /// If a field is out of range.
    pub fn set_settings(&mut self, settings: JumpSettings) -> Result<(), SettingError> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Plays one tick, given whether the jump button is held, and returns the new upward velocity.
    pub fn step(&mut self, held: bool, footing: Footing, upward_velocity: f32) -> f32 {
        // A ground test often holds for one more tick, which must not grant a second jump.
        let is_leaving = self.phase == Phase::TookOff && upward_velocity > 0.0;
        let is_grounded = footing == Footing::Ground && !is_leaving;
        let is_pressed = held && !self.was_held;
        self.was_held = held;

        let age = |ticks: Option<u32>, is_now: bool, window_ms: f32| {
            let ticks = if is_now { 0 } else { ticks? + 1 };
            let is_open = footing != Footing::Blocked && ticks <= self.tick_length.count(window_ms);
            is_open.then_some(ticks)
        };
        let press = age(self.ticks_since_press, is_pressed, self.settings.buffer_ms);
        let ground = age(self.ticks_since_ground, is_grounded, self.settings.ghost_ms);
        if press.is_some() && ground.is_some() {
            (self.ticks_since_press, self.ticks_since_ground) = (None, None);
            self.phase = Phase::TookOff;
            return self.settings.speed;
        }
        (self.ticks_since_press, self.ticks_since_ground) = (press, ground);

        let is_rising = self.phase != Phase::Ready && upward_velocity > 0.0;
        self.phase = if is_rising && held {
            Phase::Rising
        } else {
            Phase::Ready
        };
        if is_rising && !held {
            upward_velocity * self.settings.release_share
        } else {
            upward_velocity
        }
    }

    /// Whether the last tick started a jump.
    #[must_use]
    pub fn took_off(&self) -> bool {
        self.phase == Phase::TookOff
    }
}
