//! The scenes in 2D.

#[path = "scenes/mod.rs"]
mod scenes;

use forerun::d2::prelude::*;
use forerun::d2::rapier;
pub(crate) use scenes::{
    empty_world, entries, inverse_kinematics, portable_entries, shooting, soft_bodies, table_entry,
};

use crate::Entry;

const DIMENSION: &str = "2d";

fn own_entries() -> Vec<Entry> {
    Vec::new()
}

fn own_portable_entries() -> Vec<Entry> {
    Vec::new()
}

fn point(x: f32, y: f32, _: f32) -> Vector {
    Vector::new(x, y)
}

fn turn(_: f32, _: f32, z: f32) -> AngVector {
    z
}

fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height)
}

fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new()
}

/// A joint that leaves every rotation free.
fn swivel() -> GenericJoint {
    hinge().into()
}

fn own_shape() -> ColliderBuilder {
    ColliderBuilder::round_cuboid(0.3, 0.15, 0.05)
}

/// A height field with `side` heights from `height`, 8 m across.
fn hills(side: usize, mut height: impl FnMut() -> f32) -> ColliderBuilder {
    ColliderBuilder::heightfield((0..side).map(|_| height()).collect(), Vector::new(8.0, 1.0))
}

fn soft_ball(centre: Vector, radius: f32) -> SoftBodyBuilder {
    SoftBodyBuilder::disk(centre, radius, 23)
}

fn soft_block(centre: Vector, half_side: f32) -> SoftBodyBuilder {
    SoftBodyBuilder::grid(centre, Vector::splat(half_side), 3, 3)
}
