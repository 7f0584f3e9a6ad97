//! The rider's arms, the drive and the brakes, as motors on the hinges.

use forerun::d3::prelude::*;

use super::controls::limited;
use super::parts::WHEELS;
use super::{MAX_SPEED, MAX_STEER, Steering};

/// The rider's arms, in N·m/rad, N·m·s/rad and N·m.
const ARM_STIFFNESS: f32 = 300.0;
const ARM_DAMPING: f32 = 10.0;
const MAX_ARM_TORQUE: f32 = 50.0;
/// In N·m: on the rear wheel, and on each wheel.
const MAX_DRIVE_TORQUE: f32 = 80.0;
const MAX_BRAKE_TORQUE: f32 = 55.0;
/// In N·m·s/rad. So stiff that a velocity motor gives its full torque until it is at speed.
const MOTOR_GAIN: f32 = 1000.0;
/// In rad/s. The handlebar never turns this fast, so a motor aiming for it gives a steady torque.
const UNREACHED_STEER_RATE: f32 = 100.0;

/// For the rear and the front hub.
pub(super) fn hub_motors(throttle: f32) -> [Option<JointMotor>; 2] {
    let throttle = limited(throttle, 1.0);
    let top_spin = MAX_SPEED / WHEELS[0].centre.y;
    let drive = (throttle > 0.0).then(|| velocity_motor(top_spin, throttle * MAX_DRIVE_TORQUE));
    let brake = (throttle < 0.0).then(|| velocity_motor(0.0, -throttle * MAX_BRAKE_TORQUE));
    [brake.or(drive), brake]
}

fn velocity_motor(target_vel: f32, max_force: f32) -> JointMotor {
    JointMotor {
        target_vel,
        max_force,
        damping: MOTOR_GAIN,
        model: MotorModel::ForceBased,
        ..JointMotor::default()
    }
}

pub(super) fn steering_motor(steering: Steering) -> Option<JointMotor> {
    match steering {
        Steering::HandsFree => None,
        Steering::Angle(angle) => Some(JointMotor {
            target_pos: limited(angle, MAX_STEER),
            stiffness: ARM_STIFFNESS,
            damping: ARM_DAMPING,
            ..velocity_motor(0.0, MAX_ARM_TORQUE)
        }),
        Steering::Torque(torque) => {
            let torque = limited(torque, MAX_ARM_TORQUE);
            let rate = UNREACHED_STEER_RATE.copysign(torque);
            Some(velocity_motor(rate, torque.abs()))
        }
    }
}

/// An idle hinge is left alone, because every edit of a joint is journalled.
pub(super) fn set_motor(world: &mut World, hinge: ImpulseJointHandle, motor: Option<JointMotor>) {
    if motor.is_some() || !world[hinge].data.motor_axes.is_empty() {
        let joint = &mut world[hinge].data;
        joint.motor_axes.set(JointAxesMask::ANG_X, motor.is_some());
        joint.motors[JointAxis::AngX as usize] = motor.unwrap_or_default();
    }
}
