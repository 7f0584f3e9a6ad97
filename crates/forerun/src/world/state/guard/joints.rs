//! Impulse joints that were added or edited, or whose bodies were.

use super::rapier::prelude::*;
use super::soft::stays_enabled;
use super::validate::{self, has_finite_motion};
use super::{Event, State, unqueued_joint_mut};

impl State {
    pub(super) fn guard_joints(&mut self) {
        let joints = self.journal.touched_joints(&self.physics.impulse_joints);
        for joint in joints.collect::<Vec<_>>() {
            self.guard_joint(joint);
        }
        let bodies = self.journal.jointed_bodies(&self.physics.impulse_joints);
        for body in bodies.collect::<Vec<_>>() {
            self.drop_rows_on_locked_axes(body);
        }
    }

    /// A NaN in a joint would spread to both bodies, and to all that they touch.
    fn guard_joint(&mut self, handle: ImpulseJointHandle) {
        let is_unsound = |joint: &ImpulseJoint| {
            joint.data.enabled != JointEnabled::Disabled && validate::joint(&joint.data).is_err()
        };
        if self.impulse_joint(handle).is_some_and(is_unsound) {
            self[handle].data.enabled = JointEnabled::Disabled;
            self.events.push(Event::ImpulseJointDisabled(handle));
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

    /// Rapier disables a joint along with a body, but not one that is added or enabled later, and
    /// it enables a joint when just one of two disabled bodies comes back. The solver then panics.
    /// Only a joint that the user has disabled is safe from that, so these pose as such for a step.
    pub(super) fn hold_joints_of_disabled_bodies(&mut self) -> Vec<ImpulseJointHandle> {
        let takes_part = |body: RigidBodyHandle| {
            let soft = self[body]
                .soft_body()
                .and_then(|soft| self.physics.soft_bodies.get(soft));
            // A soft body's root follows it, but only once the step has begun.
            let is_enabled = match soft.filter(|soft| soft.root_body() == body) {
                Some(soft) => stays_enabled(soft),
                None => self[body].is_enabled(),
            };
            is_enabled && has_finite_motion(&self[body])
        };
        let mut held = Vec::new();
        for body in self
            .edits
            .bodies()
            .chain(self.journal.jointed_bodies(&self.physics.impulse_joints))
        {
            for (body1, body2, handle, joint) in self.physics.impulse_joints.attached_joints(body) {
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

    /// Hands joints back to rapier, which enables them when their bodies are.
    pub(super) fn release_joints(&mut self, held: &[ImpulseJointHandle]) {
        for &handle in held {
            // A queued edit would be lost in a save.
            if let Some(joint) = unqueued_joint_mut(&mut self.physics.impulse_joints, handle) {
                joint.data.enabled = JointEnabled::DisabledByAttachedBody;
            }
        }
    }
}
