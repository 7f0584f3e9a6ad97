//! The speed that a body may get from the motors and springs of its joints.

use super::Level;
use super::corrections::round::size_of;
use super::corrections::velocity_between;
use super::rapier::prelude::*;

impl Level<'_> {
    /// For any point of a body of this radius. Each motor may reach its speed at once, and each
    /// spring give up all its energy.
    pub(super) fn speed_from_motors(&self, handle: RigidBodyHandle, radius: f32) -> f32 {
        let physics = self.physics;
        let joints = physics.impulse_joints.attached_joints(handle);
        let joints = joints.map(|(first, second, _, joint)| ([first, second], &joint.data));
        let links = physics.multibody_joints.attached_joints(handle);
        let links = links.filter_map(|(.., joint)| {
            let (multibody, link) = physics.multibody_joints.get(joint)?;
            let link = multibody.link(link)?;
            let ends = [multibody.link(link.parent_id()?)?, link];
            Some((ends.map(MultibodyLink::rigid_body_handle), &link.joint.data))
        });
        let mass = physics.bodies[handle].mass();
        let speed_from = |(ends, joint): ([RigidBodyHandle; 2], &GenericJoint)| {
            let [first, second] = ends.map(|end| &physics.bodies[end]);
            let frames = [
                first.position() * joint.local_frame1,
                second.position() * joint.local_frame2,
            ];
            let apart = frames[0].inverse_transform_point(frames[1].translation);
            let angle = size_of(velocity_between(frames, second, 1.0).angvel);
            let arm = 2.0 * radius + frames[1].translation.distance(second.center_of_mass());
            let motors = joint.motors.iter().enumerate();
            let driven = motors.filter(|&(axis, _)| joint.motor_axes.bits() >> axis & 1 == 1);
            let speeds = driven.map(|(axis, motor)| {
                let (error, lever) = if axis >= DIM {
                    (angle + motor.target_pos.abs(), arm)
                } else if joint.coupled_axes.bits() >> axis & 1 == 1 {
                    (apart.length() - motor.target_pos, 1.0)
                } else {
                    (apart[axis] - motor.target_pos, 1.0)
                };
                let rate = match motor.model {
                    MotorModel::AccelerationBased => motor.stiffness.sqrt() * lever,
                    MotorModel::ForceBased => (motor.stiffness / mass).sqrt(),
                };
                // `max` drops the NaN of a body with no mass.
                motor.target_vel.abs() * lever + (error.abs() * rate).max(0.0)
            });
            speeds.sum::<f32>()
        };
        joints.chain(links).map(speed_from).sum()
    }
}
