//! Reading and editing what is in the world.

use super::rapier::prelude::*;
use super::{World, WorldError};

impl World {
    /// A body, or `None` for a stale handle. `world[handle]` panics instead.
    #[inline]
    #[must_use]
    pub fn body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.state.body(handle)
    }

    /// A body to edit. A value that insertion would refuse gets it
    /// [disabled](super::Event::BodyDisabled).
    ///
    /// Its mass takes in all earlier edits. After `set_additional_mass`, ask for the body again
    /// before an impulse.
    pub fn body_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
        self.state.body_mut(handle)
    }

    /// Every body, to edit as with [`body_mut`](Self::body_mut). All count as edited, so in a large
    /// level prefer handles.
    pub fn rigid_bodies_mut(&mut self) -> impl Iterator<Item = (RigidBodyHandle, &mut RigidBody)> {
        self.state.whole_mut().rigid_bodies_mut()
    }

    /// Brings a body's mass up to date with its colliders and its additional mass, as the next step
    /// would. [`body_mut`](Self::body_mut) and `world[handle]` do so before each edit, so call this
    /// only to read a mass that you have just edited.
    ///
    /// In a [plain](Self::set_plain_rapier) world, also call it before an impulse on a body that is
    /// new or whose mass was edited. Rapier would divide the impulse by the old mass.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn recompute_mass_properties(&mut self, handle: RigidBodyHandle) -> Result<(), WorldError> {
        self.state.recompute_mass_properties(handle)
    }

    /// A collider, or `None` for a stale handle.
    #[must_use]
    pub fn collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.state.collider(handle)
    }

    /// A collider to edit. A value that insertion would refuse gets it
    /// [disabled](super::Event::ColliderDisabled).
    pub fn collider_mut(&mut self, handle: ColliderHandle) -> Option<&mut Collider> {
        self.state.whole_mut().collider_mut(handle)
    }

    /// Every collider, to edit as with [`collider_mut`](Self::collider_mut). All count as edited,
    /// so in a large level prefer handles.
    pub fn all_colliders_mut(&mut self) -> impl Iterator<Item = (ColliderHandle, &mut Collider)> {
        self.state.whole_mut().all_colliders_mut()
    }

    /// An impulse joint, or `None` for a stale handle.
    #[must_use]
    pub fn impulse_joint(&self, handle: ImpulseJointHandle) -> Option<&ImpulseJoint> {
        self.state.impulse_joint(handle)
    }

    /// An impulse joint to edit, such as to set its motor. This wakes both its bodies. A value
    /// that insertion would refuse gets it [disabled](super::Event::ImpulseJointDisabled).
    pub fn impulse_joint_mut(&mut self, handle: ImpulseJointHandle) -> Option<&mut ImpulseJoint> {
        self.state.impulse_joint_mut(handle)
    }

    /// A multibody joint, or `None` for a stale handle.
    #[must_use]
    pub fn multibody_joint(&self, handle: MultibodyJointHandle) -> Option<&MultibodyJoint> {
        self.state.multibody_joint(handle)
    }

    /// A multibody joint to edit, such as to set its motor. This wakes the multibody. A value that
    /// insertion would refuse, or a change in how many axes are locked, gets its body
    /// [disabled](super::Event::BodyDisabled).
    pub fn multibody_joint_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<&mut MultibodyJoint> {
        self.state.whole_mut().multibody_joint_mut(handle)
    }

    /// The multibody that a joint is part of, and the index of the joint's link: for damping,
    /// joint velocities and the like. This wakes the multibody. A number that is not finite, or a
    /// coupling of axes that do not exist, gets one of its links
    /// [disabled](super::Event::BodyDisabled), and it loses its joints.
    pub fn multibody_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<(&mut Multibody, usize)> {
        self.state.whole_mut().multibody_mut(handle)
    }

    /// Wakes a body and those that it touches. A `strong` wake keeps it awake for longer.
    pub fn wake_up(&mut self, handle: RigidBodyHandle, strong: bool) {
        self.state.whole_mut().wake_up(handle, strong);
    }

    /// Wakes every body.
    pub fn wake_up_all(&mut self, strong: bool) {
        self.state.whole_mut().wake_up_all(strong);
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
        self.state.whole_mut().set_collider_parent(collider, parent)
    }

    /// The query pipeline that rapier's vehicle and character controllers need in order to push
    /// bodies. Use it for nothing else: edits made through it are not checked.
    pub fn query_pipeline_mut<'a>(&'a mut self, filter: QueryFilter<'a>) -> QueryPipelineMut<'a> {
        self.state.whole_mut().query_pipeline_mut(filter)
    }
}
