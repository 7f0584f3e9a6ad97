//! Telling a hit from a near miss.
//!
//! Rapier starts a collision when two colliders come within its prediction distance, which for a
//! pool ball is a third of its width. The pair is watched from then until the solver first pushes
//! it apart, so the cost goes with the new contacts and not with all of them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::edits::Key;
use super::rapier::prelude::*;
use super::{Event, Pair};

/// The pairs of colliders that are close, and have not pushed on each other since they came close.
/// Each is listed both ways round, so that either collider finds it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Approaches(BTreeSet<(Key, Key)>);

impl Approaches {
    /// Call this after a step, whose events are those from `first_event` on. It adds the hits.
    pub(super) fn follow(
        &mut self,
        physics: &PhysicsWorld,
        events: &mut Vec<Event>,
        first_event: usize,
    ) {
        let is_awake = |&body: &RigidBodyHandle| {
            let body = physics.bodies.get(body);
            body.is_some_and(|body| !body.is_fixed() && !body.is_sleeping())
        };
        for event in &events[first_event..] {
            match event {
                // A stack that is built asleep has no hits waiting for it to wake.
                Event::CollisionStarted { pair, .. }
                    if pair.bodies.iter().flatten().any(is_awake) =>
                {
                    self.0.extend(both_ways(pair.colliders));
                }
                Event::CollisionStopped(pair) => self.forget(pair.colliders),
                _ => {}
            }
        }
        for (first, second) in self.awake_pairs(physics) {
            let colliders @ [first, second] = [first, second]
                .map(|(index, generation)| ColliderHandle::from_raw_parts(index, generation));
            let contacts = physics.contact_pair(first, second);
            let hit = contacts.and_then(|contacts| hit_in(contacts, physics));
            if hit.is_some() || !contacts.is_some_and(ContactPair::has_any_active_contact) {
                self.forget(colliders);
            }
            events.extend(hit);
        }
    }

    fn forget(&mut self, colliders: [ColliderHandle; 2]) {
        for pair in both_ways(colliders) {
            self.0.remove(&pair);
        }
    }

    /// Sorted, as the order of awake bodies is rapier's bookkeeping.
    fn awake_pairs(&self, physics: &PhysicsWorld) -> Vec<(Key, Key)> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let mut pairs = Vec::new();
        for (_, body) in physics.active_bodies() {
            for collider in body.colliders() {
                let key = collider.into_raw_parts();
                let partners = self.0.range((key, (0, 0))..=(key, (u32::MAX, u32::MAX)));
                pairs.extend(partners.map(|&(_, partner)| (key.min(partner), key.max(partner))));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}

fn both_ways(colliders: [ColliderHandle; 2]) -> [(Key, Key); 2] {
    let [first, second] = colliders.map(ColliderHandle::into_raw_parts);
    [(first, second), (second, first)]
}

/// The hit, if the last step pushed the two colliders apart.
fn hit_in(contacts: &ContactPair, physics: &PhysicsWorld) -> Option<Event> {
    let pair = Pair::of([contacts.collider1, contacts.collider2], &physics.colliders);
    let (impulse, point) = if contacts.soft().is_some() {
        let origin = physics.colliders.get(contacts.collider1)?.translation();
        (contacts.total_impulse_magnitude(), origin)
    } else {
        push_in(contacts, &pair, &physics.bodies)
    };
    let (_, normal) = contacts.max_impulse();
    (impulse > 0.0).then_some(Event::Hit {
        pair,
        point,
        normal,
        impulse,
    })
}

/// The sum of the impulses at the points of contact, and their centre.
fn push_in(contacts: &ContactPair, pair: &Pair, bodies: &RigidBodySet) -> (f32, Vector) {
    // Both bodies have moved on since they met. The slower is nearer to where that was.
    let speed = |body: Option<RigidBodyHandle>| {
        (body.and_then(|body| bodies.get(body))).map_or(0.0, |body| body.linvel().length_squared())
    };
    let is_first_slower = speed(pair.bodies[0]) <= speed(pair.bodies[1]);
    let (mut total, mut moment) = (0.0, Vector::ZERO);
    for manifold in contacts.solver_manifolds() {
        // A point that the solver did not take can still hold the impulse of an earlier step.
        for contact in &manifold.data.solver_contacts {
            let [index] = contact.contact_indices();
            let impulse =
                (manifold.points.get(index as usize)).map_or(0.0, |point| point.data.impulse);
            let (on_first, on_second) = manifold.data.solver_contact_world_points(contact, bodies);
            total += impulse;
            moment += impulse * if is_first_slower { on_first } else { on_second };
        }
    }
    (total, moment / total)
}
