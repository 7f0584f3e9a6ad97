//! The scenes in 3D.

mod dials;
mod rocks;
#[path = "scenes/mod.rs"]
mod scenes;
mod vehicle;

use forerun::d3::prelude::*;
use forerun::d3::rapier;
pub(crate) use scenes::{
    empty_world, entries, inverse_kinematics, portable_entries, shooting, soft_bodies, table_entry,
};

use crate::Entry;

const DIMENSION: &str = "3d";

fn own_entries() -> Vec<Entry> {
    vec![scenes::entry::<vehicle::Skid>("vehicle")]
}

fn own_portable_entries() -> Vec<Entry> {
    vec![
        scenes::entry::<rocks::Hulls>("hull-inertia"),
        scenes::entry::<rocks::Meshes>("mesh-inertia"),
        scenes::entry::<rocks::Clusters>("several-colliders"),
        scenes::entry::<dials::Dials>("revolute-angle"),
    ]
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

fn soft_ball(centre: Vector, radius: f32) -> SoftBodyBuilder {
    SoftBodyBuilder::sphere(centre, radius, 1)
}

fn soft_block(centre: Vector, half_side: f32) -> SoftBodyBuilder {
    SoftBodyBuilder::cuboid(centre, Vector::splat(half_side), 2, 2, 2)
}
