//! The meshes and other large shapes that have been validated, so that placing one again is cheap.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::rapier::prelude::*;

/// For a shape's address, a collider that was inserted with it and has not been edited since. That
/// collider keeps the shape alive and shared, so nobody can change it or reuse the address.
#[derive(Clone, Default)]
pub(super) struct KnownShapes(BTreeMap<usize, ColliderHandle>);

impl KnownShapes {
    pub(super) fn has_shape_of(&self, collider: &Collider, colliders: &ColliderSet) -> bool {
        let address = address_of_shape(collider);
        let witness = self
            .0
            .get(&address)
            .and_then(|&handle| colliders.get(handle));
        witness.is_some_and(|witness| address_of_shape(witness) == address)
    }

    pub(super) fn note(&mut self, handle: ColliderHandle, collider: &Collider) {
        // A convex shape is small, and quick to validate.
        if !collider.shape().is_convex() {
            self.0.entry(address_of_shape(collider)).or_insert(handle);
        }
    }

    /// Call this before a collider is edited or removed.
    pub(super) fn forget(&mut self, handle: ColliderHandle, collider: &Collider) {
        let address = address_of_shape(collider);
        if self.0.get(&address) == Some(&handle) {
            self.0.remove(&address);
        }
    }
}

fn address_of_shape(collider: &Collider) -> usize {
    Arc::as_ptr(&collider.shared_shape().0).addr()
}
