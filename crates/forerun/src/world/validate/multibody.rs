//! A multibody that the game has had in its hands.

use super::super::rapier::prelude::*;
use super::{Checked, WorldError, finite, require};

/// A frame that is made from too long an axis scales all the links below it by that length.
const MAX_AXIS_LENGTH: f32 = 1e3;

pub(in super::super) struct Fault {
    /// The body of the link that is at fault, if it is one link's fault.
    pub link: Option<RigidBodyHandle>,
    pub cause: WorldError,
}

pub(in super::super) fn multibody(
    multibody: &Multibody,
    has_dynamic_root: bool,
) -> Result<(), Fault> {
    let of_whole = |cause| Fault { link: None, cause };
    vectors(multibody).map_err(of_whole)?;
    let starts = multibody.links().map(MultibodyLink::assembly_id);
    let ends = starts.skip(1).chain([multibody.ndofs()]);
    for (checked, end) in multibody.links().zip(ends) {
        link(multibody, checked, end).map_err(|cause| Fault {
            link: Some(checked.rigid_body_handle()),
            cause,
        })?;
    }
    couplings(multibody, has_dynamic_root).map_err(of_whole)
}

/// How many of a joint's rotations are not locked. Rapier has no multibody joint for two.
pub(in super::super) fn free_rotations(joint: &GenericJoint) -> u32 {
    let free = JointAxesMask::ANG_AXES.difference(joint.locked_axes);
    free.bits().count_ones()
}

fn vectors(multibody: &Multibody) -> Checked {
    let (damping, armature) = (multibody.damping(), multibody.armature());
    require(
        [damping, armature, multibody.frictions()]
            .iter()
            .all(|rows| rows.len() == multibody.ndofs()),
        "a multibody's damping, armature and friction",
        "given for each free axis",
    )?;
    // Infinite friction is a brake.
    finite(
        damping.iter().chain(armature).all(|row| row.is_finite()),
        "a multibody's damping and armature",
    )
}

/// `end` is the row of the multibody's vectors at which the next link's free axes start.
fn link(multibody: &Multibody, link: &MultibodyLink, end: usize) -> Checked {
    let joint = &link.joint;
    super::joint(&without_harmless_faults(joint.data))?;
    require(
        JointAxesMask::all().contains(joint.data.locked_axes)
            && free_rotations(&joint.data) != 2
            && link.assembly_id() + joint.ndofs() == end,
        "a multibody joint's locked axes",
        "as many as when it was inserted",
    )?;
    let frames = [joint.data.local_frame1, joint.data.local_frame2];
    require(
        frames
            .iter()
            .all(|frame| frame.rotation.length() <= MAX_AXIS_LENGTH),
        "a multibody joint's axes",
        "of unit length",
    )?;
    let mut springs = (0..SPATIAL_DIM).map(|axis| joint.spring(axis));
    finite(
        springs.all(|(stiffness, rest)| stiffness.is_finite() && rest.is_finite()),
        "a multibody joint's springs",
    )?;
    let velocity = multibody.joint_velocity(link);
    finite(
        joint.body_to_parent().is_finite()
            && (0..SPATIAL_DIM).all(|axis| joint.coords()[axis].is_finite())
            && velocity.iter().all(|speed| speed.is_finite()),
        "a multibody joint's position and velocity",
    )
}

/// Insertion refuses these, but rapier steps them, and so games may set them by an edit.
fn without_harmless_faults(mut joint: GenericJoint) -> GenericJoint {
    joint.softness.natural_frequency = joint.softness.natural_frequency.abs();
    joint.softness.damping_ratio = joint.softness.damping_ratio.abs();
    for axis in 0..SPATIAL_DIM {
        let (limits, motor) = (&mut joint.limits[axis], &mut joint.motors[axis]);
        motor.stiffness = motor.stiffness.abs();
        motor.damping = match motor.damping {
            f32::INFINITY => f32::MAX,
            damping => damping.abs(),
        };
        // A motor clamps its speed between the two, which panics if they are crossed.
        if limits.min > limits.max && joint.motor_axes.bits() & (1 << axis) == 0 {
            limits.max = limits.min;
        }
    }
    joint
}

fn couplings(multibody: &Multibody, has_dynamic_root: bool) -> Checked {
    let names_free_axis = |link: usize, free_axis: usize, axis: usize| {
        multibody.link(link).is_some_and(|link| {
            // A root's joint is about to follow the type of its body.
            let count = match (link.is_root(), has_dynamic_root) {
                (true, true) => SPATIAL_DIM,
                (true, false) => 0,
                (false, _) => link.joint.ndofs(),
            };
            free_axis < count && axis < SPATIAL_DIM
        })
    };
    for coupling in multibody.couplings() {
        require(
            names_free_axis(coupling.link1, coupling.dof1, coupling.axis1)
                && names_free_axis(coupling.link2, coupling.dof2, coupling.axis2),
            "a coupling's axes",
            "free axes of the multibody's links",
        )?;
        finite(
            coupling.coeff.is_finite() && coupling.offset.is_finite(),
            "a coupling's ratio and offset",
        )?;
    }
    Ok(())
}
