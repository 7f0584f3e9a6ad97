//! Reading and editing what is in the world.

use std::ops::{Index, IndexMut};

use super::journal::JointEdit;
use super::prune::Lent;
use super::rapier::prelude::*;
use super::{World, WorldError};

impl World {
    /// A body, or `None` for a stale handle. `world[handle]` panics instead.
    #[must_use]
    pub fn body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.physics
            .bodies
            .get(handle)
            .or_else(|| self.left_out_body(handle))
    }

    /// A body to edit. A value that insertion would refuse gets it
    /// [disabled](super::Event::BodyDisabled).
    pub fn body_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
        self.lend(Lent::Body(handle));
        let body = self.physics.bodies.get_mut(handle)?;
        self.edits.note_body(handle);
        Some(body)
    }

    /// Every body, to edit as with [`body_mut`](Self::body_mut). All count as edited, so in a large
    /// level prefer handles.
    pub fn rigid_bodies_mut(&mut self) -> impl Iterator<Item = (RigidBodyHandle, &mut RigidBody)> {
        self.unprune();
        // Collected, because rapier forgets earlier edits to the bodies that a loop does not reach.
        let bodies: Vec<_> = self.physics.rigid_bodies_mut().collect();
        (bodies.iter()).for_each(|&(handle, _)| self.edits.note_body(handle));
        bodies.into_iter()
    }

    /// A collider, or `None` for a stale handle.
    #[must_use]
    pub fn collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.physics
            .colliders
            .get(handle)
            .or_else(|| self.left_out_collider(handle))
    }

    /// A collider to edit. A value that insertion would refuse gets it
    /// [disabled](super::Event::ColliderDisabled).
    pub fn collider_mut(&mut self, handle: ColliderHandle) -> Option<&mut Collider> {
        self.unprune();
        let collider = self.physics.colliders.get_mut(handle)?;
        self.edits.note_collider(handle);
        Some(collider)
    }

    /// Every collider, to edit as with [`collider_mut`](Self::collider_mut). All count as edited,
    /// so in a large level prefer handles.
    pub fn all_colliders_mut(&mut self) -> impl Iterator<Item = (ColliderHandle, &mut Collider)> {
        self.unprune();
        // Collected for the same reason as the bodies.
        let colliders: Vec<_> = self.physics.all_colliders_mut().collect();
        (colliders.iter()).for_each(|&(handle, _)| self.edits.note_collider(handle));
        colliders.into_iter()
    }

    /// An impulse joint, or `None` for a stale handle.
    #[must_use]
    pub fn impulse_joint(&self, handle: ImpulseJointHandle) -> Option<&ImpulseJoint> {
        self.physics.impulse_joints.get(handle)
    }

    /// An impulse joint to edit, such as to set its motor. This wakes both its bodies. A value
    /// that insertion would refuse gets it [disabled](super::Event::ImpulseJointDisabled).
    pub fn impulse_joint_mut(&mut self, handle: ImpulseJointHandle) -> Option<&mut ImpulseJoint> {
        self.lend(Lent::Joint(handle));
        self.impulse_joint(handle)?;
        self.note_joint_edit(JointEdit::TouchImpulse(handle));
        self.physics.impulse_joints.get_mut(handle, true)
    }

    /// A multibody joint, or `None` for a stale handle.
    #[must_use]
    pub fn multibody_joint(&self, handle: MultibodyJointHandle) -> Option<&MultibodyJoint> {
        let (multibody, link) = self.physics.multibody_joints.get(handle)?;
        // The handle is the child body's, so it still resolves after the child has become a root.
        // Rapier would then remove the whole multibody and leave its links dangling.
        multibody
            .link(link)
            .filter(|link| !link.is_root())
            .map(MultibodyLink::joint)
    }

    /// A multibody joint to edit, such as to set its motor. This wakes the multibody. Its locked
    /// axes must stay as they are.
    pub fn multibody_joint_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<&mut MultibodyJoint> {
        let (multibody, link) = self.multibody_mut(handle)?;
        Some(&mut multibody.link_mut(link)?.joint)
    }

    /// The multibody that a joint is part of, and the index of the joint's link: for damping,
    /// joint velocities and the like. This wakes the multibody.
    pub fn multibody_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<(&mut Multibody, usize)> {
        self.unprune();
        self.multibody_joint(handle)?;
        self.wake_up(RigidBodyHandle(handle.0), true);
        self.physics.multibody_joints.get_mut(handle)
    }

    /// Wakes a body and those that it touches. A `strong` wake keeps it awake for longer.
    pub fn wake_up(&mut self, handle: RigidBodyHandle, strong: bool) {
        self.unprune();
        self.physics.wake_up(handle, strong);
    }

    /// Wakes every body, as is needed after a change of gravity.
    pub fn wake_up_all(&mut self, strong: bool) {
        self.unprune();
        self.physics.wake_up_all(strong);
    }

    /// Moves a collider to another body, or fixes it in the world.
    ///
    /// # Errors
    /// If either handle is stale.
    pub fn set_collider_parent(
        &mut self,
        collider: ColliderHandle,
        parent: Option<RigidBodyHandle>,
    ) -> Result<(), WorldError> {
        self.unprune();
        self.collider(collider)
            .ok_or(WorldError::NoSuchCollider(collider))?;
        parent
            .map(|parent| self.existing_body(parent))
            .transpose()?;
        let PhysicsWorld {
            colliders, bodies, ..
        } = &mut *self.physics;
        colliders.set_parent(collider, parent, bodies);
        Ok(())
    }

    /// What rapier's vehicle and character controllers take to push bodies. Use it for nothing
    /// else: edits made through it are not checked.
    pub fn query_pipeline_mut<'a>(&'a mut self, filter: QueryFilter<'a>) -> QueryPipelineMut<'a> {
        self.unprune();
        self.edits.any_body = true;
        let PhysicsWorld {
            broad_phase,
            narrow_phase,
            bodies,
            colliders,
            ..
        } = &mut *self.physics;
        broad_phase.as_query_pipeline_mut(
            narrow_phase.query_dispatcher(),
            bodies,
            colliders,
            filter,
        )
    }
}

macro_rules! index_by_handle {
    ($($handle:ty => $item:ty, $get:ident, $get_mut:ident;)+) => {$(
        impl Index<$handle> for World {
            type Output = $item;

            #[track_caller]
            fn index(&self, handle: $handle) -> &$item {
                let Some(item) = self.$get(handle) else { stale(&handle) };
                item
            }
        }

        impl IndexMut<$handle> for World {
            #[track_caller]
            fn index_mut(&mut self, handle: $handle) -> &mut $item {
                let Some(item) = self.$get_mut(handle) else { stale(&handle) };
                item
            }
        }
    )+};
}

index_by_handle! {
    RigidBodyHandle => RigidBody, body, body_mut;
    ColliderHandle => Collider, collider, collider_mut;
    ImpulseJointHandle => ImpulseJoint, impulse_joint, impulse_joint_mut;
    MultibodyJointHandle => MultibodyJoint, multibody_joint, multibody_joint_mut;
}

#[cold]
#[track_caller]
fn stale(handle: &dyn std::fmt::Debug) -> ! {
    panic!("{handle:?} is not in this world: it was removed, or belongs to another world or a fork")
}
