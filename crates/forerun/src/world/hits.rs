//! Telling a hit from a near miss, and from lasting contact.
//!
//! Rapier starts a collision when two colliders come within its prediction distance, which for a
//! pool ball is a third of its width. The pair is watched from then until the solver pushes it
//! apart. A mesh is one collider however many walls it has, so its pairs are watched until they part.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::edits::Key;
use super::rapier::prelude::*;
use super::{Event, Pair};

/// The cosine of 30°. Normals that are closer than that belong to one surface.
const SAME_SURFACE: f32 = 0.866;

/// The pairs of colliders that are close and may yet hit, with the normals of the surfaces that
/// already have. Each is also listed the other way round, with none, so that either collider finds it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Approaches(BTreeMap<(Key, Key), Vec<Vector>>);

impl Approaches {
    /// Call this after a step, whose events are those from `first` on. It adds the hits.
    pub(super) fn follow(&mut self, physics: &PhysicsWorld, events: &mut Vec<Event>, first: usize) {
        for event in &events[first..] {
            match event {
                Event::CollisionStarted { pair, .. } => self.watch(keys_of(pair.colliders)),
                Event::CollisionStopped(pair) => self.forget(keys_of(pair.colliders)),
                _ => {}
            }
        }
        for keys in self.awake_pairs(physics) {
            let contacts = physics.contact_pair(handle_of(keys.0), handle_of(keys.1));
            let (Some(contacts), Some(surfaces)) = (contacts, self.0.get_mut(&keys)) else {
                self.forget(keys);
                continue;
            };
            let hit = hit_in(contacts, surfaces, physics);
            let is_spent = hit.is_some() && !has_many_surfaces(contacts, physics);
            if is_spent || !contacts.has_any_active_contact() {
                self.forget(keys);
            } else {
                update_surfaces(surfaces, contacts);
            }
            events.extend(hit);
        }
    }

    /// Keeps only the pairs whose colliders are both in `colliders`.
    pub(super) fn narrow_to(&mut self, colliders: &ColliderSet) {
        let is_kept = |key| colliders.contains(handle_of(key));
        self.0
            .retain(|&(first, second), _| is_kept(first) && is_kept(second));
    }

    fn watch(&mut self, (first, second): (Key, Key)) {
        self.0.insert((first, second), Vec::new());
        self.0.insert((second, first), Vec::new());
    }

    fn forget(&mut self, (first, second): (Key, Key)) {
        self.0.remove(&(first, second));
        self.0.remove(&(second, first));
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
                pairs.extend(partners.map(|(&(_, other), _)| (key.min(other), key.max(other))));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }
}

fn keys_of(colliders: [ColliderHandle; 2]) -> (Key, Key) {
    let [first, second] = colliders.map(ColliderHandle::into_raw_parts);
    (first.min(second), first.max(second))
}

fn handle_of((index, generation): Key) -> ColliderHandle {
    ColliderHandle::from_raw_parts(index, generation)
}

fn has_many_surfaces(contacts: &ContactPair, physics: &PhysicsWorld) -> bool {
    let is_concave = |handle| {
        (physics.colliders.get(handle)).is_some_and(|collider| !collider.shape().is_convex())
    };
    contacts.soft().is_none() && (is_concave(contacts.collider1) || is_concave(contacts.collider2))
}

/// The patches of contact that the solver was given.
fn close(contacts: &ContactPair) -> impl Iterator<Item = &ContactManifold> {
    (contacts.solver_manifolds().iter()).filter(|patch| !patch.data.solver_contacts.is_empty())
}

/// Each point's impulse. A point that the solver was not given can hold that of an earlier step.
fn pushes(patch: &ContactManifold) -> impl Iterator<Item = (&SolverContact, f32)> {
    patch.data.solver_contacts.iter().filter_map(|contact| {
        let [index] = contact.contact_indices();
        let impulse = patch.points.get(index as usize)?.data.impulse;
        (impulse > 0.0).then_some((contact, impulse))
    })
}

fn is_among(normal: Vector, surfaces: &[Vector]) -> bool {
    surfaces
        .iter()
        .any(|surface| surface.dot(normal) > SAME_SURFACE)
}

/// Follows the surfaces that push as they curve, and forgets those that are no longer close.
fn update_surfaces(surfaces: &mut Vec<Vector>, contacts: &ContactPair) {
    let pushing = close(contacts).filter(|patch| pushes(patch).next().is_some());
    let still_close =
        |&old: &Vector| close(contacts).any(|near| is_among(near.data.normal, &[old]));
    let old = std::mem::take(surfaces).into_iter().filter(still_close);
    for normal in pushing.map(|patch| patch.data.normal).chain(old) {
        if !is_among(normal, surfaces) {
            surfaces.push(normal);
        }
    }
}

/// The hit, if the last step pushed on a surface that is not one of `surfaces`.
fn hit_in(contacts: &ContactPair, surfaces: &[Vector], physics: &PhysicsWorld) -> Option<Event> {
    let pair = Pair::of([contacts.collider1, contacts.collider2], &physics.colliders);
    let (mut impulse, mut moment, mut strongest) = (0.0, Vector::ZERO, (0.0, Vector::ZERO));
    if contacts.soft().is_some() {
        (impulse, strongest) = (contacts.total_impulse_magnitude(), contacts.max_impulse());
        moment = impulse * physics.colliders.get(contacts.collider1)?.translation();
    }
    // Both bodies have moved on since they met. The slower is nearer to where that was.
    let speed = |side: usize| {
        let body = pair.bodies[side].and_then(|body| physics.bodies.get(body));
        body.map_or(0.0, |body| body.linvel().length_squared())
    };
    for patch in close(contacts).filter(|patch| !is_among(patch.data.normal, surfaces)) {
        for (contact, push) in pushes(patch) {
            let (first, second) =
                (patch.data).solver_contact_world_points(contact, &physics.bodies);
            impulse += push;
            moment += push * if speed(0) <= speed(1) { first } else { second };
            if push > strongest.0 {
                strongest = (push, patch.data.normal);
            }
        }
    }
    (impulse > 0.0).then(|| Event::Hit {
        pair,
        point: moment / impulse,
        normal: strongest.1,
        impulse,
    })
}
