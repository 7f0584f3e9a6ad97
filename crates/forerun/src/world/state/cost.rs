//! What a clone costs against a tick, judged from counts, which a browser has as well.
//!
//! The times are rough, and only their ratio matters. Nothing but speed depends on it.

use super::State;
use super::rapier::prelude::*;

/// To clone and drop a body or a collider, and one manifold of a contact pair.
const ITEM_NANOSECONDS: u64 = 100;
const MANIFOLD_NANOSECONDS: u64 = 400;
/// A tick in which nothing moves, with an allowance for the game's rules. It keeps every small
/// world's clone under a few ticks.
const TICK_NANOSECONDS: u64 = 50_000;
/// One step of an awake body on a mesh. On simpler ground it is a few times less.
const AWAKE_BODY_NANOSECONDS: u64 = 5_000;
/// A pair has one manifold, or on a mesh one for each triangle nearby. This many pairs are asked.
const SAMPLED_PAIRS: usize = 16;

impl State {
    pub fn clone_cost_in_ticks(&self) -> usize {
        let physics = self.physics();
        let items = (physics.bodies.len() + physics.colliders.len()) as u64;
        let clone = items * ITEM_NANOSECONDS + manifolds(physics) * MANIFOLD_NANOSECONDS;
        let body_steps =
            physics.islands.num_active_bodies() as u64 * u64::from(self.steps_per_tick);
        (clone / (TICK_NANOSECONDS + body_steps * AWAKE_BODY_NANOSECONDS)) as usize
    }
}

/// About how many there are.
fn manifolds(physics: &PhysicsWorld) -> u64 {
    let pairs = physics.narrow_phase.contact_graph().raw_graph().raw_edges();
    let stride = pairs.len() / SAMPLED_PAIRS + 1;
    let sampled = pairs.iter().step_by(stride);
    sampled
        .map(|pair| (pair.weight.manifolds().len() * stride) as u64)
        .sum()
}
