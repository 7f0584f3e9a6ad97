//! Soft bodies, with the settings for which rapier calls `sin`, `acos`, `atan2`, `exp` and `powf`.

use super::*;

/// The hash of every particle's path, as a ball and a block of clay hit the floor.
pub(crate) fn soft_bodies() -> Outcome<u64> {
    let mut world = empty_world(Kind::Plain, 0);
    add_floor(&mut world)?;
    let ball = soft_ball(point(0.0, 0.55, 0.0), 0.5).shape_matching(true);
    let mut clay =
        soft_block(point(2.0, 0.55, 0.0), 0.5).cell_model(SoftBodyCellModel::Corotational);
    clay.material.young_modulus = 2000.0;
    clay.material.plastic_yield = 0.01;
    clay.material.plastic_creep = 5.0;
    clay.material.deformation_damping = 3.0;
    for builder in [ball, clay] {
        let handle = world.insert_soft_body(builder)?;
        let body = world.soft_body_mut(handle).ok_or("it was not inserted")?;
        body.set_particle_velocity(0, point(6.0, -9.0, 3.0));
    }
    let mut places = Vec::new();
    for _ in 0..30 {
        world.step();
        for (_, body) in world.soft_bodies() {
            places.extend(body.particle_positions());
        }
    }
    Ok(checksum(&places)?)
}
