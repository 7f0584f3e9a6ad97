//! What the game has touched since the last step.
//!
//! Rapier keeps such lists too, but privately. With them, checks and trajectories cost in
//! proportion to the edits rather than to the level.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;

/// A handle's index and generation. Unlike a handle, it can be ordered.
pub(super) type Key = (u32, u32);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Edits {
    bodies: BTreeSet<Key>,
    colliders: BTreeSet<Key>,
    /// Rapier was given the whole set of bodies to change.
    pub(super) any_body: bool,
    /// The bodies that were edited for the last tick. Only trajectories need them.
    #[serde(skip)]
    pub(super) last_tick: Vec<RigidBodyHandle>,
}

impl Edits {
    pub(super) fn note_body(&mut self, body: RigidBodyHandle) {
        self.bodies.insert(body.into_raw_parts());
    }

    pub(super) fn note_collider(&mut self, collider: ColliderHandle) {
        self.colliders.insert(collider.into_raw_parts());
    }

    /// Removed bodies included.
    pub(super) fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.bodies
            .iter()
            .map(|&(index, generation)| RigidBodyHandle::from_raw_parts(index, generation))
    }

    /// Removed colliders included.
    pub(super) fn colliders(&self) -> impl Iterator<Item = ColliderHandle> {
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
