//! From rapier's callbacks to events.

use std::sync::{Mutex, PoisonError};

use super::rapier::prelude::*;
use super::{Event, Pair};

/// Gathers a step's events from rapier's callbacks.
pub(super) struct Collector<'a>(pub(super) Mutex<&'a mut Vec<Event>>);

/// A [`Collector`] that also keeps the details of each tear.
pub(super) struct TearCollector<'a> {
    pub(super) events: Collector<'a>,
    pub(super) tears: Mutex<&'a mut Vec<SoftBodyTearEvent>>,
}

impl Collector<'_> {
    fn push(&self, event: Event) {
        self.0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(event);
    }
}

impl EventHandler for Collector<'_> {
    fn handle_collision_event(
        &self,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        contacts: Option<&ContactPair>,
    ) {
        let pair = Pair::of([event.collider1(), event.collider2()], colliders);
        self.push(match (event.sensor(), event.started()) {
            (true, true) => Event::SensorEntered(pair),
            (true, false) => Event::SensorExited(pair),
            (false, false) => Event::CollisionStopped(pair),
            (false, true) => {
                let (point, normal) =
                    deepest_contact(colliders[event.collider1()].position(), contacts);
                Event::CollisionStarted {
                    pair,
                    point,
                    normal,
                }
            }
        });
    }

    fn handle_contact_force_event(
        &self,
        dt: Real,
        _: &RigidBodySet,
        colliders: &ColliderSet,
        contacts: &ContactPair,
        magnitude: Real,
    ) {
        let event = ContactForceEvent::from_contact_pair(dt, contacts, magnitude);
        // The solver has overflowed, and a NaN would keep the event from equalling itself.
        if !(event.total_force.is_finite() && magnitude.is_finite()) {
            return;
        }
        self.push(Event::ContactForce {
            pair: Pair::of([contacts.collider1, contacts.collider2], colliders),
            force: event.total_force,
            magnitude,
            started: event.started,
        });
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.push(Event::SoftBodyTorn(event.soft_body));
    }
}

impl EventHandler for TearCollector<'_> {
    fn handle_collision_event(
        &self,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        event: CollisionEvent,
        contacts: Option<&ContactPair>,
    ) {
        self.events
            .handle_collision_event(bodies, colliders, event, contacts);
    }

    fn handle_contact_force_event(
        &self,
        dt: Real,
        bodies: &RigidBodySet,
        colliders: &ColliderSet,
        contacts: &ContactPair,
        magnitude: Real,
    ) {
        self.events
            .handle_contact_force_event(dt, bodies, colliders, contacts, magnitude);
    }

    fn handle_soft_body_tear_event(&self, soft_bodies: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.events.handle_soft_body_tear_event(soft_bodies, event);
        let mut tears = self.tears.lock().unwrap_or_else(PoisonError::into_inner);
        tears.push(event.clone());
    }
}

/// The point and normal in world space, given the pose of the pair's first collider.
fn deepest_contact(pose: &Pose, contacts: Option<&ContactPair>) -> (Vector, Vector) {
    let Some((manifold, contact)) = contacts.and_then(ContactPair::find_deepest_contact) else {
        return (pose.translation, Vector::ZERO);
    };
    let frame = manifold.subshape_pos1().map_or(*pose, |part| pose * part);
    (
        frame.transform_point(contact.local_p1),
        frame.rotation * manifold.local_n1,
    )
}
