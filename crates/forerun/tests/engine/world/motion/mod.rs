//! What happens in a default world is right.

mod bounces;
mod cuts;
mod events;
mod filters;
mod rolling;
mod seams;
mod settling;
mod speed;

use super::*;

const POOL_RADIUS: f32 = 0.028_575;
const GOLF_RADIUS: f32 = 0.0215;
const GRAVITY: f32 = 9.81;
/// A ball's inertia over its mass and its radius squared. In 2D it is a disc.
const ROUNDNESS: f32 = if DIM == 2 { 0.5 } else { 0.4 };

fn weightless() -> World {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    world
}

/// A ball that bounces fully, with no friction.
fn elastic(radius: f32) -> ColliderBuilder {
    bouncy(ColliderBuilder::ball(radius))
}

fn bouncy(collider: ColliderBuilder) -> ColliderBuilder {
    collider.restitution(1.0).friction(0.0)
}

fn shoot(
    world: &mut World,
    from: Vector,
    linvel: Vector,
    ball: ColliderBuilder,
) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic().translation(from).linvel(linvel);
    world.insert(body, ball).unwrap().0
}

/// A wall whose face is at `x`, and looks back along that axis.
fn add_wall(
    world: &mut World,
    x: f32,
    finish: impl Fn(ColliderBuilder) -> ColliderBuilder,
) -> ColliderHandle {
    let wall = finish(slab(0.5, 30.0)).translation(at(x + 0.5, 0.0));
    world.insert_collider(wall, None).unwrap()
}

/// Plays `ticks` ticks, and returns their events.
fn events_in(world: &mut World, ticks: u32) -> Vec<Event> {
    let tick = |_| {
        world.step();
        world.events().to_vec()
    };
    (0..ticks).flat_map(tick).collect()
}

fn count_hits(events: &[Event], body: RigidBodyHandle) -> usize {
    events.iter().filter(|event| event.is_hit(body)).count()
}

#[track_caller]
fn assert_near(got: f32, expected: f32, within: f32) {
    assert!(
        (got - expected).abs() <= within,
        "{got} is not within {within} of {expected}"
    );
}
