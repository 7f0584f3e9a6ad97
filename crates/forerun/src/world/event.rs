//! What happens during a tick.

use std::sync::{Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;

/// Two colliders and the bodies that they belong to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// The colliders.
    pub colliders: [ColliderHandle; 2],
    /// Their bodies, in the same order. `None` for a collider that has none or was just removed.
    pub bodies: [Option<RigidBodyHandle>; 2],
}

impl Pair {
    /// Whether `body` is one of the two.
    #[must_use]
    pub fn involves(&self, body: RigidBodyHandle) -> bool {
        self.bodies.contains(&Some(body))
    }

    /// The body that `body` meets. `None` if `body` is not one of the two, or meets a collider
    /// that has no body.
    #[must_use]
    pub fn other_body(&self, body: RigidBodyHandle) -> Option<RigidBodyHandle> {
        other(self.bodies, Some(body))?
    }

    /// The collider that `collider` meets, if it is one of the two.
    #[must_use]
    pub fn other_collider(&self, collider: ColliderHandle) -> Option<ColliderHandle> {
        other(self.colliders, collider)
    }

    fn of(handles: [ColliderHandle; 2], colliders: &ColliderSet) -> Self {
        Self {
            colliders: handles,
            bodies: handles.map(|handle| colliders.get(handle)?.parent()),
        }
    }
}

fn other<T: PartialEq>([first, second]: [T; 2], one: T) -> Option<T> {
    if first == one {
        Some(second)
    } else {
        (second == one).then_some(first)
    }
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// Two solid colliders began to touch, or came within rapier's prediction distance.
    #[non_exhaustive]
    CollisionStarted {
        /// Which.
        pair: Pair,
        /// The deepest point of contact on the first collider, in world space.
        point: Vector,
        /// The unit normal from the first collider to the second. Between two soft bodies rapier
        /// gives none: then it is zero, and `point` is the first collider's origin.
        normal: Vector,
    },
    /// Two solid colliders parted, or one of them was removed.
    CollisionStopped(Pair),
    /// A collider and a sensor began to overlap.
    SensorEntered(Pair),
    /// A collider and a sensor parted, or one of them was removed.
    SensorExited(Pair),
    /// Two colliders pressed on each other with more than the threshold of one that has
    /// `ActiveEvents::CONTACT_FORCE_EVENTS`. There is one for each rapier step.
    #[non_exhaustive]
    ContactForce {
        /// Which.
        pair: Pair,
        /// The sum of the forces on the second collider.
        force: Vector,
        /// The sum of the forces' lengths.
        magnitude: f32,
    },
    /// A body's state was not finite, or it was edited into something that insertion would refuse,
    /// so it was disabled. A multibody that it was a link of has lost its joints.
    BodyDisabled(RigidBodyHandle),
    /// A collider was edited into something that insertion would refuse, so it was disabled.
    ColliderDisabled(ColliderHandle),
    /// A multibody's link was disabled, or one with a parent was made fixed or kinematic. Rapier
    /// cannot simulate that, so the edit was undone. Remove the link's joints first.
    LinkEditUndone(RigidBodyHandle),
    /// A soft body's state was not finite, so it was disabled.
    SoftBodyDisabled(SoftBodyHandle),
    /// A soft body tore.
    SoftBodyTorn(SoftBodyHandle),
    /// An impulse joint was edited into something that insertion would refuse, so it was disabled.
    JointDisabled(ImpulseJointHandle),
    // Saved by index: add variants here, at the end.
}

impl Event {
    /// The two colliders, if it is an event between two.
    #[must_use]
    pub fn pair(&self) -> Option<Pair> {
        match *self {
            Self::CollisionStarted { pair, .. }
            | Self::CollisionStopped(pair)
            | Self::SensorEntered(pair)
            | Self::SensorExited(pair)
            | Self::ContactForce { pair, .. } => Some(pair),
            _ => None,
        }
    }

    /// Whether it is `body` starting to touch something solid.
    #[must_use]
    pub fn is_hit(&self, body: RigidBodyHandle) -> bool {
        matches!(self, Self::CollisionStarted { pair, .. } if pair.involves(body))
    }
}

/// Gathers a step's events from rapier's callbacks.
pub(super) struct Collector<'a>(pub(super) Mutex<&'a mut Vec<Event>>);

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
        self.push(Event::ContactForce {
            pair: Pair::of([contacts.collider1, contacts.collider2], colliders),
            force: ContactForceEvent::from_contact_pair(dt, contacts, magnitude).total_force,
            magnitude,
        });
    }

    fn handle_soft_body_tear_event(&self, _: &SoftBodySet, event: &SoftBodyTearEvent) {
        self.push(Event::SoftBodyTorn(event.soft_body));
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
