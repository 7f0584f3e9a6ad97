//! A scene in Jolt.

use std::f32::consts::FRAC_PI_2;

use forerun::d2::prelude::Vector as PlaneVector;
use forerun::d3::prelude::{Rotation, Vector};
use forerun_peers::jolt::{from_jolt, to_jolt};
use oxijolt::error::Result;
use oxijolt::{
    BodyId, BodySettings, CompoundChild, MotionQuality, PhysicsWorld, Quat, Shape, WorldSettings,
};

use crate::scene::{Engine, Scene, Target};

/// Of bodies, pairs and contacts. Jolt's tables are fixed in size, and smaller ones are quicker.
const CAPACITY: u32 = 16;

struct Jolt {
    world: PhysicsWorld,
    step_seconds: f32,
    ball: BodyId,
    target: BodyId,
}

pub fn build(scene: &Scene, step_seconds: f32) -> Box<dyn Engine> {
    Box::new(Jolt::new(scene, step_seconds).expect("the scene is within Jolt's limits"))
}

impl Jolt {
    fn new(scene: &Scene, step_seconds: f32) -> Result<Self> {
        let settings = WorldSettings::default()
            .gravity(to_jolt(scene.gravity.extend(0.0)))
            .single_threaded()
            .max_bodies(CAPACITY)
            .max_body_pairs(CAPACITY)
            .max_contact_constraints(CAPACITY);
        let mut world = PhysicsWorld::new(settings)?;
        // Jolt damps bodies by default, and the other engines do not.
        let with_material = |body: BodySettings| {
            body.friction(scene.friction)
                .restitution(scene.restitution)
                .linear_damping(0.0)
                .angular_damping(0.0)
        };
        let sphere = Shape::new_sphere(scene.ball_radius)?;
        let resting_ball = BodySettings::new_dynamic().mass(1.0);
        let (shape, body) = match scene.target {
            Target::Ball => (&sphere, resting_ball.clone()),
            Target::Wall { half_extents } => (
                &Shape::new_box(to_jolt(half_extents.extend(half_extents.y)))?,
                BodySettings::new_static(),
            ),
            Target::Flipper {
                length,
                radius,
                radians,
            } => (
                &blade(length, radius)?,
                BodySettings::new_kinematic().rotation(turned(radians)),
            ),
        };
        let target = world.create_body(shape, &with_material(body))?;
        let body = resting_ball
            .position(to_jolt(scene.ball_position.extend(0.0)))
            .linear_velocity(to_jolt(scene.ball_velocity.extend(0.0)))
            .motion_quality(MotionQuality::LinearCast);
        let ball = world.create_body(&sphere, &with_material(body))?;
        Ok(Self {
            world,
            step_seconds,
            ball,
            target,
        })
    }
}

impl Engine for Jolt {
    fn step(&mut self) {
        let report = self.world.step(self.step_seconds).expect("a valid step");
        assert!(report.is_complete(), "Jolt dropped contacts: {report:?}");
    }

    fn turn_flipper(&mut self, radians: f32) {
        let mut flipper = self.world.body_mut(self.target).expect("it is there");
        flipper
            .move_kinematic(to_jolt(Vector::ZERO), turned(radians), self.step_seconds)
            .expect("the swing is within Jolt's limits");
    }

    fn ball_position(&self) -> PlaneVector {
        let ball = self.world.body(self.ball).expect("it is there");
        from_jolt(ball.position()).truncate()
    }

    fn target_velocity(&self) -> PlaneVector {
        let target = self.world.body(self.target).expect("it is there");
        from_jolt(target.linear_velocity()).truncate()
    }
}

/// Jolt turns a body about its centre of mass, so that is put at the pivot.
fn blade(length: f32, radius: f32) -> Result<Shape> {
    let middle = Vector::X * length / 2.0;
    let capsule = Shape::new_compound(&[CompoundChild {
        shape: &Shape::new_capsule(length / 2.0, radius)?,
        position: to_jolt(middle),
        rotation: turned(FRAC_PI_2),
        user_data: 0,
    }])?;
    Ok(Shape::new_offset_center_of_mass(
        &capsule,
        to_jolt(-middle),
    )?)
}

fn turned(radians: f32) -> Quat {
    Rotation::from_rotation_z(radians).to_array().into()
}
