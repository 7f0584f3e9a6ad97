//! The helpers in 3D.

#[path = "random_edits.rs"]
mod random_edits;
#[path = "scenes.rs"]
mod scenes;

pub use forerun::d3::prelude::*;
pub use forerun::d3::{PruneError, RapierSets, rapier};
pub use random_edits::*;
pub use scenes::*;

pub use crate::seeds::*;

/// A box with these half extents, as deep as its longer side.
pub fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width.max(half_height))
}

/// A heightfield with these heights along x.
pub fn terrain(heights: [f32; 3]) -> ColliderBuilder {
    let heights = Array2::from_fn(2, 3, |_, column| heights[column]);
    ColliderBuilder::heightfield(heights, Vector::ONE)
}

/// A joint that turns in the xy plane.
pub fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

/// A rate of turn in the xy plane.
pub fn spin(radians_per_second: f32) -> AngVector {
    Vector::Z * radians_per_second
}
