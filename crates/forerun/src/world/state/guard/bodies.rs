//! Edited bodies.

use super::rapier::prelude::*;
use super::validate::{self, has_finite_motion};
use super::{Change, Event, JointEdit, State};

impl State {
    pub(super) fn guard_bodies(&mut self) {
        for body in self.edits.bodies().collect::<Vec<_>>() {
            self.guard_forces(body);
            self.guard_link(body);
            self.guard_proxy(body);
            self.guard_settings(body);
        }
    }

    /// A multibody cannot go on with a disabled link.
    pub(in super::super) fn dissolve_multibody_of(&mut self, body: RigidBodyHandle) {
        if self
            .physics
            .multibody_joints
            .rigid_body_link(body)
            .is_some()
        {
            self.record(Change::Joint(JointEdit::DissolveMultibody(body)));
            self.physics
                .multibody_joints
                .remove_multibody_articulations(body, true);
        }
    }

    /// Rapier disables a body's colliders only when the body is disabled. One that came later, or was
    /// enabled since, would go on colliding.
    pub(in super::super) fn disable_with_parent(&mut self, collider: ColliderHandle) {
        let collider = &self.physics.colliders[collider];
        let is_disabled = |&body: &RigidBodyHandle| {
            let body = &self.physics.bodies[body];
            !body.is_enabled() && !body.is_soft_frame()
        };
        if !self.is_plain
            && collider.is_enabled()
            && let Some(parent) = collider.parent().filter(is_disabled)
        {
            self[parent].set_enabled(true);
            self[parent].set_enabled(false);
        }
    }

    /// Rapier checks velocities before a step but forces only by their effect, which by then has
    /// spread to all that the body touches. With a NaN velocity, it disables the body and clears both.
    fn guard_forces(&mut self, handle: RigidBodyHandle) {
        let is_sound =
            |body: &RigidBody| body.user_force().is_finite() && body.user_torque().is_finite();
        if self.body(handle).is_some_and(|body| !is_sound(body)) {
            self[handle].set_linvel(Vector::NAN, false);
        }
    }

    fn guard_link(&mut self, handle: RigidBodyHandle) {
        let Some(link) = self.physics.multibody_joints.rigid_body_link(handle) else {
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

    /// A bad mass, damping or gravity scale would spread to all that the body touches.
    fn guard_settings(&mut self, handle: RigidBodyHandle) {
        let is_unsound = |body: &RigidBody| {
            body.is_enabled() && !body.is_soft_frame() && validate::body_settings(body).is_err()
        };
        if self.body(handle).is_some_and(is_unsound) {
            self.disable_body(handle);
        }
    }

    pub(super) fn disable_body(&mut self, handle: RigidBodyHandle) {
        self.dissolve_multibody_of(handle);
        self[handle].set_enabled(false);
        self.events.push(Event::BodyDisabled(handle));
    }
}
