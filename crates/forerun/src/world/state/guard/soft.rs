//! Soft bodies that were edited or disabled.

use super::mirror::soft::mark_attachments;
use super::rapier::prelude::*;
use super::{Change, Event, State, validate};

impl State {
    pub(super) fn guard_soft_bodies(&mut self) {
        let edits = &self.edits;
        // A piece that was cut off an edited body has its settings, and is in no list.
        let is_suspect = |soft: &SoftBody| {
            let mut colliders = soft.meshes().map(|mesh| mesh.collider().into_raw_parts());
            edits.any_body
                || edits.bodies.contains(&soft.root_body().into_raw_parts())
                || colliders.any(|collider| edits.colliders.contains(&collider))
        };
        let unsound: Vec<SoftBodyHandle> = self
            .physics
            .soft_bodies
            .iter()
            .filter(|(_, soft)| soft.is_enabled() && is_suspect(soft))
            .filter(|(_, soft)| validate::soft_body(soft, &self.physics.colliders).is_err())
            .map(|(handle, _)| handle)
            .collect();
        for handle in unsound {
            self.record(Change::SoftBody(handle));
            self.physics.soft_bodies[handle].set_enabled(false);
            self.events.push(Event::SoftBodyDisabled(handle));
        }
        self.renew_ties_of_disabled_soft_bodies();
    }

    /// When a soft body is disabled or enabled, rapier leaves its ties to other bodies and between
    /// its clusters in their old island. It sorts them anew if an attachment has changed.
    fn renew_ties_of_disabled_soft_bodies(&mut self) {
        let physics = &mut *self.physics;
        for (_, soft) in physics.soft_bodies.iter_mut() {
            let attachments = soft.particle_attachments();
            let has_ties = !attachments.is_empty() || soft.num_live_clusters() > 1;
            let was_enabled = physics
                .bodies
                .get(soft.root_body())
                .is_some_and(RigidBody::is_enabled);
            if has_ties && !(was_enabled && stays_enabled(soft)) {
                mark_attachments(soft);
            }
        }
    }
}

/// Whether the next step will find it enabled, and leave it so.
pub(super) fn stays_enabled(soft: &SoftBody) -> bool {
    soft.is_enabled() && validate::has_finite_particles(soft)
}
