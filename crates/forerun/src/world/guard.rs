//! Repairs, made just before a step, of edits that would crash rapier.
//!
//! `world[handle]` hands out rapier's own types, so such edits cannot be refused when made.

use std::sync::Mutex;

use super::event::Collector;
use super::journal::JointEdit;
use super::rapier::prelude::*;
use super::validate::{self, has_finite_motion};
use super::{Event, World};

/// In length units: a contact further than this from a shape's surface is not one of its own.
const SURFACE_TOLERANCE: f32 = 0.02;

impl World {
    /// Returns the joints to pass to [`release_joints`](Self::release_joints) after the step.
    pub(super) fn guard_before_step(&mut self) -> Vec<ImpulseJointHandle> {
        let mut colliders: Vec<ColliderHandle> = self.edits.colliders().collect();
        // Grids go last, so that a new ball is disabled rather than the ground that it clashes with.
        colliders.sort_by_key(|&handle| self.voxels.contains(&handle));
        for collider in colliders {
            self.guard_collider(collider);
        }
        for body in self.edits.bodies().collect::<Vec<_>>() {
            self.guard_forces(body);
            self.guard_link(body);
            self.guard_settings(body);
        }
        for body in self
            .journal
            .jointed_bodies(&self.impulse_joints)
            .collect::<Vec<_>>()
        {
            self.drop_rows_on_locked_axes(body);
        }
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
            self.renew_outgrown_pairs(handle);
        } else {
            if collider.is_enabled() {
                self.events.push(Event::ColliderDisabled(handle));
            }
            self[handle].set_enabled(false);
        }
    }

    /// When a collider is given a new convex shape, rapier keeps the contacts of the old one. They
    /// go on pushing, and those of a compound's parts corrupt the solver's graph.
    fn renew_outgrown_pairs(&mut self, handle: ColliderHandle) {
        let shape = self[handle].shape();
        let tolerance = SURFACE_TOLERANCE * self.integration_parameters.length_unit;
        let is_convex = |collider| {
            self.collider(collider)
                .is_some_and(|collider| collider.shape().is_convex())
        };
        let is_outgrown = |pair: &ContactPair| {
            let has_old_parts = pair.manifolds().len() > 1
                && is_convex(pair.collider1)
                && is_convex(pair.collider2);
            let mut contacts = pair
                .manifolds()
                .iter()
                .flat_map(|manifold| &manifold.points);
            has_old_parts
                || contacts.any(|contact| {
                    let point = if pair.collider1 == handle {
                        contact.local_p1
                    } else {
                        contact.local_p2
                    };
                    shape.distance_to_local_point(point, false).abs() > tolerance
                })
        };
        if self[handle].is_sensor()
            || !shape.is_convex()
            || !self.contact_pairs_with(handle).any(is_outgrown)
        {
            return;
        }
        // Turning into a sensor and back is the one public way to have the pairs made anew.
        let PhysicsWorld {
            narrow_phase,
            islands,
            colliders,
            bodies,
            ..
        } = &mut *self.physics;
        let events = Collector(Mutex::new(&mut self.events));
        colliders[handle].set_sensor(true);
        narrow_phase.handle_user_changes(Some(islands), &[handle], &[], colliders, bodies, &events);
        colliders[handle].set_sensor(false);
    }

    /// Rapier checks velocities before a step but forces only by their effect, which by then has
    /// spread to all that the body touches.
    fn guard_forces(&mut self, handle: RigidBodyHandle) {
        let is_sound =
            |body: &RigidBody| body.user_force().is_finite() && body.user_torque().is_finite();
        if self.body(handle).is_some_and(|body| !is_sound(body)) {
            self[handle].set_linvel(Vector::NAN, false);
        }
    }

    /// A bad mass, damping or gravity scale would spread to all that the body touches.
    fn guard_settings(&mut self, handle: RigidBodyHandle) {
        let is_unsound = |body: &RigidBody| {
            body.is_enabled() && !body.is_soft_frame() && validate::body_settings(body).is_err()
        };
        if self.body(handle).is_some_and(is_unsound) {
            self.dissolve_multibody_of(handle);
            self[handle].set_enabled(false);
            self.events.push(Event::BodyDisabled(handle));
        }
    }

    /// A motor or limit on a locked axis does nothing, except that the solver overruns a buffer
    /// when such a joint holds a multibody's link.
    fn drop_rows_on_locked_axes(&mut self, body: RigidBodyHandle) {
        self.physics
            .impulse_joints
            .map_attached_joints_mut(body, |_, _, _, joint| {
                joint.data.motor_axes.remove(joint.data.locked_axes);
                joint.data.limit_axes.remove(joint.data.locked_axes);
            });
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
