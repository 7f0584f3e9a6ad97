//! A person of 1.8 m and 72 kg, seen from the right.

use forerun::d2::prelude::*;
use serde::{Deserialize, Serialize};

use super::parts::{Part, Side};
use super::stance::Stance;

/// With the soles of [`Stance::START`] on the ground.
const HIP_HEIGHT_METRES: f32 = 0.915;
const FRICTION: f32 = 1.0;
/// A motor's damping, in N·m·s/rad, as a share of its stiffness.
const DAMPING_SECONDS: f32 = 0.03;
/// Added to each part of a leg, in kg·m². In four iterations the solver cannot pass the body's
/// weight through a foot that turns as easily as a real one, and a standing runner sags.
const EXTRA_LEG_INERTIA: f32 = 0.15;
/// The share of a motor's torque that is left after a fall.
const LIMP_STRENGTH: f32 = 0.02;

/// One of the runner's twelve bodies. Its origin is at the joint to its parent; the torso's is at
/// the hips.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limb {
    /// What it is.
    pub part: Part,
    /// Where it is.
    pub side: Side,
    /// Its body.
    pub body: RigidBodyHandle,
    joint: Option<ImpulseJointHandle>,
}

/// How a part hangs from its parent.
struct Socket {
    parent: Part,
    /// In the parent's frame, in metres.
    anchor: [f32; 2],
    limits_radians: [f32; 2],
    /// In N·m/rad.
    stiffness: f32,
    /// In N·m.
    max_torque: f32,
}

impl Part {
    /// Whether it may touch the ground without ending the run.
    #[must_use]
    pub fn is_leg(self) -> bool {
        matches!(self, Self::Thigh | Self::Shin | Self::Foot)
    }

    fn socket(self) -> Option<Socket> {
        let (parent, anchor, limits_radians, stiffness, max_torque) = match self {
            Self::Torso => return None,
            Self::Head => (Self::Torso, [0.0, 0.57], [-0.6, 0.6], 300.0, 40.0),
            Self::UpperArm => (Self::Torso, [0.0, 0.48], [-1.4, 2.8], 400.0, 60.0),
            Self::Forearm => (Self::UpperArm, [0.0, -0.29], [0.0, 2.5], 160.0, 40.0),
            Self::Thigh => (Self::Torso, [0.0, 0.0], [-0.8, 2.0], 3000.0, 250.0),
            Self::Shin => (Self::Thigh, [0.0, -0.44], [-2.4, 0.0], 3000.0, 250.0),
            Self::Foot => (Self::Shin, [0.0, -0.43], [-0.8, 0.6], 1400.0, 150.0),
        };
        Some(Socket {
            parent,
            anchor,
            limits_radians,
            stiffness,
            max_torque,
        })
    }

    /// Its shapes, each a capsule: two ends and a radius in metres, and a mass in kilograms.
    fn capsules(self) -> &'static [([f32; 2], [f32; 2], f32, f32)] {
        match self {
            Self::Torso => &[
                ([0.0, 0.03], [0.0, 0.25], 0.105, 16.0),
                ([0.01, 0.3], [0.005, 0.43], 0.122, 19.0),
            ],
            Self::Head => &[
                ([0.0, -0.02], [0.01, 0.07], 0.045, 1.0),
                ([0.03, 0.135], [0.02, 0.18], 0.098, 4.45),
                ([0.115, 0.165], [0.135, 0.135], 0.016, 0.05),
            ],
            Self::UpperArm => &[([0.0, 0.0], [0.0, -0.28], 0.047, 2.0)],
            Self::Forearm => &[
                ([0.0, 0.0], [0.0, -0.24], 0.037, 1.15),
                ([0.0, -0.28], [0.0, -0.31], 0.044, 0.45),
            ],
            Self::Thigh => &[([0.0, -0.02], [0.0, -0.41], 0.076, 7.4)],
            Self::Shin => &[([0.0, -0.01], [0.0, -0.41], 0.052, 3.4)],
            Self::Foot => &[([-0.035, -0.04], [0.16, -0.04], 0.04, 1.35)],
        }
    }
}

impl Limb {
    /// Aims its motor at `stance`.
    pub(super) fn aim(&self, world: &mut World, stance: Stance) {
        if let Some((joint, socket)) = self.joint.zip(self.part.socket()) {
            let (angle, stiffness) = (stance.angle(self.part, self.side), socket.stiffness);
            let damping = stiffness * DAMPING_SECONDS;
            world[joint]
                .data
                .set_motor_position(JointAxis::AngX, angle, stiffness, damping);
        }
    }

    /// Takes nearly all the strength out of its motor.
    pub(super) fn go_limp(&self, world: &mut World) {
        if let Some((joint, socket)) = self.joint.zip(self.part.socket()) {
            let torque = socket.max_torque * LIMP_STRENGTH;
            world[joint]
                .data
                .set_motor_max_force(JointAxis::AngX, torque);
        }
    }
}

/// Stands a runner at the origin. Limbs and colliders are in order from far to near, for drawing.
pub(super) fn build(world: &mut World) -> Result<Vec<Limb>, WorldError> {
    use Part::{Foot, Forearm, Head, Shin, Thigh, Torso, UpperArm};
    let sides = [
        (Side::Left, &[UpperArm, Forearm, Thigh, Shin, Foot][..]),
        (Side::Middle, &[Head, Torso]),
        (Side::Right, &[Thigh, Shin, Foot, UpperArm, Forearm]),
    ];
    let mut limbs = Vec::new();
    for (side, parts) in sides {
        for &part in parts {
            limbs.push(add_limb(world, part, side)?);
        }
    }
    for index in 0..limbs.len() {
        limbs[index].joint = attach(world, &limbs[index], &limbs)?;
        limbs[index].aim(world, Stance::START);
    }
    Ok(limbs)
}

fn add_limb(world: &mut World, part: Part, side: Side) -> Result<Limb, WorldError> {
    let inertia = if part.is_leg() {
        EXTRA_LEG_INERTIA
    } else {
        0.0
    };
    let body = RigidBodyBuilder::dynamic()
        .pose(start_pose(part, side))
        .additional_mass_properties(MassProperties::new(Vector::ZERO, 0.0, inertia));
    let body = world.insert_body(body)?;
    // Limbs pass each other, as they would at different depths.
    let groups = InteractionGroups::all()
        .with_memberships(Group::GROUP_2)
        .with_filter(Group::GROUP_1);
    for &(from, to, radius, mass) in part.capsules() {
        let capsule = ColliderBuilder::capsule_from_endpoints(from.into(), to.into(), radius);
        let collider = capsule.mass(mass).friction(FRICTION);
        world.insert_collider(collider.collision_groups(groups), Some(body))?;
    }
    Ok(Limb {
        part,
        side,
        body,
        joint: None,
    })
}

fn start_pose(part: Part, side: Side) -> Pose {
    match part.socket() {
        None => Pose::from_translation(Vector::Y * HIP_HEIGHT_METRES),
        Some(socket) => {
            let angle = Stance::START.angle(part, side);
            start_pose(socket.parent, side) * Pose::new(socket.anchor.into(), angle)
        }
    }
}

fn attach(
    world: &mut World,
    limb: &Limb,
    limbs: &[Limb],
) -> Result<Option<ImpulseJointHandle>, WorldError> {
    let Some(socket) = limb.part.socket() else {
        return Ok(None);
    };
    let is_parent = |other: &&Limb| {
        other.part == socket.parent && [limb.side, Side::Middle].contains(&other.side)
    };
    let parent = limbs.iter().find(is_parent).expect("the body is whole");
    let hinge = RevoluteJointBuilder::new()
        .local_anchor1(socket.anchor.into())
        .limits(socket.limits_radians)
        .motor_model(MotorModel::ForceBased)
        .motor_max_force(socket.max_torque);
    world
        .insert_impulse_joint(parent.body, limb.body, hinge)
        .map(Some)
}
