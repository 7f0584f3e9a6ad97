//! The hills.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::math;

/// Each wave's height, and its wavelengths along x and z, in metres. No slope is over 21°.
const WAVES: [[f32; 3]; 3] = [[2.0, 97.0, 131.0], [1.0, -71.0, 53.0], [0.2, 19.0, -37.0]];

/// The height of the hills: exact at the mesh's vertices, and within 2 cm between them. Levels of
/// every size are cut from the same hills.
#[must_use]
pub fn ground_height(x: f32, z: f32) -> f32 {
    let mut height = 0.0;
    for [amplitude, along_x, along_z] in WAVES {
        height += amplitude * math::sin(TAU * (x / along_x + z / along_z));
    }
    height
}

/// The point this many metres over the ground, straight above or below `place`.
pub(super) fn above_ground(place: Vector, metres: f32) -> Vector {
    place.with_y(ground_height(place.x, place.z) + metres)
}

/// The ground's unit normal, over the metre around `place`.
pub(super) fn normal_at(place: Vector) -> Vector {
    let span = |axis: Vector| {
        above_ground(place + axis * 0.5, 0.0) - above_ground(place - axis * 0.5, 0.0)
    };
    span(Vector::Z).cross(span(Vector::X)).normalize()
}
