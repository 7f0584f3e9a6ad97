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
