//! Taking bodies, colliders and joints out. A stale handle changes nothing.

use super::rapier::prelude::*;
use super::{Change, JointEdit, State};

impl State {
    pub fn remove_body(&mut self, handle: RigidBodyHandle) -> Option<RigidBody> {
        self.body(handle)?;
        self.record(Change::RemoveBody(handle));
        self.physics.remove_body(handle)
    }

    pub fn remove_collider(&mut self, handle: ColliderHandle) -> Option<Collider> {
        self.collider(handle)?;
        self.record(Change::RemoveCollider(handle));
        let collider = self.physics.remove_collider(handle)?;
        self.update_mass_of_parent(collider.parent());
        Some(collider)
    }

    pub fn remove_impulse_joint(&mut self, handle: ImpulseJointHandle) -> Option<GenericJoint> {
        self.physics.impulse_joints.get(handle)?;
        self.record(Change::Joint(JointEdit::RemoveImpulse(handle)));
        self.physics.remove_impulse_joint(handle)
    }

    pub fn remove_multibody_joint(&mut self, handle: MultibodyJointHandle) -> Option<GenericJoint> {
        let joint = self.multibody_joint(handle)?.data;
        self.record(Change::Joint(JointEdit::RemoveMultibody(handle)));
        self.physics.remove_multibody_joint(handle);
        Some(joint)
    }
}
