//! The boxes that lie about.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::math;

use super::Role;
use super::layout::PLOT_SIDE;
use super::terrain::{above_ground, normal_at};

/// The most that a box is off the middle of its plot, in metres along x and z.
const SCATTER: f32 = 1.1;
/// In kg/m³: a crate.
const DENSITY: f32 = 60.0;
/// Each is laid flat on its slope, and so has only millimetres to settle.
const SETTLING_TICKS: u32 = 8;
/// In m/s. At rapier's 0.05, some boxes that are disturbed jitter on the mesh for ever.
const SLEEPING_SPEED: f32 = 0.25;

/// Lays a box on each plot, lets it settle and puts it to sleep. The next step takes that in.
pub(super) fn insert(world: &mut World, plots: &[Vector]) -> Result<(), WorldError> {
    let props: Vec<RigidBodyHandle> = plots
        .iter()
        .map(|&corner| insert_one(world, corner))
        .collect::<Result<_, _>>()?;
    for _ in 0..SETTLING_TICKS {
        world.step();
    }
    for prop in props {
        world[prop].sleep();
    }
    Ok(())
}

fn insert_one(world: &mut World, corner: Vector) -> Result<RigidBodyHandle, WorldError> {
    let rng = world.rng_mut();
    let [x, z] = [(); 2].map(|()| PLOT_SIDE / 2.0 + rng.range(-SCATTER..SCATTER));
    let ground = above_ground(corner + Vector::new(x, 0.0, z), 0.0);
    let half_side = rng.range(0.35..0.55);
    let half_turn = rng.range(0.0..TAU) / 2.0;
    let turn = Rotation::from_xyzw(0.0, math::sin(half_turn), 0.0, math::cos(half_turn));
    let up = normal_at(ground);
    let tilt = Rotation::from_rotation_arc(Vector::Y, up);
    let mut body = RigidBodyBuilder::dynamic()
        .pose(Pose::from_parts(ground + up * half_side, tilt * turn))
        .user_data(Role::Prop.tag())
        .build();
    body.activation_mut().normalized_linear_threshold = SLEEPING_SPEED;
    let shape = ColliderBuilder::cuboid(half_side, half_side, half_side);
    Ok(world.insert(body, shape.density(DENSITY).friction(0.8))?.0)
}
