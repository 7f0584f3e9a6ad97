//! The tests of `shared`, in 2D.

#[path = "shared/mod.rs"]
mod shared;

use bevy::prelude::*;
use bevy_forerun::d2::prelude::*;
use bevy_rapier2d::prelude as rapier;

type Vector = Vec2;

fn at(x: f32, y: f32) -> Vector {
    Vec2::new(x, y)
}

fn in_3d(point: Vector) -> Vec3 {
    point.extend(0.0)
}

fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height)
}

/// One rotation, for a body and for its `Transform`.
fn turned(rng: &mut forerun::Rng) -> (RigidBodyBuilder, Quat) {
    let angle = rng.range(-7.0..7.0);
    (
        RigidBodyBuilder::dynamic().rotation(angle),
        Quat::from_rotation_z(angle),
    )
}

/// Why `RapierPredictor::probe` of such a body is an estimate.
const DOUBT_OF_TURNED: Option<forerun::d2::Doubt> = Some(forerun::d2::Doubt::UnknownTransform);
