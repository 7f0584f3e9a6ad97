//! A parallel projection, with y up.

use glam::{Vec2, Vec3};
use serde::Serialize;

use crate::error::ViewError;

/// From in front, and a little from the right and above.
const USUAL_DIRECTION: Vec3 = Vec3::new(0.45, 0.55, 1.0);

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Camera {
    pub right: Vec3,
    pub up: Vec3,
    /// Towards the eye.
    pub near: Vec3,
}

impl Camera {
    /// A flat world is always seen from in front.
    pub fn new(direction: Option<Vec3>, is_flat: bool) -> Result<Self, ViewError> {
        let near = if is_flat {
            Vec3::Z
        } else {
            direction.unwrap_or(USUAL_DIRECTION)
        };
        let near = near.try_normalize().ok_or(ViewError::InvalidDirection)?;
        let right = Vec3::Y.cross(near).normalize_or(Vec3::X);
        Ok(Self {
            right,
            up: near.cross(right),
            near,
        })
    }

    /// To the right, upward and towards the eye.
    pub fn see(&self, point: Vec3) -> Vec3 {
        Vec3::new(
            point.dot(self.right),
            point.dot(self.up),
            point.dot(self.near),
        )
    }

    pub fn flat(&self, point: Vec3) -> Vec2 {
        self.see(point).truncate()
    }

    /// Of the picture's two axes.
    pub fn labels(&self) -> [String; 2] {
        [(self.right, "across"), (self.up, "up")].map(|(way, otherwise)| {
            match (0..3).find(|&axis| way[axis].abs() > 0.9999) {
                Some(axis) if way[axis] < 0.0 => format!("−{} (m)", ["x", "y", "z"][axis]),
                Some(axis) => format!("{} (m)", ["x", "y", "z"][axis]),
                None => format!("{otherwise} (m)"),
            }
        })
    }
}
