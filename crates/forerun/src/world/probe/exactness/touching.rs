//! What the subject touches.

use super::Stage;
use super::rapier::prelude::*;

/// The subject's pairs that have contacts.
pub(super) fn touching<'s>(stage: &'s Stage) -> impl Iterator<Item = &'s ContactPair> {
    let own = stage.body().colliders().iter();
    own.flat_map(|&own| stage.physics.narrow_phase.contact_pairs_with(own))
        .filter(|pair| pair.has_any_active_contact())
}

pub(super) fn colliders_of(pair: &ContactPair) -> [ColliderHandle; 2] {
    [pair.collider1, pair.collider2]
}
