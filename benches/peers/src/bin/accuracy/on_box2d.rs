//! A scene in Box2D.

use boxdd_sys::ffi::*;
use forerun::d2::prelude::Vector;
use forerun_peers::box2d::{SUBSTEPS, to_box2d};

use crate::scene::{Engine, Scene, Target};

const ORIGIN: b2Vec2 = b2Vec2 { x: 0.0, y: 0.0 };

/// Both bodies are of its own world, which lives as long as it does.
struct Box2d {
    world: b2WorldId,
    step_seconds: f32,
    ball: b2BodyId,
    target: b2BodyId,
}

pub fn build(scene: &Scene, step_seconds: f32) -> Box<dyn Engine> {
    let circle = b2Circle {
        center: ORIGIN,
        radius: scene.ball_radius,
    };
    // SAFETY: the program has one thread, each definition begins as Box2D's default, and each id is
    // of the new world.
    unsafe {
        let world = b2CreateWorld(&b2WorldDef {
            gravity: to_box2d(scene.gravity),
            restitutionThreshold: 0.0,
            ..b2DefaultWorldDef()
        });
        // A recycled contact keeps the normal of an earlier step.
        b2World_SetContactRecycleDistance(world, 0.0);
        let mut shape = b2DefaultShapeDef();
        shape.material.friction = scene.friction;
        shape.material.restitution = scene.restitution;

        // The target is no bullet, as Box2D does not sweep one bullet against another.
        let mut body = b2DefaultBodyDef();
        (body.type_, body.rotation) = match scene.target {
            Target::Ball => (b2BodyType_b2_dynamicBody, turned(0.0)),
            Target::Wall { .. } => (b2BodyType_b2_staticBody, turned(0.0)),
            Target::Flipper { radians, .. } => (b2BodyType_b2_kinematicBody, turned(radians)),
        };
        let target = b2CreateBody(world, &body);
        match scene.target {
            Target::Ball => b2CreateCircleShape(target, &shape, &circle),
            Target::Wall { half_extents } => {
                b2CreatePolygonShape(target, &shape, &b2MakeBox(half_extents.x, half_extents.y))
            }
            Target::Flipper { length, radius, .. } => {
                let blade = b2Capsule {
                    center1: ORIGIN,
                    center2: to_box2d(Vector::X * length),
                    radius,
                };
                b2CreateCapsuleShape(target, &shape, &blade)
            }
        };

        let body = b2BodyDef {
            type_: b2BodyType_b2_dynamicBody,
            position: to_box2d(scene.ball_position),
            linearVelocity: to_box2d(scene.ball_velocity),
            isBullet: true,
            ..b2DefaultBodyDef()
        };
        let ball = b2CreateBody(world, &body);
        b2CreateCircleShape(ball, &shape, &circle);
        Box::new(Box2d {
            world,
            step_seconds,
            ball,
            target,
        })
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, self.step_seconds, SUBSTEPS) }
    }

    fn turn_flipper(&mut self, radians: f32) {
        let pose = b2Transform {
            p: ORIGIN,
            q: turned(radians),
        };
        // SAFETY: the body is alive.
        unsafe { b2Body_SetTargetTransform(self.target, pose, self.step_seconds, true) }
    }

    fn ball_position(&self) -> Vector {
        // SAFETY: the body is alive.
        from_box2d(unsafe { b2Body_GetPosition(self.ball) })
    }

    fn target_velocity(&self) -> Vector {
        // SAFETY: the body is alive.
        from_box2d(unsafe { b2Body_GetLinearVelocity(self.target) })
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world's id.
        unsafe { b2DestroyWorld(self.world) }
    }
}

fn turned(radians: f32) -> b2Rot {
    let (s, c) = radians.sin_cos();
    b2Rot { c, s }
}

fn from_box2d(b2Vec2 { x, y }: b2Vec2) -> Vector {
    Vector::new(x, y)
}
