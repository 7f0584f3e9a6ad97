//! Rapier's bodies and shapes as Jolt's.

use forerun::d3::prelude::{Collider, RigidBody};
use forerun_scenes::GridMesh;
use oxijolt::error::Result;
use oxijolt::{Activation, AllowedDofs, BodySettings, MotionQuality, Shape, Vec3};

use super::to_jolt;

pub fn mesh(terrain: &GridMesh) -> Result<Shape> {
    let vertices: Vec<Vec3> = terrain.vertices.iter().copied().map(to_jolt).collect();
    let (shape, dropped) = Shape::new_mesh(&vertices, &terrain.triangles)?;
    assert!(dropped.is_empty(), "Jolt left out some triangles");
    Ok(shape)
}

pub fn convex_shape(collider: &Collider) -> Result<Shape> {
    let shape = collider.shape();
    Ok(if let Some(ball) = shape.as_ball() {
        Shape::new_sphere(ball.radius)?
    } else if let Some(capsule) = shape.as_capsule() {
        Shape::new_capsule(capsule.half_height(), capsule.radius)?
    } else {
        let cuboid = shape.as_cuboid().expect("the level has no other shape");
        Shape::new_box(to_jolt(cuboid.half_extents))?
    })
}

/// A body that is as `body` is now, and slides and bounces on `ground` as it does.
pub fn settings(body: &RigidBody, collider: &Collider, ground: &Collider) -> BodySettings {
    let settings = if body.is_dynamic() {
        BodySettings::new_dynamic().mass(collider.mass())
    } else if body.is_kinematic() {
        BodySettings::new_kinematic()
    } else {
        BodySettings::new_static()
    };
    // Rapier averages two materials. Jolt takes their frictions' geometric mean and the greater restitution.
    let friction = collider.friction().midpoint(ground.friction());
    let mut settings = settings
        .friction(friction * friction / ground.friction())
        .restitution(collider.restitution().midpoint(ground.restitution()))
        .position(to_jolt(body.translation()))
        .rotation(body.rotation().normalize().to_array().into())
        .linear_velocity(to_jolt(body.linvel()))
        .linear_damping(body.linear_damping())
        .angular_damping(body.angular_damping());
    if body.is_sleeping() {
        settings = settings.activation(Activation::DontActivate);
    }
    if body.is_ccd_enabled() {
        settings = settings.motion_quality(MotionQuality::LinearCast);
    }
    if body.is_rotation_locked() == [true; 3] {
        settings = settings.allowed_dofs(
            AllowedDofs::TRANSLATION_X | AllowedDofs::TRANSLATION_Y | AllowedDofs::TRANSLATION_Z,
        );
    }
    settings
}
