//! The scenes in 3D.

#[path = "scenes/mod.rs"]
mod scenes;
mod vehicle;

use forerun::d3::prelude::*;
use forerun::d3::rapier;
pub(crate) use scenes::{entries, inverse_kinematics, shooting};

use crate::Entry;

const DIMENSION: &str = "3d";

fn own_entries() -> Vec<Entry> {
    vec![scenes::entry::<vehicle::Skid>("vehicle")]
}

fn point(x: f32, y: f32, z: f32) -> Vector {
    Vector::new(x, y, z)
}

fn turn(x: f32, y: f32, z: f32) -> AngVector {
    Vector::new(x, y, z)
}

fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width)
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

/// A joint that leaves every rotation free.
fn swivel() -> GenericJoint {
    SphericalJointBuilder::new().into()
}

fn own_shape() -> ColliderBuilder {
    ColliderBuilder::cylinder(0.2, 0.3)
}

/// A height field with `side` by `side` heights from `height`, 8 m across.
fn hills(side: usize, mut height: impl FnMut() -> f32) -> ColliderBuilder {
    let heights = (0..side * side).map(|_| height()).collect();
    let heights = rapier::parry::utils::Array2::new(side, side, heights);
    ColliderBuilder::heightfield(heights, Vector::new(8.0, 1.0, 8.0))
}
