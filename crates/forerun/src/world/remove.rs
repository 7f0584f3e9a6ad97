//! Taking bodies, colliders and joints out. A stale handle changes nothing.

use super::World;
use super::journal::JointEdit;
use super::rapier::prelude::*;

impl World {
    /// Removes a body with its colliders and joints, and returns it.
    pub fn remove_body(&mut self, handle: RigidBodyHandle) -> Option<RigidBody> {
        if self.stays_pruned_for(Some(handle)) {
            return self.logged(move |world| world.remove_body(handle));
        }
        // A soft body's proxy can take other bodies with it.
        self.edits.any_body |= self.bodies.get(handle)?.is_soft_frame();
        self.edits.note_body(handle);
        self.note_joint_edit(JointEdit::RemoveBody(handle));
        self.physics.remove_body(handle)
    }

    /// Removes a collider and returns it.
    pub fn remove_collider(&mut self, handle: ColliderHandle) -> Option<Collider> {
        self.unprune();
        self.physics.remove_collider(handle)
    }

    /// Removes an impulse joint and returns its settings.
    pub fn remove_impulse_joint(&mut self, handle: ImpulseJointHandle) -> Option<GenericJoint> {
        self.unprune();
        self.impulse_joints.get(handle)?;
        self.note_joint_edit(JointEdit::RemoveImpulse(handle));
        self.physics.remove_impulse_joint(handle)
    }

    /// Removes a multibody joint and returns its settings. The links beyond it become a multibody
    /// of their own.
    pub fn remove_multibody_joint(&mut self, handle: MultibodyJointHandle) -> Option<GenericJoint> {
        self.unprune();
        let joint = self.multibody_joint(handle)?.data;
        self.note_joint_edit(JointEdit::RemoveMultibody(handle));
        self.physics.remove_multibody_joint(handle);
        Some(joint)
    }
}
