//! What a corrected step is given.

use std::ops::Range;

use super::rapier::prelude::*;
use super::resistance::{Resistance, Resistances};

/// What a step depends on, besides rapier's state and the memory.
pub struct Context<'a> {
    pub hooks: &'a dyn PhysicsHooks,
    pub resistances: &'a Resistances,
    /// A collider's handle in the live world, where a probe's copy has another.
    pub live: &'a dyn Fn(ColliderHandle) -> ColliderHandle,
    /// The fractions of the tick at which the step begins and ends.
    pub part_of_tick: Range<f32>,
}

impl Context<'_> {
    pub fn resistance_between(&self, pair: [ColliderHandle; 2]) -> Resistance {
        let [first, second] = pair.map(|collider| self.resistances.of((self.live)(collider)));
        Resistance {
            rolling: first.rolling.max(second.rolling),
            spinning: first.spinning.max(second.spinning),
        }
    }
}

pub fn part_of_tick(step: u32, steps_per_tick: u32) -> Range<f32> {
    let [start, end] = [step, step + 1].map(|step| step as f32 / steps_per_tick as f32);
    start..end
}
