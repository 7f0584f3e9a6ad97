//! The families of aim acceleration, and a preset for each.

use serde::{Deserialize, Serialize};

use crate::envelope::EXPONENTS;
use crate::error::{SettingError, check};
use crate::time::check_ms;

/// The settings of an [`Aim`](super::Aim). Start from a preset.
///
/// The presets cover the families that "Aim acceleration in console shooters" (2012) measured on the
/// Xbox 360. Its text gives no dead zones or response curves, and no rates for `DIRECT`,
/// `HEAD_START` or `STEPPED`, so those are forerun's own choices. The other top rates are worked out
/// from its angles and times.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AimSettings {
    /// Deflection up to this, from 0 to 0.9, does nothing. The rate rises from zero at its edge.
    pub dead_zone: f32,
    /// The response curve: deflection is raised to this power, from 0.25 to 4. Over 1 leaves more
    /// of the stick for fine aim.
    pub exponent: f32,
    /// The settled rate at full deflection and a sensitivity of 1, from 1 to 10,000 degrees a second.
    pub top_rate: f32,
    /// Multiplies every rate, from 0.01 to 100.
    pub sensitivity: f32,
    /// How the rate builds up.
    pub acceleration: AimAcceleration,
}

/// How the turn rate builds up while the stick is held. Shares are from 0 to 1, and times are at
/// most 10,000 ms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum AimAcceleration {
    /// The rate follows the stick at once.
    None,
    /// The same acceleration from rest at any deflection, so slow turns settle sooner.
    Constant {
        /// The time from rest to the top rate.
        ramp_ms: f32,
    },
    /// Most of the stick aims directly and slowly. Its rim ramps up to the top rate.
    Threshold {
        /// The deflection at which direct aiming ends: past the dead zone, and at most 0.99.
        threshold: f32,
        /// The share of the top rate at the threshold.
        direct_share: f32,
        /// The share of the top rate at which the ramp starts.
        start_share: f32,
        /// When the ramp reaches the top rate.
        end: RampEnd,
    },
    /// Starts at a share of the rate that the stick asks for, and ramps up to all of it. The
    /// ramp runs at any deflection, so a flick that follows slow aiming is immediate.
    FromShare {
        /// The share at the start.
        start_share: f32,
        /// The length of the ramp.
        ramp_ms: f32,
    },
    /// Holds one share of the rate that the stick asks for, then another, then ramps up. As with
    /// [`FromShare`](Self::FromShare), time at any deflection counts.
    Stepped {
        /// The share during the first step.
        first_share: f32,
        /// The share during the second step.
        second_share: f32,
        /// The length of each step.
        step_ms: f32,
        /// The length of the ramp after the steps.
        ramp_ms: f32,
    },
}

/// What ends a ramp, and so stays the same when the sensitivity changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RampEnd {
    /// A time.
    Time {
        /// The length of the ramp.
        ramp_ms: f32,
    },
    /// An angle turned.
    Angle {
        /// From 0 to 3,600.
        degrees: f32,
    },
}

/// 114°/s rising to 234°/s within 90° is 232°/s², which gives this after the ramp's one second.
const THRESHOLD_TOP_RATE: f32 = 346.0;

impl AimSettings {
    /// No acceleration, as in Battlefield 3 and Quake Arena Arcade.
    pub const DIRECT: Self = Self::preset(180.0, AimAcceleration::None);

    /// From rest to 270°/s in 0.2 s, turning 27°, as in Call of Duty: Modern Warfare 2. Black Ops is
    /// alike, at 0.22 s.
    pub const CONSTANT_ACCELERATION: Self =
        Self::preset(270.0, AimAcceleration::Constant { ramp_ms: 200.0 });

    /// Direct up to 70°/s at 90% deflection. Past that, from 114°/s to the top rate in a second,
    /// as in Halo: Combat Evolved. Halo 2, Halo 3 and Borderlands ramp for 0.8 s, and Shadowrun for
    /// 1 s or 0.7 s by sensitivity.
    pub const THRESHOLD_BY_TIME: Self = Self::threshold(RampEnd::Time { ramp_ms: 1000.0 });

    /// As [`THRESHOLD_BY_TIME`](Self::THRESHOLD_BY_TIME), but the ramp ends after 225°, as in Halo:
    /// Reach and Halo 4 as far as the source could tell. The rates are those of Halo: Combat Evolved.
    pub const THRESHOLD_BY_ANGLE: Self = Self::threshold(RampEnd::Angle { degrees: 225.0 });

    /// Starts at 28% and ramps up for 0.37 s, as in Rainbow Six: Vegas 2. Team Fortress 2 also ramps
    /// up from a low rate.
    pub const HEAD_START: Self = Self::preset(
        140.0,
        AimAcceleration::FromShare {
            start_share: 0.28,
            ramp_ms: 370.0,
        },
    );

    /// Two steps of four frames at 30 a second, then a ramp that ends 0.9 s into the turn, as in
    /// Unreal Tournament 3.
    pub const STEPPED: Self = Self::preset(
        480.0,
        AimAcceleration::Stepped {
            first_share: 0.2,
            second_share: 0.35,
            step_ms: 400.0 / 3.0,
            ramp_ms: 1900.0 / 3.0,
        },
    );

    /// Every preset, with a name for menus.
    pub const PRESETS: &[(&str, Self)] = &[
        ("direct", Self::DIRECT),
        ("constant acceleration", Self::CONSTANT_ACCELERATION),
        ("threshold by time", Self::THRESHOLD_BY_TIME),
        ("threshold by angle", Self::THRESHOLD_BY_ANGLE),
        ("head start", Self::HEAD_START),
        ("stepped", Self::STEPPED),
    ];

    const fn preset(top_rate: f32, acceleration: AimAcceleration) -> Self {
        Self {
            dead_zone: 0.15,
            exponent: 1.0,
            top_rate,
            sensitivity: 1.0,
            acceleration,
        }
    }

    const fn threshold(end: RampEnd) -> Self {
        let acceleration = AimAcceleration::Threshold {
            threshold: 0.9,
            direct_share: 70.0 / THRESHOLD_TOP_RATE,
            start_share: 114.0 / THRESHOLD_TOP_RATE,
            end,
        };
        Self::preset(THRESHOLD_TOP_RATE, acceleration)
    }

    /// The same with another sensitivity.
    #[must_use]
    pub const fn with_sensitivity(self, sensitivity: f32) -> Self {
        Self {
            sensitivity,
            ..self
        }
    }

    pub(super) fn check(&self) -> Result<(), SettingError> {
        let check_share = |field, share| check(field, share, 0.0..=1.0);
        check("dead_zone", self.dead_zone, 0.0..=0.9)?;
        check("exponent", self.exponent, EXPONENTS)?;
        check("top_rate", self.top_rate, 1.0..=10_000.0)?;
        check("sensitivity", self.sensitivity, 0.01..=100.0)?;
        match self.acceleration {
            AimAcceleration::None => Ok(()),
            AimAcceleration::Constant { ramp_ms } => check_ms("ramp_ms", ramp_ms),
            AimAcceleration::Threshold {
                threshold,
                direct_share,
                start_share,
                end,
            } => {
                check("threshold", threshold, self.dead_zone..=0.99)?;
                check_share("direct_share", direct_share)?;
                check_share("start_share", start_share)?;
                match end {
                    RampEnd::Time { ramp_ms } => check_ms("ramp_ms", ramp_ms),
                    RampEnd::Angle { degrees } => check("degrees", degrees, 0.0..=3600.0),
                }
            }
            AimAcceleration::FromShare {
                start_share,
                ramp_ms,
            } => {
                check_share("start_share", start_share)?;
                check_ms("ramp_ms", ramp_ms)
            }
            AimAcceleration::Stepped {
                first_share,
                second_share,
                step_ms,
                ramp_ms,
            } => {
                check_share("first_share", first_share)?;
                check_share("second_share", second_share)?;
                check_ms("step_ms", step_ms)?;
                check_ms("ramp_ms", ramp_ms)
            }
        }
    }
}
