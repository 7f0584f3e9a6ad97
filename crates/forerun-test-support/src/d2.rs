//! The helpers in 2D.

#[path = "random_edits.rs"]
mod random_edits;
#[path = "random_launches.rs"]
mod random_launches;
#[path = "random_levels.rs"]
mod random_levels;
#[path = "random_multibodies.rs"]
mod random_multibodies;
#[path = "random_soft_bodies.rs"]
mod random_soft_bodies;
#[path = "scenes.rs"]
mod scenes;
#[path = "shapes.rs"]
mod shapes;

pub use forerun::d2::prelude::*;
pub use forerun::d2::{
    BorrowedWorld, Doubt, Flight, Moment, Probe, ProbeError, PruneError, RapierSets, aim_line,
    rapier,
};
pub use random_edits::*;
pub use random_launches::*;
pub use random_levels::*;
pub use random_multibodies::*;
pub use random_soft_bodies::*;
pub use scenes::*;
pub use shapes::*;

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

/// A rate of turn about any axis.
pub fn any_spin([_, _, about_z]: [f32; 3]) -> AngVector {
    about_z
}

/// Ground 24 m across with this height at each x and z, as a polyline and as a heightfield.
pub fn hills(height: impl Fn(f32, f32) -> f32) -> [SharedShape; 2] {
    let points: Vec<Vector> = (-12..=12)
        .map(|x| at(x as f32, height(x as f32, 0.0)))
        .collect();
    let heights = points.iter().map(|point| point.y).collect();
    [
        SharedShape::polyline(points, None),
        SharedShape::heightfield(heights, at(24.0, 1.0)),
    ]
}

/// The convex shapes that are built differently in each dimension, or that only this one has.
fn own_convex_shapes() -> Vec<SharedShape> {
    vec![SharedShape::round_cuboid(0.4, 0.3, 0.1)]
}

/// A soft box, a metre across.
pub fn jelly(centre: Vector) -> SoftBodyBuilder {
    SoftBodyBuilder::grid(centre, Vector::splat(0.5), 3, 3)
}

/// What stands for cloth: a rope, a metre long.
pub fn sheet(centre: Vector) -> SoftBodyBuilder {
    SoftBodyBuilder::rope(centre - at(0.5, 0.0), centre + at(0.5, 0.1), 11)
}

/// Edits that name a missing particle, in the lists that only this dimension's soft bodies have.
pub const OWN_BAD_SOFT_INDICES: &[fn(&mut SoftBodyBuilder)] = &[];
