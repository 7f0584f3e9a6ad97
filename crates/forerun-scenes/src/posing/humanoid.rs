//! The humanoid as bodies, joints and motors in a world.

use forerun::d3::BallDrive;
use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Joint, Part, TargetPose};

const FRICTION: f32 = 0.8;
/// Parts pass through each other. Rapier's contacts between bodies that spin together do not keep
/// angular momentum: at its default settings a tuck loses most of its spin within a second.
const PARTS: Group = Group::GROUP_32;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Muscle {
    Hinge(ImpulseJointHandle),
    Ball(BallDrive),
}

/// The handles of a humanoid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Humanoid {
    bodies: Vec<RigidBodyHandle>,
    muscles: Vec<(Part, Muscle)>,
}

impl Humanoid {
    /// Adds a humanoid at rest that holds `pose`, with its pelvis at `pelvis`.
    ///
    /// # Errors
    /// If `pelvis` is not finite.
    pub fn insert(world: &mut World, pelvis: Pose, pose: &TargetPose) -> Result<Self, WorldError> {
        let mut humanoid = Self {
            bodies: Vec::new(),
            muscles: Vec::new(),
        };
        for part in Part::ALL {
            let body = insert_part(world, part, pelvis * pose.pose_of(part))?;
            humanoid.bodies.push(body);
            if let Some(joint) = part.joint() {
                let muscle = connect(world, humanoid.body(joint.parent), body, &joint)?;
                humanoid.muscles.push((part, muscle));
            }
        }
        humanoid.set_target(world, pose)?;
        Ok(humanoid)
    }

    /// The body of `part`.
    #[must_use]
    pub fn body(&self, part: Part) -> RigidBodyHandle {
        self.bodies[part as usize]
    }

    /// The part that `body` is, if any.
    #[must_use]
    pub fn part(&self, body: RigidBodyHandle) -> Option<Part> {
        Part::ALL.into_iter().find(|&part| self.body(part) == body)
    }

    /// Has the muscles pull toward `pose` from now on.
    ///
    /// # Errors
    /// If a joint is not in `world`.
    pub fn set_target(&self, world: &mut World, pose: &TargetPose) -> Result<(), WorldError> {
        for &(part, muscle) in &self.muscles {
            let Some(joint) = part.joint() else { continue };
            match muscle {
                Muscle::Ball(drive) => {
                    drive.set_target(world, joint.rotation(pose.angles(part)))?
                }
                Muscle::Hinge(handle) => {
                    let hinge = world.impulse_joint_mut(handle);
                    hinge
                        .ok_or(WorldError::NoSuchImpulseJoint(handle))?
                        .data
                        .set_motor_position(
                            JointAxis::AngZ,
                            joint.about_axes(pose.angles(part)).z,
                            joint.strength.stiffness,
                            joint.strength.damping,
                        );
                }
            }
        }
        Ok(())
    }

    /// The centre of mass.
    pub(super) fn centre_of_mass(&self, world: &World) -> Vector {
        self.mean(world, RigidBody::center_of_mass)
    }

    /// The angular momentum about the centre of mass, in kg·m²/s.
    #[must_use]
    pub fn angular_momentum(&self, world: &World) -> Vector {
        let (centre, velocity) = (
            self.centre_of_mass(world),
            self.mean(world, RigidBody::linvel),
        );
        let share = |body: &RigidBody| {
            let arm = body.center_of_mass() - centre;
            own_inertia(body) * body.angvel() + arm.cross(body.linvel() - velocity) * body.mass()
        };
        self.bodies.iter().map(|&body| share(&world[body])).sum()
    }

    /// How fast it would turn if it froze in its present shape, in radians a second.
    #[must_use]
    pub fn spin(&self, world: &World) -> Vector {
        let centre = self.centre_of_mass(world);
        let share = |body: &RigidBody| {
            let arm = body.center_of_mass() - centre;
            let [x, y, z] = Vector::AXES.map(|axis| arm.cross(axis.cross(arm)));
            own_inertia(body) + Matrix::from_cols(x, y, z) * body.mass()
        };
        let inertia: Matrix = self.bodies.iter().map(|&body| share(&world[body])).sum();
        inertia.inverse() * self.angular_momentum(world)
    }

    /// Weighted by mass.
    fn mean(&self, world: &World, value: impl Fn(&RigidBody) -> Vector) -> Vector {
        let bodies = || self.bodies.iter().map(|&body| &world[body]);
        let total: Vector = bodies().map(|body| value(body) * body.mass()).sum();
        total / bodies().map(RigidBody::mass).sum::<f32>()
    }
}

/// About the body's own centre of mass, along the world's axes.
fn own_inertia(body: &RigidBody) -> Matrix {
    let turn = Matrix::from_quat(*body.rotation());
    let local = body
        .mass_properties()
        .local_mprops
        .reconstruct_inertia_matrix();
    turn * local * turn.transpose()
}

fn insert_part(world: &mut World, part: Part, pose: Pose) -> Result<RigidBodyHandle, WorldError> {
    let body = world.insert_body(RigidBodyBuilder::dynamic().pose(pose).can_sleep(false))?;
    let shapes = part.shapes();
    let volume: f32 = shapes
        .iter()
        .map(|(_, shape)| shape.mass_properties(1.0).mass())
        .sum();
    for (place, shape) in shapes {
        let collider = ColliderBuilder::new(shape)
            .position(place)
            .density(part.mass() / volume)
            .friction(FRICTION)
            .collision_groups(
                InteractionGroups::all()
                    .with_memberships(PARTS)
                    .with_filter(!PARTS),
            );
        world.insert_collider(collider, Some(body))?;
    }
    Ok(body)
}

fn connect(
    world: &mut World,
    parent: RigidBodyHandle,
    child: RigidBodyHandle,
    joint: &Joint,
) -> Result<Muscle, WorldError> {
    let ends = [joint.min, joint.max].map(|angles| joint.about_axes(angles));
    let (low, high) = (ends[0].min(ends[1]), ends[0].max(ends[1]));
    let with_locked = |axes| {
        GenericJointBuilder::new(JointAxesMask::LIN_AXES | axes)
            .local_frame1(joint.frame())
            .contacts_enabled(false)
            .limits(JointAxis::AngZ, [low.z, high.z])
    };
    if joint.is_hinge() {
        let hinge = with_locked(JointAxesMask::ANG_X | JointAxesMask::ANG_Y)
            .motor_model(JointAxis::AngZ, MotorModel::ForceBased)
            .motor_max_force(JointAxis::AngZ, joint.strength.max_torque);
        return Ok(Muscle::Hinge(
            world.insert_impulse_joint(parent, child, hinge)?,
        ));
    }
    let ball = with_locked(JointAxesMask::empty())
        .limits(JointAxis::AngX, [low.x, high.x])
        .limits(JointAxis::AngY, [low.y, high.y]);
    let ball = world.insert_impulse_joint(parent, child, ball)?;
    BallDrive::attach(world, ball, joint.strength).map(Muscle::Ball)
}
