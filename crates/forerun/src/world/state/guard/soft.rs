//! Soft bodies that were edited or disabled.

use super::mirror::soft::mark_attachments;
use super::mirror::{Islands, fields, recode};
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
    }

    /// A proxy follows its soft body, and is not the game's to disable or enable.
    pub(super) fn guard_proxy(&mut self, handle: RigidBodyHandle) {
        let soft = self.body(handle).and_then(RigidBody::soft_body);
        let Some(soft) = soft.and_then(|soft| self.physics.soft_bodies.get(soft)) else {
            return;
        };
        let (proxy, is_enabled) = (&self[handle], stays_enabled(soft));
        if proxy.is_enabled() != is_enabled
            && (is_enabled || soft.root_body() == handle)
            && fields::changes_of(proxy).contains(RigidBodyChanges::ENABLED_OR_DISABLED)
        {
            self[handle].set_enabled(is_enabled);
            self.events.push(Event::LinkEditUndone(handle));
        }
    }

    /// When a soft body is disabled or enabled, rapier leaves its ties to other bodies and between
    /// its clusters in their old island. It sorts them anew if an attachment has changed.
    /// Returns whether it will.
    pub(super) fn renew_ties_of_disabled_soft_bodies(&mut self) -> bool {
        let (physics, edits) = (&mut *self.physics, &self.edits);
        let mut has_renewed = false;
        for (_, soft) in physics.soft_bodies.iter_mut() {
            let attachments = soft.particle_attachments();
            let has_ties = !attachments.is_empty() || soft.num_live_clusters() > 1;
            let was_enabled = physics
                .bodies
                .get(soft.root_body())
                .is_some_and(RigidBody::is_enabled);
            let is_edited =
                edits.any_body || edits.bodies.contains(&soft.root_body().into_raw_parts());
            if has_ties && is_edited && !(was_enabled && stays_enabled(soft)) {
                mark_attachments(soft);
                has_renewed = true;
            }
        }
        has_renewed
    }

    /// Rapier links a disabled soft body only to the bodies that are in islands, and later unlinks
    /// only as far as the first that it left out. The rest would stay for good, and keep the soft
    /// body from sharing those bodies' island once it is enabled.
    pub(super) fn unlink_disabled_soft_bodies(&mut self) {
        let islands = recode(&self.physics.islands).and_then(Islands::without_loose_attachments);
        self.physics.islands = islands.expect("the mirror fits rapier's islands");
    }
}

/// Whether the next step will find it enabled, and leave it so.
pub(super) fn stays_enabled(soft: &SoftBody) -> bool {
    soft.is_enabled() && validate::has_finite_particles(soft)
}
