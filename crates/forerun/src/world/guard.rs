//! Repairs, made just before a step, of edits that would crash rapier.
//!
//! `world[handle]` hands out rapier's own types, so such edits cannot be refused when made.

use super::journal::JointEdit;
use super::rapier::prelude::*;
use super::validate::{self, has_finite_motion};
use super::{Event, World};

impl World {
    /// Returns the joints to pass to [`release_joints`](Self::release_joints) after the step.
    pub(super) fn guard_before_step(&mut self) -> Vec<ImpulseJointHandle> {
        let colliders: Vec<_> = self.edits.colliders().collect();
        colliders
            .into_iter()
            .for_each(|collider| self.guard_collider(collider));

        let is_link =
            |&body: &RigidBodyHandle| self.multibody_joints.rigid_body_link(body).is_some();
        let links: Vec<_> = self.edits.bodies().filter(is_link).collect();
        links.into_iter().for_each(|link| self.guard_link(link));

        self.hold_joints_of_disabled_bodies()
    }

    /// Hands joints back to rapier, which enables them when their bodies are.
    pub(super) fn release_joints(&mut self, held: &[ImpulseJointHandle]) {
        let joints = &mut self.physics.impulse_joints;
        for &handle in held {
            let Some(body) = joints.get(handle).map(ImpulseJoint::body1) else {
                continue;
            };
            // Unlike `get_mut`, this queues nothing that a save would lose.
            joints.map_attached_joints_mut(body, |_, _, attached, joint| {
                if attached == handle {
                    joint.data.enabled = JointEnabled::DisabledByAttachedBody;
                }
            });
        }
    }

    /// A multibody cannot go on with a disabled link.
    pub(super) fn dissolve_multibody_of(&mut self, body: RigidBodyHandle) {
        if self.multibody_joints.rigid_body_link(body).is_some() {
            self.note_joint_edit(JointEdit::DissolveMultibody(body));
            self.physics
                .multibody_joints
                .remove_multibody_articulations(body, true);
        }
    }

    fn guard_collider(&mut self, handle: ColliderHandle) {
        let Some(collider) = self.collider(handle) else {
            return;
        };
        if validate::collider(collider)
            .and_then(|()| self.check_ball_with_voxels(collider))
            .is_ok()
        {
            self.note_if_voxels(handle);
        } else {
            if collider.is_enabled() {
                self.events.push(Event::ColliderDisabled(handle));
            }
            self[handle].set_enabled(false);
        }
    }

    fn guard_link(&mut self, handle: RigidBodyHandle) {
        let Some(link) = self.multibody_joints.rigid_body_link(handle) else {
            return;
        };
        let needs_type_back = link.id != 0 && !self[handle].is_dynamic();
        if !has_finite_motion(&self[handle]) {
            self.dissolve_multibody_of(handle);
        } else if needs_type_back || !self[handle].is_enabled() {
            self[handle].set_enabled(true);
            if needs_type_back {
                self[handle].set_body_type(RigidBodyType::Dynamic, true);
            }
            self.events.push(Event::LinkEditUndone(handle));
        }
    }

    /// Rapier disables a joint along with a body, but not one that is added or enabled later, and
    /// it enables a joint when just one of two disabled bodies comes back. The solver then panics.
    /// Only a joint that the user has disabled is safe from that, so these pose as such for a step.
    fn hold_joints_of_disabled_bodies(&mut self) -> Vec<ImpulseJointHandle> {
        let takes_part =
            |body: RigidBodyHandle| self[body].is_enabled() && has_finite_motion(&self[body]);
        let mut held = Vec::new();
        for body in self
            .edits
            .bodies()
            .chain(self.journal.jointed_bodies(&self.impulse_joints))
        {
            for (body1, body2, handle, joint) in self.impulse_joints.attached_joints(body) {
                if joint.data.enabled != JointEnabled::Disabled
                    && !(takes_part(body1) && takes_part(body2))
                {
                    held.push(handle);
                }
            }
        }
        for &handle in &held {
            if let Some(joint) = self.physics.impulse_joints.get_mut(handle, false) {
                joint.data.enabled = JointEnabled::Disabled;
            }
        }
        held
    }
}
