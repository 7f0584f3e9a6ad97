//! The player's input.

use serde::{Deserialize, Serialize};

/// How the ball is launched.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// In degrees: 0 is to the right and 90 is up.
    pub angle: f32,
    /// In metres a second.
    pub speed: f32,
}

impl From<[f32; 2]> for Shot {
    /// The shot at a point of a heatmap.
    fn from([angle, speed]: [f32; 2]) -> Self {
        Self { angle, speed }
    }
}
