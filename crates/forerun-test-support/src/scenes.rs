//! Small worlds and comparisons, written once for both dimensions.
//!
//! The parent module supplies the dimension's prelude, `slab` and `hinge`.

use forerun::{checksum, first_difference, level_fingerprint};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::*;

/// A point in the plane that both dimensions have.
pub fn at(x: f32, y: f32) -> Vector {
    Vector::X * x + Vector::Y * y
}

pub fn dynamic_at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().translation(at(x, y))
}

pub fn fixed_at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::fixed().translation(at(x, y))
}

/// A world with a floor whose top is at y = 0.
pub fn floor() -> World {
    let mut world = World::new();
    world.insert(fixed_at(0.0, -0.5), slab(50.0, 0.5)).unwrap();
    world
}

/// The same world, moving as rapier alone would.
pub fn uncorrected(mut world: World) -> World {
    world.set_plain_rapier(true);
    world
}

pub fn add_ball(world: &mut World, x: f32, y: f32) -> RigidBodyHandle {
    world
        .insert(dynamic_at(x, y), ColliderBuilder::ball(0.5))
        .unwrap()
        .0
}

pub fn add_box(world: &mut World, x: f32, y: f32) -> RigidBodyHandle {
    world.insert(dynamic_at(x, y), slab(0.5, 0.5)).unwrap().0
}

pub fn step(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| world.step());
}

/// A copy made by way of bytes.
pub fn reloaded<S: Serialize + DeserializeOwned>(state: &S) -> S {
    forerun::load(&forerun::save(state).unwrap()).unwrap()
}

/// Panics with the tick, body and field that differ first, unless the states agree bit for bit.
#[track_caller]
pub fn assert_same<S: Serialize>(left: &S, right: &S) {
    // Unlike a checksum, it leaves out no shape or setting, and it is much cheaper than the search.
    if level_fingerprint(left).unwrap() != level_fingerprint(right).unwrap() {
        let difference = first_difference(left, right).unwrap();
        panic!("{}", difference.expect("the fingerprints differ"));
    }
}

/// Plays both games with the default input, and compares them after each tick.
#[track_caller]
pub fn assert_continue_equally<S>(mut left: S, mut right: S, ticks: u32)
where
    S: Physical<World = World, Input: Default> + Serialize,
{
    for _ in 0..ticks {
        left.advance(&Default::default());
        right.advance(&Default::default());
        assert_same(left.world(), right.world());
        assert_same(&left, &right);
    }
}

/// Plays `live` with the default input, and checks every sample and event of `future` against it.
#[track_caller]
pub fn assert_comes_true<S>(future: &forerun::Prediction<S>, live: &mut S)
where
    S: Physical<World = World, Input: Default> + Serialize,
{
    let mut events = Vec::new();
    for tick in future.start_tick()..=future.end_tick() {
        if tick > future.start_tick() {
            live.advance(&Default::default());
            events.extend(live.world().events().iter().map(|&event| (tick, event)));
        }
        for trajectory in future.trajectories() {
            if let Some(sample) = trajectory.at_tick(tick) {
                let body = &live.world()[trajectory.body()];
                assert_eq!(
                    checksum(&(sample.pose, sample.linvel, sample.angvel)).unwrap(),
                    checksum(&(body.position(), body.linvel(), body.angvel())).unwrap(),
                    "tick {tick}: predicted {sample:?}, but got {:?} {:?}",
                    body.position(),
                    body.vels(),
                );
            }
        }
    }
    let predicted: Vec<_> = future
        .events()
        .iter()
        .map(|timed| (timed.tick, timed.event))
        .collect();
    assert_eq!(predicted, events);
    assert_same(future.end().world(), live.world());
    assert_same(future.end(), live);
}
