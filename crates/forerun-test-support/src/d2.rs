//! The helpers in 2D.

#[path = "random_edits.rs"]
mod random_edits;
#[path = "scenes.rs"]
mod scenes;

pub use forerun::d2::prelude::*;
pub use forerun::d2::{PruneError, RapierSets, rapier};
pub use random_edits::*;
pub use scenes::*;

pub use crate::seeds::*;

/// A box with these half extents.
pub fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height)
}

/// A heightfield with these heights along x.
pub fn terrain(heights: [f32; 3]) -> ColliderBuilder {
    ColliderBuilder::heightfield(heights.to_vec(), Vector::ONE)
}

/// A joint that turns in the plane.
pub fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

/// A rate of turn in the plane.
pub fn spin(radians_per_second: f32) -> AngVector {
    radians_per_second
}
