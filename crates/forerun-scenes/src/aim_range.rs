//! A shooting range for trying aim settings under lag. Angles are yaw and pitch, in degrees.

use std::ops::Range;

use forerun::d2::prelude::Vector;
use forerun::{Rng, Simulation};
use forerun_feel::{Aim, AimSettings, DelayLine, Delayable, Lag, SettingError};
use serde::{Deserialize, Serialize};

use crate::TICK_RATE;

const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;
const FULL_TURN_DEGREES: f32 = 360.0;
const MAX_PITCH_DEGREES: f32 = 60.0;
/// How far to either side of the last target the next one is.
const FLICK_DEGREES: Range<f32> = 15.0..90.0;
const TARGET_PITCH_DEGREES: Range<f32> = -15.0..15.0;
/// Level, so that one key reaches it.
const FIRST_TARGET: Vector = Vector::new(30.0, 0.0);

/// A gamepad during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pad {
    /// Right and up are positive.
    pub stick: [f32; 2],
    /// Each pull fires once.
    pub trigger: bool,
}

impl Delayable for Pad {
    fn absorb(&mut self, later: &Self) -> bool {
        self.trigger == later.trigger && self.stick.absorb(&later.stick)
    }
}

/// One target at a time. A hit brings the next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AimRange {
    line: DelayLine<Pad>,
    aim: Aim,
    rng: Rng,
    view: Vector,
    target: Vector,
    was_pulled: bool,
    shots: u32,
    hits: u32,
}

impl AimRange {
    /// A shot this near the target's centre hits.
    pub const TARGET_RADIUS_DEGREES: f32 = 3.5;

    /// The range before the first shot. `seed` fixes the targets and the jitter.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(aim: AimSettings, lag: Lag, seed: u64) -> Result<Self, SettingError> {
        Ok(Self {
            line: DelayLine::new(lag, TICK_SECONDS, seed)?,
            aim: Aim::new(aim, TICK_SECONDS)?,
            rng: Rng::for_sample(seed, 1),
            view: Vector::ZERO,
            target: FIRST_TARGET,
            was_pulled: false,
            shots: 0,
            hits: 0,
        })
    }

    /// Changes the settings in mid-game.
    ///
    /// # Errors
    /// If a setting is out of range. Then none is changed.
    pub fn set_feel(&mut self, settings: AimSettings, lag: Lag) -> Result<(), SettingError> {
        let mut aim = self.aim.clone();
        aim.set_settings(settings)?;
        self.line.set_lag(lag)?;
        self.aim = aim;
        Ok(())
    }

    /// Where the crosshair points. Yaw keeps counting past a full turn.
    #[must_use]
    pub fn view(&self) -> Vector {
        self.view
    }

    /// The target's centre, with the yaw that is nearest to the view's.
    #[must_use]
    pub fn target(&self) -> Vector {
        let turns = ((self.view.x - self.target.x) / FULL_TURN_DEGREES).round();
        self.target + Vector::X * turns * FULL_TURN_DEGREES
    }

    /// The turn rate, in degrees a second.
    #[must_use]
    pub fn rate(&self) -> f32 {
        self.aim.rate()
    }

    /// How many shots were fired.
    #[must_use]
    pub fn shots(&self) -> u32 {
        self.shots
    }

    /// How many of them hit.
    #[must_use]
    pub fn hits(&self) -> u32 {
        self.hits
    }

    fn fire(&mut self) {
        self.shots += 1;
        if self.view.distance(self.target()) <= Self::TARGET_RADIUS_DEGREES {
            self.hits += 1;
            let side = if self.rng.chance(0.5) { 1.0 } else { -1.0 };
            self.target.x += side * self.rng.range(FLICK_DEGREES);
            self.target.y = self.rng.range(TARGET_PITCH_DEGREES);
        }
    }
}

impl Simulation for AimRange {
    type Input = Pad;

    fn advance(&mut self, pad: &Pad) {
        let Pad { stick, trigger } = self.line.step(*pad);
        self.view += Vector::from(self.aim.step(stick));
        self.view.y = self.view.y.clamp(-MAX_PITCH_DEGREES, MAX_PITCH_DEGREES);
        if trigger && !self.was_pulled {
            self.fire();
        }
        self.was_pulled = trigger;
    }
}
