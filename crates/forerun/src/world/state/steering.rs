//! The dynamic bodies that the game edits on every tick. Only probes read it, but it is saved, so
//! that a loaded game's probes claim what the original's do.

use std::collections::BTreeMap;

use super::Key;
use super::rapier::prelude::*;

/// Fewer may be just an insertion and a launch.
const LEAST_TICKS: u8 = 3;

/// On how many ticks in a row each was edited, up to [`LEAST_TICKS`].
#[derive(Clone, Default)]
pub struct Steering(pub(super) BTreeMap<Key, u8>);

impl Steering {
    pub fn has(&self, body: RigidBodyHandle) -> bool {
        self.0.get(&body.into_raw_parts()) == Some(&LEAST_TICKS)
    }

    /// Call this as a tick begins.
    pub(super) fn note_tick(
        &mut self,
        edited: impl Iterator<Item = RigidBodyHandle>,
        physics: &PhysicsWorld,
    ) {
        let dynamic =
            edited.filter(|&body| physics.bodies.get(body).is_some_and(RigidBody::is_dynamic));
        let counted = dynamic.map(RigidBodyHandle::into_raw_parts).map(|key| {
            let before = self.0.get(&key).copied().unwrap_or(0);
            (key, before.min(LEAST_TICKS - 1) + 1)
        });
        self.0 = counted.collect();
    }
}
