//! What save format 2 adds to [format 1](super::format_1): a list of the shapes that colliders
//! share, each of which the world then has a stand-in for. `FORMATS.md` describes it.
//!
//! **These types are a file format.**

use std::collections::HashMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::mirror::{self, Colliders};
use super::rapier::prelude::*;

const MIRROR_FITS: &str = "rapier's version is pinned, and so are its fields";

#[derive(Serialize, Deserialize)]
pub(super) struct SavedShape {
    shape: SharedShape,
    /// Each with the edits that rapier has yet to see, which taking its shape away adds to.
    colliders: Vec<(ColliderHandle, ColliderChanges)>,
}

/// The shapes that several colliders have, in the order of the first of each.
pub(super) fn shared_shapes(colliders: &ColliderSet) -> Vec<SavedShape> {
    let address = |collider: &Collider| Arc::as_ptr(&collider.shared_shape().0).addr();
    let mut users: HashMap<usize, Vec<ColliderHandle>> = HashMap::new();
    // A fork's colliders hold the shapes too, so a count over 1 proves nothing.
    let candidates = colliders
        .iter()
        .filter(|(_, collider)| Arc::strong_count(&collider.shared_shape().0) > 1)
        .collect::<Vec<_>>();
    for &(handle, collider) in &candidates {
        users.entry(address(collider)).or_default().push(handle);
    }
    let with_changes = |handle| (handle, mirror::fields::collider_changes(&colliders[handle]));
    let shared = |(_, collider): (_, &Collider)| {
        let handles = users.remove(&address(collider))?;
        (handles.len() > 1).then(|| SavedShape {
            shape: collider.shared_shape().clone(),
            colliders: handles.into_iter().map(with_changes).collect(),
        })
    };
    candidates.into_iter().filter_map(shared).collect()
}

pub(super) fn without(shapes: &[SavedShape], colliders: &ColliderSet) -> ColliderSet {
    let stand_in = SharedShape::ball(1.0);
    let mut edited = colliders.clone();
    for &(handle, _) in shapes.iter().flat_map(|saved| &saved.colliders) {
        edited[handle].set_shape(stand_in.clone());
    }
    // With the original's list of modified colliders, which those edits have added to.
    let slots = Colliders::of(colliders).expect(MIRROR_FITS);
    slots.with_each(&edited, |_| {}).expect(MIRROR_FITS)
}

pub(super) fn restore(shapes: &[SavedShape], colliders: &mut ColliderSet) -> Option<()> {
    let slots = Colliders::of(colliders)?;
    for saved in shapes {
        for &(handle, changes) in &saved.colliders {
            let collider = colliders.get_mut(handle)?;
            *collider = mirror::reshaped(collider, &saved.shape, changes)?;
        }
    }
    *colliders = slots.with_each(colliders, |_| {})?;
    Some(())
}
