//! From stick deflection to degrees turned.

mod profile;
mod settings;

use forerun_core::math;
use serde::{Deserialize, Serialize};

use crate::error::{SettingError, clamp_reading};
use crate::time::TickLength;
use profile::Profile;
pub use settings::{AimAcceleration, AimSettings, RampEnd};

/// Turns a view with a stick.
///
/// Each tick turns by the exact integral of the turn rate, so the tick rate does not change how far
/// a flick goes. Slowing down is immediate, and centring or reversing the stick restarts the ramp.
///
/// ```
/// use forerun_feel::{Aim, AimSettings};
///
/// let mut aim = Aim::new(AimSettings::CONSTANT_ACCELERATION, 1.0 / 60.0)?;
/// let yaw: f32 = (0..12).map(|_| aim.step([1.0, 0.0])[0]).sum();
/// assert_eq!((yaw.round(), aim.rate().round()), (27.0, 270.0));
/// # Ok::<(), forerun_feel::SettingError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aim {
    settings: AimSettings,
    tick_length: TickLength,
    ms_into_ramp: f32,
    last_stick: [f32; 2],
    rate: f32,
}

impl Aim {
    /// A view at rest.
    ///
    /// # Errors
    /// If a field of `settings` is out of range, or `tick_seconds` is not from 0.0001 to 1.
    pub fn new(settings: AimSettings, tick_seconds: f32) -> Result<Self, SettingError> {
        settings.check()?;
        Ok(Self {
            settings,
            tick_length: TickLength::new(tick_seconds)?,
            ms_into_ramp: 0.0,
            last_stick: [0.0; 2],
            rate: 0.0,
        })
    }

    /// Changes the settings, even in mid-turn, as on raising a scope.
    ///
    /// # Errors
    /// If a field is out of range.
    pub fn set_settings(&mut self, settings: AimSettings) -> Result<(), SettingError> {
        settings.check()?;
        self.settings = settings;
        Ok(())
    }

    /// Plays one tick and returns the degrees turned along each of the stick's axes.
    ///
    /// Deflection is the stick's distance from its centre, up to 1, so diagonals are no faster.
    /// An axis that is NaN counts as centred.
    pub fn step(&mut self, stick: [f32; 2]) -> [f32; 2] {
        let stick @ [x, y] = stick.map(|axis| clamp_reading(axis, 1.0));
        let [last_x, last_y] = std::mem::replace(&mut self.last_stick, stick);
        let length = math::hypot(x, y);
        if length <= self.settings.dead_zone {
            (self.ms_into_ramp, self.rate) = (0.0, 0.0);
            return [0.0; 2];
        }
        if x * last_x + y * last_y < 0.0 {
            self.ms_into_ramp = 0.0;
        }

        let profile = Profile::new(&self.settings, length.min(1.0));
        // Where a lower rate settles sooner, time spent at it is no head start on a longer ramp.
        let from_ms = self.ms_into_ramp.min(profile.ramp_ms());
        let to_ms = from_ms + self.tick_length.ms;
        self.ms_into_ramp = to_ms.min(profile.ramp_ms());
        self.rate = profile.rate_at(to_ms);
        let degrees = profile.degrees_between(from_ms, to_ms);
        stick.map(|axis| degrees * (axis / length))
    }

    /// The turn rate at the end of the last tick, in degrees a second.
    #[must_use]
    pub fn rate(&self) -> f32 {
        self.rate
    }
}
