//! What happens during a tick.

mod saved;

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

    pub(super) fn of(handles: [ColliderHandle; 2], colliders: &ColliderSet) -> Self {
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

/// When within its tick a ball's [hit](Event::Hit) came, and where the two bodies were then.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Moment {
    /// From 0 at the start of the tick to 1 at its end.
    pub fraction: f32,
    /// In the pair's order. For a collider with no body, its own.
    pub translations: [Vector; 2],
}

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Two solid colliders began to push on each other. Use this for rules and sounds. A near miss
    /// is not a hit. Neither is lasting contact, so for the slam of a toppling plank use
    /// [`ContactForce`](Self::ContactForce).
    ///
    /// On a mesh, each surface that is 30° or more from those that already push is a new hit, as
    /// when a ball rolls along a level's floor into its wall.
    #[non_exhaustive]
    Hit {
        /// The two colliders and their bodies.
        pair: Pair,
        /// The centre of the push, in world space. Between two soft bodies, the first's origin.
        point: Vector,
        /// The unit normal from the first collider to the second.
        normal: Vector,
        /// The push during that step, in N·s. A soft touch can spread over the next step too.
        impulse: f32,
        /// `None` if rapier's solver made the hit, which acts over a whole step: for any body but a
        /// ball, for a ball against one that is dynamic, and in a plain world.
        moment: Option<Moment>,
    },
    /// Two solid colliders came within rapier's prediction distance, 2 cm by default. They may
    /// never touch: [`Hit`](Self::Hit) says when they do.
    #[non_exhaustive]
    CollisionStarted {
        /// The two colliders and their bodies.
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
        /// The two colliders and their bodies.
        pair: Pair,
        /// The sum of the forces on the second collider.
        force: Vector,
        /// The sum of the forces' lengths.
        magnitude: f32,
        /// Whether the force was under the threshold on the step before.
        started: bool,
    },
    /// A body's state was not finite, or it was edited into something that insertion would refuse,
    /// so it was disabled. A multibody that it was a link of has lost its joints.
    BodyDisabled(RigidBodyHandle),
    /// A collider was edited into something that insertion would refuse, so it was disabled.
    ColliderDisabled(ColliderHandle),
    /// An impulse joint was edited into something that insertion would refuse, so it was disabled.
    ImpulseJointDisabled(ImpulseJointHandle),
    /// A multibody's link was disabled, or one with a parent was made fixed or kinematic. Rapier
    /// cannot simulate that, so the edit was undone. Remove the link's joints first.
    ///
    /// Also when the link's joint was `kinematic` in a multibody that has a motor, a limit, friction
    /// or a coupling. That flag was cleared. And when a soft body's proxy was disabled or enabled
    /// apart from that soft body.
    LinkEditUndone(RigidBodyHandle),
    /// A soft body's state was not finite, or it was edited into something that insertion would
    /// refuse, so it was disabled.
    SoftBodyDisabled(SoftBodyHandle),
    /// A soft body tore. [`World::tears`](super::World::tears) has the details.
    SoftBodyTorn(SoftBodyHandle),
    /// Two colliders came near, but there are no contacts for their shapes, such as two
    /// half-spaces, so they pass through each other. It is reported once, and not again until they
    /// have parted. Checksums leave it out.
    CollisionUnsupported(Pair),
}

impl Event {
    /// The two colliders, if it is an event between two.
    #[must_use]
    pub fn pair(&self) -> Option<Pair> {
        let mut copy = *self;
        copy.pair_mut().copied()
    }

    pub(super) fn pair_mut(&mut self) -> Option<&mut Pair> {
        match self {
            Self::Hit { pair, .. }
            | Self::CollisionStarted { pair, .. }
            | Self::CollisionStopped(pair)
            | Self::SensorEntered(pair)
            | Self::SensorExited(pair)
            | Self::CollisionUnsupported(pair)
            | Self::ContactForce { pair, .. } => Some(pair),
            _ => None,
        }
    }

    /// Whether it is a [`Hit`](Self::Hit) of `body`.
    #[must_use]
    pub fn is_hit(&self, body: RigidBodyHandle) -> bool {
        matches!(self, Self::Hit { pair, .. } if pair.involves(body))
    }

    /// The slots of its two colliders, or twice that of the one thing that it is about.
    pub(super) fn subject(&self) -> [u32; 2] {
        let (slot, _) = match *self {
            Self::BodyDisabled(body) | Self::LinkEditUndone(body) => body.into_raw_parts(),
            Self::ColliderDisabled(collider) => collider.into_raw_parts(),
            Self::ImpulseJointDisabled(joint) => joint.into_raw_parts(),
            Self::SoftBodyDisabled(soft) | Self::SoftBodyTorn(soft) => soft.into_raw_parts(),
            Self::Hit { pair, .. }
            | Self::CollisionStarted { pair, .. }
            | Self::CollisionStopped(pair)
            | Self::SensorEntered(pair)
            | Self::SensorExited(pair)
            | Self::CollisionUnsupported(pair)
            | Self::ContactForce { pair, .. } => {
                return pair.colliders.map(|collider| collider.into_raw_parts().0);
            }
        };
        [slot; 2]
    }
}
