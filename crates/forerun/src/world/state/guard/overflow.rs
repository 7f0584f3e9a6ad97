//! Multibodies whose numbers may overflow in mid-step.
//!
//! Rapier disables a body that turns non-finite, but only after the step. Within it, an axis that
//! has both a motor and limits clamps its speed between two NaNs, which panics. So a multibody that
//! is in danger takes the step with one of the two: the limits if it is at them, or else the motor.
//! So do those that it is joined to or touches, as a NaN spreads.
//!
//! No edit need come first, so this looks at every multibody. So does rapier's step, at more cost.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::rapier::na::DMatrix;
use super::rapier::prelude::*;
use super::rapier::utils::DotProduct;
use super::{Key, State, least_inertia};

/// A joint's speed or distance, in radians or length units. Each solver iteration can square it.
const MAX_MOTION: f32 = 1e4;
/// A stiffness, damping, mass or force.
const MAX_STRENGTH: f32 = 1e15;
/// A share of a mass that is lost in the rounding of a sum.
const NEGLIGIBLE: f32 = 1e-6;

/// A joint's axes as the game set them.
pub(super) struct HeldAxes {
    joint: MultibodyJointHandle,
    motors: JointAxesMask,
    limits: JointAxesMask,
}

impl State {
    pub(super) fn hold_axes_in_danger(&mut self) -> Vec<HeldAxes> {
        let joints = &self.physics.multibody_joints;
        let links = || joints.multibodies().flat_map(Multibody::links);
        let is_clamped = |link: &&MultibodyLink| !clamped_axes(&link.joint.data).is_empty();
        if !links().any(|link| is_clamped(&link)) {
            return Vec::new();
        }
        let in_danger = self.bodies_in_danger();
        let held: Vec<HeldAxes> = links()
            .filter(is_clamped)
            .filter(|link| in_danger.contains(&link.rigid_body_handle().into_raw_parts()))
            .map(|link| HeldAxes {
                joint: MultibodyJointHandle(link.rigid_body_handle().0),
                motors: link.joint.data.motor_axes,
                limits: link.joint.data.limit_axes,
            })
            .collect();
        for axes in &held {
            if let Some(joint) = self.held_joint(axes) {
                keep_motor_or_limits(joint);
            }
        }
        held
    }

    pub(super) fn release_axes(&mut self, held: &[HeldAxes]) {
        for axes in held {
            if let Some(joint) = self.held_joint(axes) {
                joint.data.motor_axes = axes.motors;
                joint.data.limit_axes = axes.limits;
            }
        }
    }

    fn held_joint(&mut self, axes: &HeldAxes) -> Option<&mut MultibodyJoint> {
        let (multibody, link) = self.physics.multibody_joints.get_mut(axes.joint)?;
        Some(&mut multibody.link_mut(link)?.joint)
    }

    /// The bodies that may overflow, and all that they can pass a NaN on to.
    fn bodies_in_danger(&self) -> BTreeSet<Key> {
        let physics = &*self.physics;
        let mut next: Vec<RigidBodyHandle> = physics
            .multibody_joints
            .multibodies()
            .filter(|multibody| self.may_overflow(multibody))
            .flat_map(Multibody::links)
            .map(MultibodyLink::rigid_body_handle)
            .collect();
        // What was joined to a multibody that blew up can outlive it, at an absurd speed.
        let is_runaway = |body: &RigidBody| !has_tame_speed(body, self.reach());
        let moving = physics.islands.active_bodies().chain(self.edits.bodies());
        next.extend(moving.filter(|&body| self.body(body).is_some_and(is_runaway)));
        let mut found = BTreeSet::new();
        while let Some(body) = next.pop() {
            // Even a fixed root is solved with its multibody's numbers.
            let passes_it_on = self
                .body(body)
                .is_some_and(|body| body.is_dynamic() || body.is_soft_frame() || is_runaway(body))
                || physics.multibody_joints.rigid_body_link(body).is_some();
            if !passes_it_on || !found.insert(body.into_raw_parts()) {
                continue;
            }
            let joints = physics.impulse_joints.attached_joints(body);
            next.extend(joints.flat_map(|(first, second, ..)| [first, second]));
            next.extend(physics.multibody_joints.attached_bodies(body));
            let near = self[body]
                .colliders()
                .iter()
                .flat_map(|&collider| physics.contact_pairs_with(collider))
                .flat_map(|pair| [pair.collider1, pair.collider2]);
            next.extend(near.filter_map(|collider| self.collider(collider)?.parent()));
        }
        found
    }

    fn reach(&self) -> f32 {
        MAX_MOTION * self.physics.integration_parameters.length_unit.max(1.0)
    }

    fn may_overflow(&self, multibody: &Multibody) -> bool {
        let reach = self.reach();
        let bodies: Vec<Cow<RigidBody>> = multibody
            .links()
            .map(|link| self.with_mass_up_to_date(link.rigid_body_handle()))
            .collect();
        let dt = self.physics.integration_parameters.dt;
        let mut links = multibody.links().zip(&bodies);
        let is_tame = has_tame_settings(multibody, reach)
            && links.all(|(link, body)| {
                is_tame_link(link, reach)
                    && is_tame_body(body, reach)
                    && !self.has_wild_joint(link.rigid_body_handle(), reach)
                    && has_tame_motors(&link.joint, body, reach, dt)
            });
        !is_tame || (has_weightless_link(&bodies) && self.can_move_for_free(multibody, &bodies))
    }

    /// What has blown up on the other end of an impulse joint can be left very far away. A joint to a
    /// soft body can blow up within one step, with no sign before.
    fn has_wild_joint(&self, body: RigidBodyHandle, reach: f32) -> bool {
        let mut joints = self.physics.impulse_joints.attached_joints(body);
        joints.any(|(.., joint)| {
            let first = self[joint.body1()].position() * joint.data.local_anchor1();
            let second = self[joint.body2()].position() * joint.data.local_anchor2();
            let is_soft =
                self[joint.body1()].is_soft_frame() || self[joint.body2()].is_soft_frame();
            joint.data.is_enabled() && (is_soft || first.distance(second) > reach)
        })
    }

    /// The body as the next step will find it.
    fn with_mass_up_to_date(&self, handle: RigidBodyHandle) -> Cow<'_, RigidBody> {
        let mut body = Cow::Borrowed(&self[handle]);
        if self.edits.may_change_mass(handle, &body) {
            body.to_mut()
                .recompute_mass_properties_from_colliders(&self.physics.colliders);
        }
        body
    }

    /// Whether some motion of the joints moves no mass, so that any force makes it infinitely fast.
    fn can_move_for_free(&self, multibody: &Multibody, bodies: &[Cow<RigidBody>]) -> bool {
        let mut posed = multibody.clone();
        posed.forward_kinematics(&self.physics.bodies, true);
        let dt = self.physics.integration_parameters.dt;
        let mut masses = DMatrix::from_diagonal(&(posed.damping() * dt + posed.armature()));
        for (link, body) in bodies.iter().enumerate() {
            for (axis, motion) in posed.body_jacobian(link).row_iter().enumerate() {
                masses += motion.tr_mul(&motion) * inertia_along(body, axis);
            }
        }
        let own = masses.diagonal();
        // Each pivot is what is left of an axis's own mass once the axes before it give way.
        masses.cholesky().is_none_or(|factors| {
            let pivots = factors.l_dirty().diagonal();
            let mut pairs = pivots.iter().zip(&own);
            pairs.any(|(pivot, own)| pivot * pivot <= 10.0 * NEGLIGIBLE * own)
        })
    }
}

fn clamped_axes(joint: &GenericJoint) -> JointAxesMask {
    (joint.motor_axes & joint.limit_axes).difference(joint.locked_axes)
}

fn keep_motor_or_limits(joint: &mut MultibodyJoint) {
    let clamped = clamped_axes(&joint.data);
    for axis in 0..SPATIAL_DIM {
        let mask = JointAxesMask::from_bits_truncate(1 << axis) & clamped;
        let (limits, position) = (joint.data.limits[axis], joint.coords()[axis]);
        if limits.min <= position && position <= limits.max {
            joint.data.limit_axes.remove(mask);
        } else {
            joint.data.motor_axes.remove(mask);
        }
    }
}

fn is_modest(strength: f32) -> bool {
    (0.0..=MAX_STRENGTH).contains(&strength)
}

fn has_tame_settings(multibody: &Multibody, reach: f32) -> bool {
    let is_tame_coupling = |coupling: &MultibodyDofCoupling| {
        coupling.coeff.abs() <= MAX_MOTION && coupling.offset.abs() <= reach
    };
    let mut strengths = multibody.damping().iter().chain(multibody.armature());
    multibody
        .generalized_velocity()
        .iter()
        .all(|speed| speed.abs() <= reach)
        && strengths.all(|&strength| is_modest(strength))
        && multibody.couplings().iter().all(is_tame_coupling)
}

fn is_tame_link(link: &MultibodyLink, reach: f32) -> bool {
    let joint = &link.joint;
    let is_tame_axis = |axis: usize| {
        let position = joint.coords()[axis];
        let is_near = |target: f32| (target - position).abs() <= reach;
        let limits = &joint.data.limits[axis];
        let (stiffness, rest) = joint.spring(axis);
        (stiffness == 0.0 || (is_modest(stiffness) && is_near(rest)))
            && (!has_axis(joint.data.limit_axes, axis)
                || is_near(position.max(limits.min).min(limits.max)))
    };
    let offsets = [
        joint.body_to_parent(),
        joint.data.local_frame1,
        joint.data.local_frame2,
    ];
    let is_tame_offset = |offset: &Pose| {
        let stretch = (offset.rotation * Vector::ONE).length() / Vector::ONE.length();
        // A root's joint is its place in the world.
        let is_near = match link.is_root() {
            true => is_tame_place(offset.translation, reach),
            false => offset.translation.length() <= reach,
        };
        is_near && (stretch - 1.0).abs() < 0.5
    };
    let softness = joint.data.softness;
    (0..SPATIAL_DIM).all(is_tame_axis)
        && offsets.iter().all(is_tame_offset)
        && is_modest(softness.natural_frequency)
        && is_modest(softness.damping_ratio)
}

/// Games ask for an absurd speed to mean full throttle. That is safe within limits, or if the motor
/// is too weak to get there. Only a negative stiffness or damping takes a motor past its target.
fn has_tame_motors(joint: &MultibodyJoint, body: &RigidBody, reach: f32, dt: f32) -> bool {
    let driven = joint.data.motor_axes.difference(joint.data.locked_axes);
    let mut axes = (0..SPATIAL_DIM).filter(|&axis| has_axis(driven, axis));
    axes.all(|axis| {
        let (motor, limits) = (&joint.data.motors[axis], &joint.data.limits[axis]);
        let is_near = |target: f32| (target - joint.coords()[axis]).abs() <= reach;
        let is_confined =
            has_axis(joint.data.limit_axes, axis) && limits.max - limits.min <= reach * dt;
        let inertia = inertia_along(body, axis);
        let gain = match motor.model {
            MotorModel::AccelerationBased => motor.damping,
            MotorModel::ForceBased => motor.damping / inertia,
        };
        let is_weak = motor.max_force * dt <= reach * inertia
            || (motor.stiffness == 0.0 && (gain * motor.target_vel).abs() * dt <= reach);
        (motor.target_vel.abs() <= reach || is_confined || is_weak)
            && (motor.stiffness == 0.0 || is_near(motor.target_pos))
            && motor.stiffness.min(motor.damping) >= 0.0
    })
}

fn has_axis(axes: JointAxesMask, axis: usize) -> bool {
    axes.bits() & (1 << axis) != 0
}

/// Far enough from the origin, rounding alone tears the links apart.
fn is_tame_place(place: Vector, reach: f32) -> bool {
    place.length() * NEGLIGIBLE <= reach
}

/// An ordinary body's speed is capped before it moves the body, so only a vast one overflows.
fn has_tame_speed(body: &RigidBody, reach: f32) -> bool {
    let spin = body.angvel().gdot(body.angvel()).sqrt();
    body.linvel().length().max(spin) * NEGLIGIBLE <= reach
}

fn is_tame_body(body: &RigidBody, reach: f32) -> bool {
    is_tame_place(body.translation(), reach)
        && is_modest(body.mass())
        && is_modest(body.user_force().length())
        && is_modest(body.user_torque().gdot(body.user_torque()).sqrt())
        && body.gravity_scale().abs() <= MAX_MOTION
}

/// The mass along one of the world's axes, or the least inertia for an axis of rotation.
fn inertia_along(body: &RigidBody, axis: usize) -> f32 {
    if axis < DIM {
        body.mass_properties().effective_mass()[axis]
    } else {
        least_inertia(body)
    }
}

fn has_weightless_link(bodies: &[Cow<RigidBody>]) -> bool {
    let moving = || bodies.iter().filter(|body| body.is_dynamic());
    (0..SPATIAL_DIM).any(|axis| {
        let inertias = || moving().map(|body| inertia_along(body, axis));
        let greatest = inertias().fold(0.0, f32::max);
        inertias().any(|inertia| inertia <= NEGLIGIBLE * greatest)
    })
}
