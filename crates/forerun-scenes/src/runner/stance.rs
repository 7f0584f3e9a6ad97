//! The pose that the keys ask for.

use serde::{Deserialize, Serialize};

use super::{Key, Keys, Part, Side};

/// A held key takes the thighs from one extreme to the other in 20 ticks.
const STRIDE_PER_TICK: f32 = 0.1;
/// And the knees in 16.
const BEND_PER_TICK: f32 = 0.125;

const HIP_REST_RADIANS: f32 = 0.18;
const HIP_SWING_RADIANS: f32 = 0.7;
const KNEE_REST_RADIANS: f32 = -0.3;
const KNEE_BEND_RADIANS: f32 = -1.3;
const ANKLE_REACH_RADIANS: f32 = 0.4;
const SHOULDER_SWING_RADIANS: f32 = 0.9;
const ELBOW_RADIANS: f32 = 1.4;

/// Where the motors aim. Keys move it, and it stays put when they are released.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Stance {
    /// From -1 with the right thigh in front to 1 with the left.
    stride: f32,
    /// From -1 with the right knee bent to 1 with the left.
    bend: f32,
}

impl Stance {
    /// The feet are far enough apart to stand on.
    pub(super) const START: Self = Self {
        stride: 0.4,
        bend: 0.0,
    };

    /// The stance a tick later.
    pub(super) fn moved_by(self, keys: Keys) -> Self {
        Self {
            stride: (self.stride + STRIDE_PER_TICK * keys.axis(Key::Q, Key::W)).clamp(-1.0, 1.0),
            bend: (self.bend + BEND_PER_TICK * keys.axis(Key::O, Key::P)).clamp(-1.0, 1.0),
        }
    }

    /// A part's angle to its parent. Positive swings a hanging limb forwards.
    pub(super) fn angle(self, part: Part, side: Side) -> f32 {
        let mirror = if side == Side::Right { -1.0 } else { 1.0 };
        let hip = HIP_REST_RADIANS + HIP_SWING_RADIANS * mirror * self.stride;
        let knee = KNEE_REST_RADIANS + KNEE_BEND_RADIANS * (mirror * self.bend).max(0.0);
        match part {
            Part::Torso | Part::Head => 0.0,
            Part::UpperArm => -SHOULDER_SWING_RADIANS * mirror * self.stride,
            Part::Forearm => ELBOW_RADIANS,
            Part::Thigh => hip,
            Part::Shin => knee,
            // The sole stays level under an upright torso, as far as the ankle allows.
            Part::Foot => (-hip - knee).clamp(-ANKLE_REACH_RADIANS, ANKLE_REACH_RADIANS),
        }
    }
}
