//! From the velocity that the player asks for to the one that the character has.

use serde::{Deserialize, Serialize};

use crate::envelope::Envelope;
use crate::error::{SettingError, check, clamp_reading};
use crate::time::{MS_PER_SECOND, TickLength};

pub(crate) const MAX_SPEED: f32 = 1e6;
const MIN_TOP_SPEED: f32 = 0.001;
/// A frame that ends this soon after a tick, as a share of the tick, ends with it.
const FRAME_TOLERANCE: f32 = 0.001;

/// How a [`Mover`] responds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Movement {
    /// The wanted velocity at once: the "Response of Speed" method.
    Immediate,
    /// Speeds up and slows down along an envelope.
    Ramped(Envelope),
    /// Moves once a frame, by the wanted velocity times the frame's length, as a script in a frame
    /// loop does. It is a baseline to compare with: under the tick rate it moves in jerks.
    DeltaTime {
        /// The frame rate, from 1 to 10,000.
        frames_per_second: f32,
    },
}

/// Velocity along one axis, in the game's units a second.
///
/// ```
/// use forerun_feel::{Envelope, Movement, Mover};
///
/// let movement = Movement::Ramped(Envelope::linear(400.0, 200.0));
/// let mut mover = Mover::new(movement, 8.0, 0.1)?;
/// let speeds = [8.0, 8.0, 8.0, 8.0, 0.0, 0.0].map(|wanted| mover.step(wanted));
/// assert_eq!(speeds, [2.0, 4.0, 6.0, 8.0, 4.0, 0.0]);
/// # Ok::<(), forerun_feel::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    movement: Movement,
    top_speed: f32,
    tick_length: TickLength,
    velocity: f32,
    ms_into_frame: f32,
}

impl Mover {
    /// A mover at rest.
    ///
    /// # Errors
    /// If a field of `movement` is out of range, `top_speed` is not from 0.001 to a million, or
    /// `tick_seconds` is not from 0.0001 to 1.
    pub fn new(
        movement: Movement,
        top_speed: f32,
        tick_seconds: f32,
    ) -> Result<Self, SettingError> {
        let mut mover = Self {
            movement,
            top_speed,
            tick_length: TickLength::new(tick_seconds)?,
            velocity: 0.0,
            ms_into_frame: 0.0,
        };
        mover.set_settings(movement, top_speed)?;
        Ok(mover)
    }

    /// Changes the settings and keeps the velocity, as on stepping onto ice.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn set_settings(&mut self, movement: Movement, top_speed: f32) -> Result<(), SettingError> {
        check("top_speed", top_speed, MIN_TOP_SPEED..=MAX_SPEED)?;
        match movement {
            Movement::Immediate => {}
            Movement::Ramped(envelope) => envelope.check()?,
            Movement::DeltaTime { frames_per_second } => {
                check("frames_per_second", frames_per_second, 1.0..=10_000.0)?;
            }
        }
        if movement != self.movement {
            self.ms_into_frame = 0.0;
        }
        (self.movement, self.top_speed) = (movement, top_speed);
        Ok(())
    }

    /// Plays one tick and returns the velocity for it. `wanted` is cut to the top speed, and NaN
    /// counts as zero.
    pub fn step(&mut self, wanted: f32) -> f32 {
        let wanted = clamp_reading(wanted, self.top_speed);
        let (top, tick_ms) = (self.top_speed, self.tick_length.ms);
        let velocity = match self.movement {
            Movement::Immediate => wanted,
            Movement::Ramped(envelope) => {
                let goal = wanted / top;
                let share = envelope.follow(self.velocity / top, goal, tick_ms);
                // Dividing and multiplying can miss `wanted` by a bit.
                if share == goal { wanted } else { share * top }
            }
            Movement::DeltaTime { frames_per_second } => {
                let frame_ms = MS_PER_SECOND / frames_per_second;
                self.ms_into_frame += tick_ms;
                let frames = ((self.ms_into_frame + tick_ms * FRAME_TOLERANCE) / frame_ms).floor();
                self.ms_into_frame -= frames * frame_ms;
                wanted * (frames * frame_ms / tick_ms)
            }
        };
        // Adding zero turns -0 into 0, so that rest has one checksum.
        self.velocity = velocity + 0.0;
        self.velocity
    }

    /// The velocity of the last tick.
    #[must_use]
    pub fn velocity(&self) -> f32 {
        self.velocity
    }

    /// Reports that the world changed the velocity, as a wall or a spring does. An envelope
    /// continues from there, even from above the top speed. NaN counts as zero.
    ///
    /// Above the top speed, a release exponent under 1 coasts for very long: stopping from three
    /// times the top speed takes 9 release times at 0.5, and 81 at 0.25.
    pub fn set_velocity(&mut self, velocity: f32) {
        self.velocity = clamp_reading(velocity, MAX_SPEED);
    }
}
