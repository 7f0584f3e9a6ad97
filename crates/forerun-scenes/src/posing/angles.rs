//! How a joint is turned.

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

/// A joint's angles in radians, all zero when standing straight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Angles {
    /// Flexion: the way that a knee folds, an arm swings forward, the toes lift or the head nods.
    pub bend: f32,
    /// A limb away from the body, or the chest or head leaning to the right.
    pub spread: f32,
    /// A limb turned outward about its length, or the chest or head turned to the right.
    pub twist: f32,
}

impl Angles {
    /// From degrees.
    #[must_use]
    pub fn degrees(bend: f32, spread: f32, twist: f32) -> Self {
        Self {
            bend: bend.to_radians(),
            spread: spread.to_radians(),
            twist: twist.to_radians(),
        }
    }

    /// In the order of the axes that they turn about.
    pub(super) fn to_vector(self) -> Vector {
        Vector::new(self.spread, self.twist, self.bend)
    }

    pub(super) fn from_vector(angles: Vector) -> Self {
        Self {
            bend: angles.z,
            spread: angles.x,
            twist: angles.y,
        }
    }
}
