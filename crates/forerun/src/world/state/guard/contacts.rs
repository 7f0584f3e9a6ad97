//! The contacts of a collider that has changed shape.
//!
//! When a collider is given a new convex shape, rapier keeps the contacts of the old one. They go on
//! pushing, and those of a compound's parts corrupt the solver's graph.

use std::collections::BTreeSet;
use std::sync::Mutex;

use super::hits::{Keys, keys_of};
use super::rapier::prelude::*;
use super::{Collector, Event, State};

/// In length units: a contact further than this from a shape's surface is not one of its own.
const SURFACE_TOLERANCE: f32 = 0.02;

impl State {
    pub(super) fn renew_outgrown_pairs(&mut self, handle: ColliderHandle) {
        if self[handle].is_sensor()
            || !self[handle].shape().is_convex()
            || self.edits.keeps_shape(handle, &self[handle])
            || !self
                .physics
                .contact_pairs_with(handle)
                .any(|pair| self.has_outgrown(handle, pair))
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

    /// A renewed pair that still touches has not parted, so it neither stops nor starts again.
    pub(super) fn hide_renewals(&mut self, renewed: &BTreeSet<Keys>, first_event: usize) {
        if renewed.is_empty() {
            return;
        }
        let mut events = self.events.split_off(first_event);
        let mut starts: BTreeSet<Keys> = events.iter().filter_map(started_pair).collect();
        starts.retain(|keys| renewed.contains(keys));
        let mut stops = starts.clone();
        events.retain(|event| {
            !(started_pair(event).is_some_and(|keys| starts.remove(&keys))
                || stopped_pair(event).is_some_and(|keys| stops.remove(&keys)))
        });
        self.events.append(&mut events);
    }

    fn has_outgrown(&self, handle: ColliderHandle, pair: &ContactPair) -> bool {
        let is_convex = |collider| {
            self.collider(collider)
                .is_some_and(|collider| collider.shape().is_convex())
        };
        if pair.manifolds().len() > 1 && is_convex(pair.collider1) && is_convex(pair.collider2) {
            return true;
        }
        let shape = self[handle].shape();
        let tolerance = SURFACE_TOLERANCE * self.physics.integration_parameters.length_unit;
        let is_first = pair.collider1 == handle;
        pair.manifolds().iter().any(|patch| {
            let (part, normal) = if is_first {
                (patch.subshape_pos1(), patch.local_n1)
            } else {
                (patch.subshape_pos2(), patch.local_n2)
            };
            let mut points = patch
                .points
                .iter()
                .map(|contact| [contact.local_p2, contact.local_p1][usize::from(is_first)]);
            // A ball's one contact is worked out afresh on each step.
            let is_kept = shape.as_ball().is_none() || patch.points.len() > 1;
            part.is_some()
                || (is_kept && points.any(|point| is_stray(shape, point, normal, tolerance)))
        })
    }
}

/// The old corners of a box that has grown taller are still on its sides, but no longer stand out.
fn is_stray(shape: &dyn Shape, point: Vector, normal: Vector, tolerance: f32) -> bool {
    shape.distance_to_local_point(point, false).abs() > tolerance
        || shape.distance_to_local_point(point + normal * tolerance, true) < 0.01 * tolerance
}

fn started_pair(event: &Event) -> Option<Keys> {
    match event {
        Event::CollisionStarted { pair, .. } => Some(keys_of(pair.colliders)),
        _ => None,
    }
}

pub(super) fn stopped_pair(event: &Event) -> Option<Keys> {
    match event {
        Event::CollisionStopped(pair) => Some(keys_of(pair.colliders)),
        _ => None,
    }
}
