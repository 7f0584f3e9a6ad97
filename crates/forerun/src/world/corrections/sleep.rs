//! Keeping awake what is only slow for now, such as a ball at the top of its run up a slope.
//!
//! Rapier puts an island to sleep once it has been slow for half a second. One that has a steady
//! acceleration has not come to rest, so its clock is held just short of that.

use std::collections::BTreeMap;

use super::Memory;
use super::editor::Editor;
use super::rapier::prelude::*;
use super::scene::Awake;

/// In length units a second squared: that of a ball on a slope of 0.15%.
const LEAST_ACCELERATION: f32 = 0.01;
/// An acceleration that changes by more than this part of itself in a step is jitter.
const STEADY: f32 = 0.25;
/// How many steps before its sleep a body is watched, so that there are two to compare.
const WATCHED_STEPS: f32 = 3.5;

struct Island {
    first: RigidBodyHandle,
    mass: f32,
    momentum_gained: Vector,
}

/// Call this after a step.
pub fn review(awake: &[Awake], editor: &mut Editor, memory: &mut Memory) {
    let IntegrationParameters {
        dt, length_unit, ..
    } = editor.physics.integration_parameters;
    let before = std::mem::take(&mut memory.drowsy);
    for island in drowsy_islands(awake, editor.physics).into_values() {
        let key = island.first.into_raw_parts();
        let acceleration = island.momentum_gained / (island.mass * dt);
        let size = acceleration.length();
        if !(size.is_finite() && size > LEAST_ACCELERATION * length_unit) {
            continue;
        }
        memory.drowsy.insert(key, acceleration);
        if before
            .get(&key)
            .is_some_and(|last| last.distance(acceleration) < STEADY * size)
        {
            editor.body(island.first, |body| {
                let activation = body.activation_mut();
                let held = activation.time_until_sleep - 1.5 * dt;
                activation.time_since_can_sleep = activation.time_since_can_sleep.min(held);
            });
        }
    }
}

/// The islands whose bodies are all about to sleep.
fn drowsy_islands(awake: &[Awake], physics: &PhysicsWorld) -> BTreeMap<usize, Island> {
    let notice = WATCHED_STEPS * physics.integration_parameters.dt;
    let is_drowsy = |body: &RigidBody| {
        let activation = body.activation();
        let seconds = activation.time_since_can_sleep;
        seconds > 0.0 && seconds + notice > activation.time_until_sleep
    };
    let members = awake.iter().filter_map(|awake| {
        let body = physics.bodies.get(awake.body)?;
        (body.body_type() == RigidBodyType::Dynamic && !body.is_sleeping()).then_some((awake, body))
    });
    if !members.clone().any(|(_, body)| is_drowsy(body)) {
        return BTreeMap::new();
    }
    let members = members.filter_map(|(awake, body)| {
        let island = physics
            .islands
            .persistent_island_of(&physics.bodies, awake.body)?;
        Some((island as usize, awake, body))
    });
    let restless = members.clone().filter(|(.., body)| !is_drowsy(body));
    let mut restless: Vec<usize> = restless.map(|(island, ..)| island).collect();
    restless.sort_unstable();
    let mut islands = BTreeMap::new();
    for (island, awake, body) in
        members.filter(|(island, ..)| restless.binary_search(island).is_err())
    {
        let island = islands.entry(island).or_insert(Island {
            first: awake.body,
            mass: 0.0,
            momentum_gained: Vector::ZERO,
        });
        island.mass += body.mass();
        island.momentum_gained += body.mass() * (body.linvel() - awake.velocity.linvel);
    }
    islands
}
