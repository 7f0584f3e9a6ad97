//! What the game has touched since the last step.
//!
//! Rapier keeps such lists too, but privately. With them, checks and trajectories cost in
//! proportion to the edits rather than to the level.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Key;
use super::corrections::mass::KnownMass;
use super::corrections::moves::Moves;
use super::mirror::encode;
use super::rapier::prelude::*;

#[derive(Clone, Default)]
pub struct Edits {
    pub(super) bodies: BTreeSet<Key>,
    pub(super) colliders: BTreeSet<Key>,
    /// The shapes that those had at the last step, if they were convex and no change has been seen.
    pub(super) shapes: BTreeMap<Key, SharedShape>,
    pub(super) moves: Moves,
    /// That of the last body whose mass was summed, until a collider changes.
    pub(super) known_mass: Option<KnownMass>,
    /// Rapier was given the whole set of bodies to change.
    pub any_body: bool,
    /// Anything at all has changed.
    pub are_pending: bool,
    /// The bodies that were edited for the last tick. Only trajectories need them.
    pub last_tick: Vec<RigidBodyHandle>,
}

impl Edits {
    pub(super) fn note_body(&mut self, body: RigidBodyHandle) {
        self.bodies.insert(body.into_raw_parts());
    }

    pub(super) fn note_parent(&mut self, collider: &Collider) {
        if let Some(parent) = collider.parent() {
            self.note_body(parent);
        }
    }

    pub(super) fn note_proxies(&mut self, soft_body: Option<&SoftBody>) {
        for (_, cluster) in soft_body.into_iter().flat_map(SoftBody::live_clusters) {
            self.note_body(cluster.proxy());
        }
    }

    /// Call this before the edit.
    pub(super) fn note_collider(&mut self, handle: ColliderHandle, collider: &Collider) {
        let key = handle.into_raw_parts();
        // Holding on to a mesh or a grid would make `shape_mut` copy it.
        if self.colliders.insert(key) && collider.shape().is_convex() {
            self.shapes.insert(key, collider.shared_shape().clone());
        } else if !self.keeps_shape(handle, collider) {
            self.shapes.remove(&key);
        }
    }

    /// Whether an edited collider is known to have the shape that it had at the last step.
    pub(super) fn keeps_shape(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        let new = collider.shared_shape();
        let is_equal = |old| encode(old).is_some_and(|old| Some(old) == encode(new));
        let old = self.shapes.get(&handle.into_raw_parts());
        old.is_some_and(|old| Arc::ptr_eq(&old.0, &new.0) || (new.is_convex() && is_equal(old)))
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

    /// Whether the next step may find `body` lighter than it is now, or give it its first mass.
    pub(super) fn may_change_mass(&self, handle: RigidBodyHandle, body: &RigidBody) -> bool {
        let mut colliders = body.colliders().iter();
        self.bodies.contains(&handle.into_raw_parts())
            || colliders.any(|collider| self.colliders.contains(&collider.into_raw_parts()))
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
