//! What the game has touched since the last step.
//!
//! Rapier keeps such lists too, but privately. With them, checks and trajectories cost in
//! proportion to the edits rather than to the level.

use std::collections::BTreeSet;

use super::Key;
use super::rapier::prelude::*;

#[derive(Clone, Default)]
pub struct Edits {
    pub(super) bodies: BTreeSet<Key>,
    pub(super) colliders: BTreeSet<Key>,
    /// Rapier was given the whole set of bodies to change.
    pub any_body: bool,
    /// The bodies that were edited for the last tick. Only trajectories need them.
    pub last_tick: Vec<RigidBodyHandle>,
}

impl Edits {
    pub(super) fn note_body(&mut self, body: RigidBodyHandle) {
        self.bodies.insert(body.into_raw_parts());
    }

    pub(super) fn note_collider(&mut self, collider: ColliderHandle) {
        self.colliders.insert(collider.into_raw_parts());
    }

    /// Removed bodies included.
    pub fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.bodies
            .iter()
            .map(|&(index, generation)| RigidBodyHandle::from_raw_parts(index, generation))
    }

    /// Those that were edited in place, even if since removed. New ones were checked on insertion.
    pub fn colliders(&self) -> impl Iterator<Item = ColliderHandle> {
        self.colliders
            .iter()
            .map(|&(index, generation)| ColliderHandle::from_raw_parts(index, generation))
    }

    /// Called as rapier is about to take the edits in.
    pub(super) fn consume(&mut self) {
        let mut last_tick = std::mem::take(&mut self.last_tick);
        last_tick.extend(self.bodies());
        *self = Self {
            last_tick,
            ..Self::default()
        };
    }
}
