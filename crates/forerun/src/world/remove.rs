//! Taking bodies, colliders and joints out. A stale handle changes nothing.

use super::World;
use super::rapier::prelude::*;

impl World {
    /// Removes a body with its colliders and joints, and returns it.
    pub fn remove_body(&mut self, handle: RigidBodyHandle) -> Option<RigidBody> {
        self.state.remove_body(handle)
    }

    /// Removes a collider and returns it.
    pub fn remove_collider(&mut self, handle: ColliderHandle) -> Option<Collider> {
        self.state.whole_mut().remove_collider(handle)
    }

    /// Removes an impulse joint and returns its settings.
    pub fn remove_impulse_joint(&mut self, handle: ImpulseJointHandle) -> Option<GenericJoint> {
        self.state.whole_mut().remove_impulse_joint(handle)
    }

    /// Removes a multibody joint and returns its settings. The links beyond it become a multibody
    /// of their own.
    pub fn remove_multibody_joint(&mut self, handle: MultibodyJointHandle) -> Option<GenericJoint> {
        self.state.whole_mut().remove_multibody_joint(handle)
    }
}
