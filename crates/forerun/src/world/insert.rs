//! Adding bodies, colliders and joints.

use super::journal::JointEdit;
use super::rapier::prelude::*;
use super::validate::{self, Checked};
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
        let collider = self.admit_collider(collider.into())?;
        let body = self.insert_body(body)?;
        Ok((body, self.add_collider(collider, Some(body))))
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
        let body = body.into();
        if self.stays_pruned_for(None) {
            return self.logged(move |world| world.insert_body(body.clone()));
        }
        validate::body(&body)?;
        let handle = self.physics.insert_body(body);
        self.edits.note_body(handle);
        Ok(handle)
    }

    /// Adds a collider to `parent`, or fixed in the world.
    ///
    /// Unlike in rapier its collision events are on, whatever its builder says, so that a prediction
    /// can tell what it hits. `set_active_events` turns them off afterwards; a pair is silent
    /// when both its colliders are.
    ///
    /// # Errors
    /// If `parent` is stale; a size is zero, negative or not finite; its mass or friction is
    /// negative; or it would put a ball and voxels in one world.
    pub fn insert_collider(
        &mut self,
        collider: impl Into<Collider>,
        parent: Option<RigidBodyHandle>,
    ) -> Result<ColliderHandle, WorldError> {
        parent
            .map(|parent| self.existing_body(parent))
            .transpose()?;
        let collider = self.admit_collider(collider.into())?;
        Ok(self.add_collider(collider, parent))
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
        self.unprune();
        let joint = joint.into();
        self.check_joint(body1, body2, &joint)?;
        self.note_joint_edit(JointEdit::InsertImpulse {
            body1,
            body2,
            enabled: joint.is_enabled(),
        });
        Ok(self.physics.insert_impulse_joint(body1, body2, joint))
    }

    /// Makes `body2` a link that hangs from `body1` in a multibody.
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
        self.unprune();
        let joint = joint.into();
        self.check_joint(body1, body2, &joint)?;
        if let Some(reason) = self.objection_to_link(body1, body2, &joint) {
            return Err(WorldError::InvalidMultibody(reason));
        }
        self.note_joint_edit(JointEdit::InsertMultibody(body1, body2));
        let handle = self.physics.insert_multibody_joint(body1, body2, joint);
        Ok(handle.expect("loops and second parents were refused above"))
    }

    pub(super) fn existing_body(&self, body: RigidBodyHandle) -> Result<&RigidBody, WorldError> {
        self.body(body).ok_or(WorldError::NoSuchBody(body))
    }

    pub(super) fn admit_collider(&self, mut collider: Collider) -> Result<Collider, WorldError> {
        validate::new_collider(&collider)?;
        self.check_ball_with_voxels(&collider)?;
        collider.set_active_events(collider.active_events() | ActiveEvents::COLLISION_EVENTS);
        Ok(collider)
    }

    /// Parry drops and reorders the manifolds between a ball and voxels while rapier's solver
    /// still refers to them.
    pub(super) fn check_ball_with_voxels(&self, collider: &Collider) -> Checked {
        let is_solid = |collider: &Collider, shape| {
            !collider.is_sensor() && collider.shape().shape_type() == shape
        };
        let clash = if is_solid(collider, ShapeType::Ball) {
            let mut grids = self.voxels.iter().filter_map(|&grid| self.collider(grid));
            grids.any(|grid| is_solid(grid, ShapeType::Voxels))
        } else {
            is_solid(collider, ShapeType::Voxels)
                && self
                    .colliders
                    .iter()
                    .any(|(_, other)| is_solid(other, ShapeType::Ball) && !is_switched_off(other))
        };
        if clash {
            Err(WorldError::BallWithVoxels)
        } else {
            Ok(())
        }
    }

    pub(super) fn note_if_voxels(&mut self, collider: ColliderHandle) {
        if self.colliders[collider].shape().as_voxels().is_some()
            && !self.voxels.contains(&collider)
        {
            self.voxels
                .retain(|&grid| self.physics.colliders.contains(grid));
            self.voxels.push(collider);
        }
    }

    fn add_collider(
        &mut self,
        collider: Collider,
        parent: Option<RigidBodyHandle>,
    ) -> ColliderHandle {
        if self.stays_pruned_for(parent) {
            let handle = self.logged(move |world| world.add_collider(collider.clone(), parent));
            self.unprune_if_near(handle);
            return handle;
        }
        let handle = self.physics.insert_collider(collider, parent);
        self.note_if_voxels(handle);
        handle
    }

    fn check_joint(
        &self,
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        joint: &GenericJoint,
    ) -> Checked {
        self.existing_body(body1)?;
        self.existing_body(body2)?;
        if body1 == body2 {
            return Err(WorldError::JointToItself(body1));
        }
        validate::joint(joint)
    }

    /// Asked beforehand, because rapier's own refusal leaves a stray multibody behind.
    fn objection_to_link(
        &self,
        parent: RigidBodyHandle,
        child: RigidBodyHandle,
        joint: &GenericJoint,
    ) -> Option<&'static str> {
        let [parent_link, child_link] =
            [parent, child].map(|body| self.multibody_joints.rigid_body_link(body));
        let free_rotations = JointAxesMask::ANG_AXES
            .difference(joint.locked_axes)
            .bits()
            .count_ones();
        if child_link.is_some_and(|link| link.id != 0) {
            Some("the second body already has a parent")
        } else if parent_link
            .zip(child_link)
            .is_some_and(|(a, b)| a.multibody == b.multibody)
        {
            Some("it would close a loop")
        } else if !self[child].is_dynamic() {
            Some("the second body must be dynamic")
        } else if !(self[parent].is_enabled() && self[child].is_enabled()) {
            Some("both bodies must be enabled")
        } else if free_rotations == 2 {
            Some("it must leave zero, one or three rotations free")
        } else {
            None
        }
    }
}

/// Whether the collider itself is disabled. One that only waits for its body can come back unchecked.
fn is_switched_off(collider: &Collider) -> bool {
    // Rapier tells the two apart only by whether enabling the collider works.
    let mut trial = collider.clone();
    trial.set_enabled(true);
    trial.is_enabled() && !collider.is_enabled()
}
