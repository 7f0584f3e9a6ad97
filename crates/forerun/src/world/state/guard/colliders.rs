//! Edited colliders.

use std::sync::Mutex;

use super::rapier::prelude::*;
use super::{Change, Collector, Event, State, validate};

/// In length units: a contact further than this from a shape's surface is not one of its own.
const SURFACE_TOLERANCE: f32 = 0.02;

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
        if validate::collider(collider)
            .and_then(|()| self.check_ball_with_voxels(collider))
            .is_ok()
        {
            self.record(Change::CheckedCollider(handle));
            self.renew_outgrown_pairs(handle);
        } else {
            if collider.is_enabled() {
                self.events.push(Event::ColliderDisabled(handle));
            }
            self[handle].set_enabled(false);
        }
    }

    /// When a collider is given a new convex shape, rapier keeps the contacts of the old one. They
    /// go on pushing, and those of a compound's parts corrupt the solver's graph.
    fn renew_outgrown_pairs(&mut self, handle: ColliderHandle) {
        let shape = self[handle].shape();
        let tolerance = SURFACE_TOLERANCE * self.physics.integration_parameters.length_unit;
        let is_convex = |collider| {
            self.collider(collider)
                .is_some_and(|collider| collider.shape().is_convex())
        };
        let is_outgrown = |pair: &ContactPair| {
            let has_old_parts = pair.manifolds().len() > 1
                && is_convex(pair.collider1)
                && is_convex(pair.collider2);
            let mut contacts = pair
                .manifolds()
                .iter()
                .flat_map(|manifold| &manifold.points);
            has_old_parts
                || contacts.any(|contact| {
                    let point = if pair.collider1 == handle {
                        contact.local_p1
                    } else {
                        contact.local_p2
                    };
                    shape.distance_to_local_point(point, false).abs() > tolerance
                })
        };
        if self[handle].is_sensor()
            || !shape.is_convex()
            || !self.physics.contact_pairs_with(handle).any(is_outgrown)
        {
            return;
        }
        // Turning into a sensor and back is the one public way to have the pairs made anew.
        let PhysicsWorld {
            narrow_phase,
            islands,
            colliders,
            bodies,
            ..
        } = &mut *self.physics;
        let events = Collector(Mutex::new(&mut self.events));
        colliders[handle].set_sensor(true);
        narrow_phase.handle_user_changes(Some(islands), &[handle], &[], colliders, bodies, &events);
        colliders[handle].set_sensor(false);
    }
}
