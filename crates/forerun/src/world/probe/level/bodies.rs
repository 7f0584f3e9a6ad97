//! What a reach needs to know of a body.

use super::Level;
use super::motion::{pose_on, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::validate;

impl Level<'_> {
    /// A box around what a body can push with, when it has `pose`.
    pub(super) fn solid_bounds(&self, body: &RigidBody, pose: &Pose) -> Aabb {
        let centre = pose * body.local_center_of_mass();
        let boxes = self.solids_of(body).map(|collider| {
            let bounds = collider.shape().compute_aabb(&pose_on(pose, collider));
            bounds.loosened(collider.contact_skin().max(0.0) + soft_ccd_reach(body))
        });
        boxes.fold(Aabb::new(centre, centre), |all, one| all.merged(&one))
    }

    /// Whether a body and the subject would collide.
    pub(super) fn is_solid(&self, handle: RigidBodyHandle) -> bool {
        let mut solids = self.solids_of(&self.physics.bodies[handle]);
        !self.is_left_out(handle)
            && solids.any(|other| {
                let mut own = self.subject_groups.iter();
                own.any(|own| own.test(other.collision_groups()))
            })
    }

    pub(super) fn restitution_of(&self, body: &RigidBody) -> f32 {
        let all = self.solids_of(body).map(Collider::restitution);
        all.fold(0.0, f32::max)
    }

    /// A body's pairs that touched in the last step.
    pub(super) fn contacts_of(&self, body: &RigidBody) -> impl Iterator<Item = &ContactPair> {
        let own = body.colliders().iter();
        own.flat_map(|&own| self.physics.narrow_phase.contact_pairs_with(own))
            .filter(|pair| pair.has_any_active_contact())
    }

    /// The bodies at the other ends of its joints.
    pub(super) fn joined_to(&self, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
        let joints = self.physics.impulse_joints.attached_joints(body);
        joints
            .map(move |(first, second, ..)| if first == body { second } else { first })
            .chain(self.physics.multibody_joints.attached_bodies(body))
    }

    pub(super) fn solids_of(&self, body: &RigidBody) -> impl Iterator<Item = &Collider> {
        let own = body.colliders().iter();
        own.map(|&own| &self.physics.colliders[own])
            .filter(|own| !own.is_sensor() && !validate::is_switched_off(own))
    }
}
