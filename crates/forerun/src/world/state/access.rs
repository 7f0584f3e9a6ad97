//! Reading and editing what is in the world.

use super::rapier::prelude::*;
use super::{Change, JointEdit, RapierSetsMut, State, WorldError, unqueued_joint_mut};

impl State {
    #[inline]
    pub fn body(&self, handle: RigidBodyHandle) -> Option<&RigidBody> {
        self.physics.bodies.get(handle)
    }

    pub fn body_mut(&mut self, handle: RigidBodyHandle) -> Option<&mut RigidBody> {
        self.body(handle)?;
        self.update_mass(handle);
        self.record(Change::Body(handle));
        self.physics.bodies.get_mut(handle)
    }

    pub fn rigid_bodies_mut(&mut self) -> impl Iterator<Item = (RigidBodyHandle, &mut RigidBody)> {
        self.update_every_mass();
        self.record(Change::EveryBody);
        // Collected, because rapier forgets earlier edits to the bodies that a loop does not reach.
        let bodies: Vec<_> = self.physics.rigid_bodies_mut().collect();
        bodies.into_iter()
    }

    pub fn collider(&self, handle: ColliderHandle) -> Option<&Collider> {
        self.physics.colliders.get(handle)
    }

    pub fn collider_mut(&mut self, handle: ColliderHandle) -> Option<&mut Collider> {
        self.collider(handle)?;
        self.record(Change::Collider(handle));
        self.physics.colliders.get_mut(handle)
    }

    pub fn all_colliders_mut(&mut self) -> impl Iterator<Item = (ColliderHandle, &mut Collider)> {
        self.record(Change::EveryCollider);
        // Collected for the same reason as the bodies.
        let colliders: Vec<_> = self.physics.all_colliders_mut().collect();
        colliders.into_iter()
    }

    pub fn impulse_joint(&self, handle: ImpulseJointHandle) -> Option<&ImpulseJoint> {
        self.physics.impulse_joints.get(handle)
    }

    pub fn impulse_joint_mut(&mut self, handle: ImpulseJointHandle) -> Option<&mut ImpulseJoint> {
        self.impulse_joint(handle)?;
        // Once a step is enough. In a paused game, the journal and rapier's queue would only grow.
        if self.journal.has_touched(handle) {
            return unqueued_joint_mut(&mut self.physics.impulse_joints, handle);
        }
        self.record(Change::Joint(JointEdit::TouchImpulse(handle)));
        self.physics.impulse_joints.get_mut(handle, true)
    }

    pub fn multibody_joint(&self, handle: MultibodyJointHandle) -> Option<&MultibodyJoint> {
        let (multibody, link) = self.physics.multibody_joints.get(handle)?;
        // The handle is the child body's, so it still resolves after the child has become a root.
        // Rapier would then remove the whole multibody and leave its links dangling.
        multibody
            .link(link)
            .filter(|link| !link.is_root())
            .map(MultibodyLink::joint)
    }

    pub fn multibody_joint_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<&mut MultibodyJoint> {
        let (multibody, link) = self.multibody_mut(handle)?;
        Some(&mut multibody.link_mut(link)?.joint)
    }

    pub fn multibody_mut(
        &mut self,
        handle: MultibodyJointHandle,
    ) -> Option<(&mut Multibody, usize)> {
        self.multibody_joint(handle)?;
        self.record(Change::Body(RigidBodyHandle(handle.0)));
        self.wake_up(RigidBodyHandle(handle.0), true);
        self.physics.multibody_joints.get_mut(handle)
    }

    pub fn recompute_mass_properties(&mut self, handle: RigidBodyHandle) -> Result<(), WorldError> {
        self.existing_body(handle)?;
        self.record(Change::Body(handle));
        let physics = &mut *self.physics;
        physics.bodies[handle].recompute_mass_properties_from_colliders(&physics.colliders);
        Ok(())
    }

    pub fn wake_up(&mut self, handle: RigidBodyHandle, strong: bool) {
        self.physics.wake_up(handle, strong);
    }

    pub fn wake_up_all(&mut self, strong: bool) {
        self.physics.wake_up_all(strong);
    }

    pub fn set_collider_parent(
        &mut self,
        collider: ColliderHandle,
        parent: Option<RigidBodyHandle>,
    ) -> Result<(), WorldError> {
        let old_parent = self
            .collider(collider)
            .ok_or(WorldError::NoSuchCollider(collider))?
            .parent();
        parent
            .map(|parent| self.existing_body(parent))
            .transpose()?;
        self.record(Change::Parent(collider));
        let PhysicsWorld {
            colliders, bodies, ..
        } = &mut *self.physics;
        colliders.set_parent(collider, parent, bodies);
        self.update_mass_of_parent(old_parent);
        self.update_mass_of_parent(parent);
        self.disable_with_parent(collider);
        Ok(())
    }

    pub fn sets_mut(&mut self) -> RapierSetsMut<'_> {
        self.update_every_mass();
        self.record(Change::EveryBody);
        self.record(Change::EveryJoint);
        RapierSetsMut {
            bodies: &mut self.physics.bodies,
            impulse_joints: &mut self.physics.impulse_joints,
            multibody_joints: &mut self.physics.multibody_joints,
        }
    }

    pub fn query_pipeline_mut<'a>(&'a mut self, filter: QueryFilter<'a>) -> QueryPipelineMut<'a> {
        self.record(Change::Unchecked);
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
