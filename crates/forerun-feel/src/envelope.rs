//! How speed rises while a key is held and falls after it is let go.

use std::ops::RangeInclusive;

use forerun_core::math;
use serde::{Deserialize, Serialize};

use crate::error::{SettingError, check};
use crate::time::check_ms;

pub(crate) const EXPONENTS: RangeInclusive<f32> = 0.25..=4.0;
/// A goal this close, as a share of one step, counts as reached: rounding must not cost a tick.
const REACH_TOLERANCE: f32 = 0.01;

/// The attack (speeding up) and release (slowing down) of
/// [`Movement::Ramped`](crate::Movement::Ramped).
///
/// Times are for the whole way between rest and top speed, and are at most 10,000 ms.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Envelope {
    /// The time from rest to top speed.
    pub attack_ms: f32,
    /// The time from top speed to rest.
    pub release_ms: f32,
    /// Speed is the share of the attack that has passed, to this power, from 0.25 to 4. Under 1
    /// it starts with a kick; over 1 it starts gently.
    pub attack_exponent: f32,
    /// Speed is the share of the release that is left, to this power, from 0.25 to 4. Under 1 it
    /// slows gently at first and then sharply; over 1, sharply at first and then gently.
    pub release_exponent: f32,
    /// How it stops when asked to go the other way.
    pub reversal: Reversal,
}

/// How a character stops before it speeds up in the opposite direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Reversal {
    /// As if the key had been let go.
    #[default]
    Release,
    /// At the attack's rate: the opposite key brakes as hard as it accelerates.
    Attack,
    /// At once.
    Instant,
}

impl Envelope {
    /// Times short enough to be felt as real-time control.
    pub const FAST_MS: RangeInclusive<f32> = 1.0..=240.0;
    /// Times that are felt as weight.
    pub const SLOW_MS: RangeInclusive<f32> = 241.0..=1500.0;

    /// Constant acceleration and constant deceleration.
    #[must_use]
    pub const fn linear(attack_ms: f32, release_ms: f32) -> Self {
        Self {
            attack_ms,
            release_ms,
            attack_exponent: 1.0,
            release_exponent: 1.0,
            reversal: Reversal::Release,
        }
    }

    /// The same times with other [exponents](Self::attack_exponent).
    #[must_use]
    pub const fn curved(self, attack_exponent: f32, release_exponent: f32) -> Self {
        Self {
            attack_exponent,
            release_exponent,
            ..self
        }
    }

    /// The same with another way of turning round.
    #[must_use]
    pub const fn reversing(self, reversal: Reversal) -> Self {
        Self { reversal, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SettingError> {
        check_ms("attack_ms", self.attack_ms)?;
        check_ms("release_ms", self.release_ms)?;
        check("attack_exponent", self.attack_exponent, EXPONENTS)?;
        check("release_exponent", self.release_exponent, EXPONENTS)
    }

    /// The velocity after `ms` of heading for `wanted`. All three are shares of top speed.
    pub(crate) fn follow(&self, velocity: f32, wanted: f32, mut ms: f32) -> f32 {
        let attack = Slope {
            ms: self.attack_ms,
            exponent: self.attack_exponent,
        };
        let release = Slope {
            ms: self.release_ms,
            exponent: self.release_exponent,
        };
        let mut speed = velocity.abs();
        if velocity * wanted < 0.0 {
            (speed, ms) = match self.reversal {
                Reversal::Release => release.travel(speed, 0.0, ms),
                Reversal::Attack => attack.travel(speed, 0.0, ms),
                Reversal::Instant => (0.0, ms),
            };
            if speed > 0.0 {
                return speed.copysign(velocity);
            }
        }
        let (slope, direction) = if wanted.abs() >= speed {
            (attack, wanted)
        } else {
            (release, velocity)
        };
        slope.travel(speed, wanted.abs(), ms).0.copysign(direction)
    }
}

/// A curve between rest and top speed.
#[derive(Clone, Copy)]
struct Slope {
    ms: f32,
    exponent: f32,
}

impl Slope {
    /// Moves along the curve for `ms`. Returns the speed, and the time left if it got `to`.
    fn travel(self, from: f32, to: f32, ms: f32) -> (f32, f32) {
        let [start, end] = [from, to].map(|speed| math::powf(speed, 1.0 / self.exponent));
        let needed_ms = (end - start).abs() * self.ms;
        if needed_ms <= ms * (1.0 + REACH_TOLERANCE) {
            return (to, (ms - needed_ms).max(0.0));
        }
        let place = start + (ms / self.ms).copysign(end - start);
        (math::powf(place, self.exponent), 0.0)
    }
}
