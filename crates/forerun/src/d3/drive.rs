//! Driving a ball joint to a rotation.
//!
//! Rapier's three motors each aim at an angle of their own, which together are no rotation vector:
//! a large target settles tens of degrees off. They are exact only around zero. So the motors sit
//! on a second joint, whose frame turns with the target, and the limits stay on the first.

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;
use super::world::validate::{not_negative, require};
use super::{World, WorldError};

const ROTATION_AXES: [JointAxis; 3] = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];

/// How hard a [`BallDrive`] pulls: a damped spring with a limit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DriveStrength {
    /// Torque for each radian from the target.
    pub stiffness: f32,
    /// Torque against each radian a second between the two bodies.
    pub damping: f32,
    /// The most torque about each of the target's three axes.
    pub max_torque: f32,
}

impl DriveStrength {
    /// In N·m/rad, N·m·s/rad and N·m. A human hip is about `new(600.0, 60.0, 200.0)`.
    #[must_use]
    pub const fn new(stiffness: f32, damping: f32, max_torque: f32) -> Self {
        Self {
            stiffness,
            damping,
            max_torque,
        }
    }

    fn apply(self, motors: &mut GenericJoint) {
        // With no spring and no damper, rapier's motors would brake with all their torque.
        let is_limp = self.stiffness == 0.0 && self.damping == 0.0;
        let max_torque = if is_limp { 0.0 } else { self.max_torque };
        for axis in ROTATION_AXES {
            motors
                .set_motor_model(axis, MotorModel::ForceBased)
                .set_motor_position(axis, 0.0, self.stiffness, self.damping)
                .set_motor_max_force(axis, max_torque);
        }
    }

    fn check(self) -> Result<Self, WorldError> {
        not_negative(self.stiffness, "a drive's stiffness")?;
        not_negative(self.damping, "a drive's damping")?;
        not_negative(self.max_torque, "a drive's maximum torque")?;
        Ok(self)
    }
}

/// Motors that turn a ball joint to a target rotation by the shortest way, within its limits.
///
/// This is a handle: keep it in the game's state. The drive itself is a second impulse joint
/// between the two bodies, so it forks and saves with the world, and is removed when either body is
/// removed.
///
/// It drives only impulse joints. The torque limit applies to each of three axes, so the total can
/// reach √3 times it. The joint is limp if that limit is zero, or if stiffness and damping both are.
///
/// ```
/// use forerun::d3::prelude::*;
/// use forerun::d3::{BallDrive, DriveStrength};
///
/// let mut world = World::new();
/// let socket = world.insert_body(RigidBodyBuilder::fixed())?;
/// let (eye, _) = world.insert(RigidBodyBuilder::dynamic(), ColliderBuilder::ball(0.5))?;
/// let joint = world.insert_impulse_joint(socket, eye, SphericalJointBuilder::new())?;
///
/// let drive = BallDrive::attach(&mut world, joint, DriveStrength::new(60.0, 6.0, 20.0))?;
/// let target = Rotation::from_scaled_axis(Vector::new(1.5, -1.0, 2.0));
/// drive.set_target(&mut world, target)?;
///
/// let prediction = world.fork().run(120)?;
/// assert!(prediction.end()[eye].rotation().angle_between(target) < 0.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BallDrive {
    joint: ImpulseJointHandle,
    motors: ImpulseJointHandle,
}

impl BallDrive {
    /// Adds a drive to `joint`, which is left as it is. The first target is the identity.
    ///
    /// # Errors
    /// If `joint` is stale or locks a rotation, or `strength` is negative or not finite.
    pub fn attach(
        world: &mut World,
        joint: ImpulseJointHandle,
        strength: DriveStrength,
    ) -> Result<Self, WorldError> {
        let ball = existing(world, joint)?;
        require(
            !ball.data.locked_axes.intersects(JointAxesMask::ANG_AXES),
            "a drive's joint",
            "free to turn about all three axes: drive a hinge with its own motor",
        )?;
        let mut motors = GenericJointBuilder::new(JointAxesMask::empty())
            .local_frame1(ball.data.local_frame1)
            .local_frame2(ball.data.local_frame2)
            .build();
        strength.check()?.apply(&mut motors);
        let motors = world.insert_impulse_joint(ball.body1(), ball.body2(), motors)?;
        Ok(Self { joint, motors })
    }

    /// Aims the joint's second frame at `target`, given in its first frame. The target stays in
    /// effect until the next call. Setting the same one again lets sleeping bodies sleep.
    ///
    /// # Errors
    /// If the joint or the drive is gone, or `target` cannot be normalised.
    pub fn set_target(self, world: &mut World, target: Rotation) -> Result<(), WorldError> {
        let is_rotation = target.length_squared().is_normal();
        require(is_rotation, "a drive's target", "finite and not zero")?;
        let ball = &existing(world, self.joint)?.data;
        let mut aimed = ball.local_frame1;
        aimed.rotation *= target.normalize();
        let frames = (aimed, ball.local_frame2);

        let motors = &existing(world, self.motors)?.data;
        if (motors.local_frame1, motors.local_frame2) != frames {
            let motors = &mut world[self.motors].data;
            (motors.local_frame1, motors.local_frame2) = frames;
        }
        Ok(())
    }

    /// Changes how hard it pulls. A `max_torque` of zero makes the joint limp.
    ///
    /// # Errors
    /// If the drive is gone, or `strength` is negative or not finite.
    pub fn set_strength(
        self,
        world: &mut World,
        strength: DriveStrength,
    ) -> Result<(), WorldError> {
        existing(world, self.motors)?;
        strength.check()?.apply(&mut world[self.motors].data);
        Ok(())
    }

    /// Removes the drive. Call it when you remove the joint, or the motors keep turning the bodies.
    pub fn remove(self, world: &mut World) {
        world.remove_impulse_joint(self.motors);
    }
}

fn existing(world: &World, joint: ImpulseJointHandle) -> Result<&ImpulseJoint, WorldError> {
    world
        .impulse_joint(joint)
        .ok_or(WorldError::NoSuchImpulseJoint(joint))
}
