//! Edited colliders.

use super::rapier::prelude::*;
use super::{Change, Event, State, validate};

impl State {
    pub(super) fn guard_colliders(&mut self) {
        let mut colliders: Vec<ColliderHandle> = self.edits.colliders().collect();
        // Grids go last, so that a new ball is disabled rather than the ground that it clashes with.
        colliders.sort_by_key(|&handle| self.voxels.has(handle));
        for collider in colliders {
            self.guard_collider(collider);
        }
    }

    fn guard_collider(&mut self, handle: ColliderHandle) {
        let Some(collider) = self.collider(handle) else {
            return;
        };
        if validate::edited_collider(collider)
            .and_then(|()| self.check_ball_with_voxels(collider))
            .is_ok()
        {
            self.record(Change::CheckedCollider(handle));
            self.renew_outgrown_pairs(handle);
            self.disable_with_parent(handle);
        } else {
            if collider.is_enabled() {
                self.events.push(Event::ColliderDisabled(handle));
            }
            self[handle].set_enabled(false);
        }
    }
}
