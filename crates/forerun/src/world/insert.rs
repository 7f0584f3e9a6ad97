//! Adding bodies, colliders and joints.

use super::rapier::prelude::*;
use super::{World, WorldError};

impl World {
    /// Adds a body with one collider, whose collision events are turned
    /// [on](Self::insert_collider).
    ///
    /// # Errors
    /// As for [`insert_body`](Self::insert_body) and [`insert_collider`](Self::insert_collider).
    pub fn insert(
        &mut self,
        body: impl Into<RigidBody>,
        collider: impl Into<Collider>,
    ) -> Result<(RigidBodyHandle, ColliderHandle), WorldError> {
        self.state.insert(body.into(), collider.into())
    }

    /// Adds a body with no collider.
    ///
    /// # Errors
    /// If its state is not finite, its mass or damping is negative, or it asks for over 10,000
    /// additional iterations.
    pub fn insert_body(
        &mut self,
        body: impl Into<RigidBody>,
    ) -> Result<RigidBodyHandle, WorldError> {
        self.state.insert_body(body.into())
    }

    /// Adds a collider to `parent`, or fixed in the world.
    ///
    /// Unlike in rapier its collision events are on, whatever its builder says, so that a
    /// prediction can tell what it hits. `set_active_events` turns them off afterwards; a pair has
    /// no events only if they are off on both colliders.
    ///
    /// # Errors
    /// If `parent` is stale; a size is zero, negative or not finite; its mass or friction is
    /// negative; or it would put a ball and voxels in one [plain](Self::set_plain_rapier) world.
    pub fn insert_collider(
        &mut self,
        collider: impl Into<Collider>,
        parent: Option<RigidBodyHandle>,
    ) -> Result<ColliderHandle, WorldError> {
        self.state.insert_collider(collider.into(), parent)
    }

    /// Joins two bodies. The joint has no effect while either of them is disabled.
    ///
    /// # Errors
    /// If a handle is stale, both name one body, or a number in the joint is out of range.
    pub fn insert_impulse_joint(
        &mut self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: impl Into<GenericJoint>,
    ) -> Result<ImpulseJointHandle, WorldError> {
        self.state
            .whole_mut()
            .insert_impulse_joint(body1, body2, joint.into())
    }

    /// Makes `body2` a link that hangs from `body1` in a multibody.
    ///
    /// Rapier panics if an axis with both a motor and limits becomes NaN during a step. So while a
    /// multibody is at risk of overflow, only the motor is applied on such an axis, or only the
    /// limits once the joint is past them. That also holds for the multibodies that it touches or is
    /// joined to. As a rule of thumb, it is taken to be at risk when:
    ///
    /// - some motion of its joints moves no mass, as with a slider on a free root that has no mass;
    /// - a joint's speed, anchor or target, or the gap in an impulse joint that holds it, is over
    ///   10,000 radians or length units. A motor's target speed does not count if limits, a maximum
    ///   force or a weak gain keep the joint from reaching it;
    /// - an impulse joint ties it to a soft body;
    /// - a link is over 10¹⁰ length units from the origin, or a body that it touches or is joined to
    ///   has a speed over 10¹⁰;
    /// - a mass, force, spring, damping or armature is over 10¹⁵, or a stiffness, damping or softness
    ///   is negative.
    ///
    /// # Errors
    /// As for [`insert_impulse_joint`](Self::insert_impulse_joint); or if the joint would close a
    /// loop or give `body2` a second parent, `body2` is not dynamic, either body is disabled, or
    /// the joint leaves exactly two rotations free.
    pub fn insert_multibody_joint(
        &mut self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: impl Into<GenericJoint>,
    ) -> Result<MultibodyJointHandle, WorldError> {
        self.state
            .whole_mut()
            .insert_multibody_joint(body1, body2, joint.into())
    }
}
