//! What the rider does.

use serde::{Deserialize, Serialize};

/// The furthest that the rider turns the handlebar, in radians.
pub const MAX_STEER: f32 = 1.0;

/// One tick's input. The default is to coast hands-free. Values are clamped, and NaN counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Controls {
    /// The rider's hands.
    pub steering: Steering,
    /// From -1, full brakes, to 1, full drive.
    pub throttle: f32,
    /// A sideways push on the rider, in N·s.
    pub shove: f32,
}

/// What the rider's hands do. They act between frame and fork, and so cannot push the bike upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Steering {
    /// The fork swings freely.
    #[default]
    HandsFree,
    /// Pulls the handlebar to this angle, up to [`MAX_STEER`].
    Angle(f32),
    /// Twists the handlebar with this many N·m.
    Torque(f32),
}

/// `value` within `-limit..=limit`, with NaN as 0.
pub(super) fn limited(value: f32, limit: f32) -> f32 {
    crate::clamp_control(value, -limit, limit)
}
