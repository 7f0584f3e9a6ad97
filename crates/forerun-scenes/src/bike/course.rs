//! The slalom.

use std::f32::consts::PI;

use forerun::math;
use serde::{Deserialize, Serialize};

/// In metres. A bike that rides straight misses every gate.
const GATE_OFFSET: f32 = 1.0;
const GATE_WIDTH: f32 = 1.5;
/// The time between gates at the course's speed, and their least spacing in metres.
const GATE_SECONDS: f32 = 3.0;
const MIN_SPACING: f32 = 8.0;

/// An endless row of gates along x, by turns to the right and the left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    spacing: f32,
}

/// Two posts for the rear wheel to pass between. They are not solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    /// How far along the course it stands.
    pub x: f32,
    /// The z of the left post.
    pub left: f32,
    /// The z of the right post.
    pub right: f32,
}

impl Course {
    pub(super) fn for_speed(speed: f32) -> Self {
        Self {
            spacing: (speed * GATE_SECONDS).max(MIN_SPACING),
        }
    }

    /// A gate, counting from 0.
    #[must_use]
    pub fn gate(&self, index: u32) -> Gate {
        let x = (index as f32 + 1.5) * self.spacing;
        let middle = self.line_at(x);
        Gate {
            x,
            left: middle - GATE_WIDTH / 2.0,
            right: middle + GATE_WIDTH / 2.0,
        }
    }

    /// The z of a smooth line through the middle of every gate.
    pub(super) fn line_at(&self, x: f32) -> f32 {
        GATE_OFFSET * math::sin(PI * (x / self.spacing - 1.0).max(0.0))
    }
}
