//! Shapes with no physics and no dimension: in 2D, z is zero.

mod bounds;
mod coarsen;
mod hull;
mod part;

pub(crate) use bounds::Bounds;
pub(crate) use coarsen::{COARSENED, coarsen_all};
use glam::{Quat, Vec3};
pub(crate) use hull::{circle, silhouette};
pub(crate) use part::Part;
use serde::Serialize;

/// A position and an orientation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Place {
    pub translation: Vec3,
    pub rotation: Quat,
}

impl Place {
    pub const ORIGIN: Self = Self {
        translation: Vec3::ZERO,
        rotation: Quat::IDENTITY,
    };

    /// A rotation that is not of unit length, which only a bad edit gives, counts as if it were.
    pub fn new(translation: Vec3, rotation: Quat) -> Self {
        let rotation = rotation / rotation.length();
        Self {
            translation,
            rotation,
        }
    }

    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite()
    }

    pub fn apply(&self, point: Vec3) -> Vec3 {
        self.rotation * point + self.translation
    }

    /// Where `inner` is, if it is given in this frame.
    pub fn then(&self, inner: &Self) -> Self {
        Self::new(
            self.apply(inner.translation),
            self.rotation * inner.rotation,
        )
    }
}
