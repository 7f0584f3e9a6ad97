//! Adding bodies, colliders and joints.

use super::corrections::moves::list_new_collider;
use super::rapier::prelude::*;
use super::validate::{self, Checked};
use super::{Change, JointEdit, State, WorldError};

impl State {
    pub fn insert(
        &mut self,
        body: RigidBody,
        collider: Collider,
    ) -> Result<(RigidBodyHandle, ColliderHandle), WorldError> {
        let collider = self.admit_collider(collider)?;
        let body = self.insert_body(body)?;
        Ok((body, self.add_collider(collider, Some(body))))
    }

    pub fn insert_body(&mut self, body: RigidBody) -> Result<RigidBodyHandle, WorldError> {
        validate::body(&body)?;
        let handle = self.physics.insert_body(body);
        self.record(Change::Body(handle));
        self.update_mass(handle);
        Ok(handle)
    }

    pub fn insert_collider(
        &mut self,
        collider: Collider,
        parent: Option<RigidBodyHandle>,
    ) -> Result<ColliderHandle, WorldError> {
        parent
            .map(|parent| self.existing_body(parent))
            .transpose()?;
        let collider = self.admit_collider(collider)?;
        Ok(self.add_collider(collider, parent))
    }

    pub fn insert_impulse_joint(
        &mut self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: GenericJoint,
    ) -> Result<ImpulseJointHandle, WorldError> {
        self.check_joint(body1, body2, &joint)?;
        self.record(Change::Joint(JointEdit::InsertImpulse {
            body1,
            body2,
            enabled: joint.is_enabled(),
        }));
        Ok(self.physics.insert_impulse_joint(body1, body2, joint))
    }

    pub fn insert_multibody_joint(
        &mut self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: GenericJoint,
    ) -> Result<MultibodyJointHandle, WorldError> {
        self.check_joint(body1, body2, &joint)?;
        if let Some(reason) = self
            .objection_to_branch(body1, body2)
            .or_else(|| self.objection_to_link(body1, body2, &joint))
        {
            return Err(WorldError::InvalidMultibody(reason));
        }
        self.record(Change::Joint(JointEdit::InsertMultibody(body1, body2)));
        self.record(Change::Body(body2));
        let handle = self.physics.insert_multibody_joint(body1, body2, joint);
        Ok(handle.expect("loops and second parents were refused above"))
    }

    pub(super) fn existing_body(&self, body: RigidBodyHandle) -> Result<&RigidBody, WorldError> {
        self.body(body).ok_or(WorldError::NoSuchBody(body))
    }

    /// The collider as it would be inserted, or why it would be refused.
    pub fn admit_collider(&self, mut collider: Collider) -> Result<Collider, WorldError> {
        self.check_new_collider(&collider)?;
        collider.set_active_events(collider.active_events() | ActiveEvents::COLLISION_EVENTS);
        Ok(collider)
    }

    pub(super) fn check_new_collider(&self, collider: &Collider) -> Checked {
        if self
            .known_shapes
            .has_shape_of(collider, &self.physics.colliders)
        {
            validate::new_collider_of_known_shape(collider)?;
        } else {
            validate::new_collider(collider)?;
        }
        self.check_ball_with_voxels(collider)
    }

    pub fn check_ball_with_voxels(&self, collider: &Collider) -> Checked {
        if !self.is_plain {
            return Ok(());
        }
        self.voxels.check(collider, &self.physics.colliders)
    }

    fn add_collider(
        &mut self,
        collider: Collider,
        parent: Option<RigidBodyHandle>,
    ) -> ColliderHandle {
        let known_mass = parent.and_then(|parent| self.known_mass_of(parent));
        let is_mass_kept = known_mass.is_some_and(|known| known.stays_true_with(&collider));
        let handle = self.physics.insert_collider(collider, parent);
        self.record(Change::NewCollider(handle));
        if !self.is_plain {
            list_new_collider(&mut self.physics, handle);
        }
        if let Some(parent) = parent.filter(|_| is_mass_kept) {
            self.note_mass_is_true(parent);
        }
        self.update_mass_of_parent(parent);
        self.disable_with_parent(handle);
        handle
    }

    pub(super) fn check_joint(
        &self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: &GenericJoint,
    ) -> Checked {
        self.check_ends(body1, body2)?;
        validate::joint(joint)
    }

    pub(super) fn check_ends(&self, body1: RigidBodyHandle, body2: RigidBodyHandle) -> Checked {
        self.existing_body(body1)?;
        self.existing_body(body2)?;
        if body1 == body2 {
            return Err(WorldError::JointToItself(body1));
        }
        Ok(())
    }

    /// Asked beforehand, because rapier's own refusal leaves a stray multibody behind.
    fn objection_to_branch(
        &self,
        parent: RigidBodyHandle,
        child: RigidBodyHandle,
    ) -> Option<&'static str> {
        let [parent_link, child_link] =
            [parent, child].map(|body| self.physics.multibody_joints.rigid_body_link(body));
        if child_link.is_some_and(|link| link.id != 0) {
            Some("the second body already has a parent")
        } else if parent_link
            .zip(child_link)
            .is_some_and(|(a, b)| a.multibody == b.multibody)
        {
            Some("it would close a loop")
        } else {
            None
        }
    }

    /// What rapier would accept and then fail to simulate.
    pub(super) fn objection_to_link(
        &self,
        parent: RigidBodyHandle,
        child: RigidBodyHandle,
        joint: &GenericJoint,
    ) -> Option<&'static str> {
        if self[child].body_type() != RigidBodyType::Dynamic {
            Some("the second body must be dynamic")
        } else if self[parent].is_soft_frame() {
            Some("the first body must not be a soft body's proxy")
        } else if !(self[parent].is_enabled() && self[child].is_enabled()) {
            Some("both bodies must be enabled")
        } else if validate::free_rotations(joint) == 2 {
            Some("it must leave zero, one or three rotations free")
        } else {
            None
        }
    }
}
