//! A 2D level on Box2D's C API.

use std::ptr::null_mut;

use boxdd_sys::ffi::*;
use forerun::d2::prelude::*;

const _: &str = env!(
    "CFLAGS",
    "run cargo in benches/peers, whose .cargo/config.toml turns off Box2D's assertions"
);

/// Box2D's advised count, and the same as rapier's solver iterations.
pub const SUBSTEPS: i32 = 4;
const MAX_SETTLING_TICKS: u32 = 600;

/// A level with a ball to shoot, and a snapshot of it from before the shot.
///
/// Every id in it is of its own world, which lives as long as it does and never loses a body.
pub struct Box2d {
    world: b2WorldId,
    tick_seconds: f32,
    ball: b2BodyId,
    boxes: Vec<b2BodyId>,
    snapshot: Vec<u8>,
}

impl Box2d {
    /// Copies the bodies, shapes and materials of `source`, and lets the boxes fall asleep.
    ///
    /// Call it on one thread at a time: Box2D's list of worlds has no lock.
    pub fn copy_of(source: &World, ball: RigidBodyHandle) -> Self {
        // SAFETY: the definition begins as Box2D's default.
        let world = unsafe {
            b2CreateWorld(&b2WorldDef {
                gravity: to_box2d(source.gravity),
                ..b2DefaultWorldDef()
            })
        };
        let mut boxes = Vec::new();
        for (handle, body) in source.rigid_bodies() {
            if body.is_dynamic() {
                boxes.push(insert(world, source, body, b2BodyType_b2_dynamicBody));
            } else if handle != ball {
                insert(world, source, body, b2BodyType_b2_staticBody);
            }
        }
        let mut level = Self {
            world,
            tick_seconds: source.tick_seconds(),
            ball: b2BodyId {
                index1: 0,
                world0: 0,
                generation: 0,
            },
            boxes,
            snapshot: Vec::new(),
        };
        let is_settled = (0..MAX_SETTLING_TICKS).any(|_| {
            level.step();
            level.awake_bodies() == 0
        });
        assert!(is_settled, "the boxes do not fall asleep in Box2D");
        level.ball = insert(world, source, &source[ball], b2BodyType_b2_dynamicBody);
        // SAFETY: the first call only measures, and the second gets a buffer of that size.
        unsafe {
            let size = b2World_Snapshot(world, null_mut(), 0);
            level.snapshot.resize(size as usize, 0);
            b2World_Snapshot(world, level.snapshot.as_mut_ptr(), size);
        }
        level
    }

    /// Goes back to the snapshot, and gives the ball this velocity.
    pub fn restore_and_fire(&mut self, velocity: Vector) {
        let (image, size) = (self.snapshot.as_ptr(), self.snapshot.len() as i32);
        // SAFETY: the image is this world's own, and ids outlast a restore in place.
        unsafe {
            assert!(b2World_Restore(self.world, image, size));
            b2Body_SetLinearVelocity(self.ball, to_box2d(velocity));
        }
    }

    pub fn step(&mut self) {
        // SAFETY: the world is alive.
        unsafe { b2World_Step(self.world, self.tick_seconds, SUBSTEPS) }
    }

    pub fn awake_bodies(&self) -> usize {
        // SAFETY: the world is alive.
        unsafe { b2World_GetAwakeBodyCount(self.world) as usize }
    }

    pub fn ball_position(&self) -> Vector {
        position_of(self.ball)
    }

    /// The dynamic bodies but the ball, in the order of the source's handles.
    pub fn box_positions(&self) -> impl Iterator<Item = Vector> {
        self.boxes.iter().copied().map(position_of)
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the world's id.
        unsafe { b2DestroyWorld(self.world) }
    }
}

fn position_of(body: b2BodyId) -> Vector {
    // SAFETY: only a living `Box2d` calls this, with one of its own bodies.
    let b2Vec2 { x, y } = unsafe { b2Body_GetPosition(body) };
    Vector::new(x, y)
}

/// The engines mix two materials by different rules, which agree on the materials of these levels.
fn insert(world: b2WorldId, source: &World, body: &RigidBody, kind: b2BodyType) -> b2BodyId {
    let collider = &source[body.colliders()[0]];
    // SAFETY: the world is alive, and each definition begins as Box2D's default.
    unsafe {
        let definition = b2BodyDef {
            type_: kind,
            position: to_box2d(body.translation()),
            rotation: b2Rot {
                c: body.rotation().cos(),
                s: body.rotation().sin(),
            },
            isBullet: body.is_ccd_enabled(),
            ..b2DefaultBodyDef()
        };
        let id = b2CreateBody(world, &definition);
        let mut shape = b2DefaultShapeDef();
        shape.density = collider.density();
        shape.material.friction = collider.friction();
        shape.material.restitution = collider.restitution();
        if let Some(ball) = collider.shape().as_ball() {
            let (center, radius) = (to_box2d(Vector::ZERO), ball.radius);
            b2CreateCircleShape(id, &shape, &b2Circle { center, radius });
        } else {
            let cuboid = collider.shape().as_cuboid();
            let half = cuboid.expect("a level is balls and boxes").half_extents;
            b2CreatePolygonShape(id, &shape, &b2MakeBox(half.x, half.y));
        }
        id
    }
}

pub fn to_box2d(Vector { x, y }: Vector) -> b2Vec2 {
    b2Vec2 { x, y }
}
