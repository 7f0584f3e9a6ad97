//! The way to a target that the player has pointed at.

use forerun::d3::prelude::*;
use forerun::math;
use serde::{Deserialize, Serialize};

use super::Bike;

/// The rider aims at the line this share of the way to the target, and at least this far ahead.
const AIM_SHARE: f32 = 0.5;
const AIM_SECONDS: f32 = 1.0;

/// The straight line from where the bike was to the target.
///
/// A rider that aimed at the target itself would make up for a late turn by arriving at a steeper
/// angle. In a slalom that angle grows from gate to gate.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Leg {
    pub(super) target: Vector,
    /// Level, and of length 1.
    direction: Vector,
}

impl Leg {
    /// `None` if `target` is behind the bike or not finite.
    pub(super) fn new(bike: &Bike, target: Vector) -> Option<Self> {
        let direction = (target - bike.position()).with_y(0.0).try_normalize()?;
        let is_ahead = target.is_finite() && direction.dot(bike.forward()) > 0.0;
        is_ahead.then_some(Self { target, direction })
    }

    /// The angle to the right from the rider's velocity to the line, until the target is passed.
    /// The frame's heading would not do: every turn starts with a swerve the other way.
    pub(super) fn bearing(&self, bike: &Bike) -> Option<f32> {
        let way = (self.target - bike.frame().translation()).with_y(0.0);
        let metres_left = way.dot(self.direction);
        let ahead = (metres_left * AIM_SHARE).max(bike.speed() * AIM_SECONDS);
        let aim = way + self.direction * (ahead - metres_left);
        let velocity = bike.frame().linvel();
        let to_the_right = aim.dot(velocity.cross(Vector::Y));
        (metres_left > 0.0).then(|| math::atan2(to_the_right, aim.dot(velocity)))
    }
}
