//! The tests of `shared`, in 3D.

#[path = "shared/mod.rs"]
mod shared;

use bevy::prelude::*;
use bevy_forerun::d3::prelude::*;
use bevy_rapier3d::prelude as rapier;

type Vector = Vec3;

fn at(x: f32, y: f32) -> Vector {
    Vec3::new(x, y, 0.0)
}

fn in_3d(point: Vector) -> Vec3 {
    point
}

fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width)
}

/// One rotation, for a body and for its `Transform`.
fn turned(rng: &mut forerun::Rng) -> (RigidBodyBuilder, Quat) {
    let turn = Vec3::from_array(std::array::from_fn(|_| rng.range(-3.0..3.0)));
    (
        RigidBodyBuilder::dynamic().rotation(turn),
        Quat::from_scaled_axis(turn),
    )
}

/// Why `RapierPredictor::probe` of such a body is an estimate.
const DOUBT_OF_TURNED: Option<forerun::d3::Doubt> = None;
