//! Seeded uses of every public field and setter of a multibody and its joints.

use forerun::Rng;

use super::*;

/// One of the numbers that a game should not give, or that are valid and far too large.
pub fn wild_number(rng: &mut Rng) -> f32 {
    let sizes = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        1e30,
        1e12,
        1e6,
        3e3,
        1e-30,
        0.0,
        1.0,
    ];
    sizes[rng.below(sizes.len())] * if rng.chance(0.6) { 1.0 } else { -1.0 }
}

/// Sets something of `joint` or its multibody to `value`. The joint keeps its number of free axes.
pub fn edit_multibody(world: &mut World, joint: MultibodyJointHandle, value: f32, rng: &mut Rng) {
    if rng.chance(0.5) {
        return edit_link(&mut world[joint], value, rng);
    }
    let (multibody, link) = world.multibody_mut(joint).unwrap();
    let rows = multibody.ndofs();
    let row = rng.below(rows);
    match rng.below(10) {
        _ if rows == 0 => {}
        0 => multibody.damping_mut()[row] = value,
        1 => multibody.armature_mut()[row] = value,
        2 => multibody.frictions_mut()[row] = value,
        3 | 4 => multibody.generalized_velocity_mut()[row] = value,
        5 => multibody.apply_displacements(&vec![value * 0.1; rows]),
        6 => multibody.set_self_contacts_enabled(rng.chance(0.5)),
        7 => multibody.add_dof_coupling(MultibodyDofCoupling {
            link1: rng.below(multibody.num_links()),
            dof1: 0,
            axis1: rng.below(SPATIAL_DIM),
            link2: link,
            dof2: usize::from(rng.chance(0.1)),
            axis2: DIM,
            coeff: if rng.chance(0.5) { value } else { 1.0 },
            offset: if rng.chance(0.5) { value } else { 0.0 },
        }),
        8 if rng.chance(0.3) => multibody.clear_dof_couplings(),
        8 if rng.chance(0.5) => multibody.retain_dof_couplings(|kept| kept.link1 != link),
        8 => _ = multibody.remove_dof_coupling(0),
        _ => edit_link(&mut multibody.root_mut().joint, value, rng),
    }
}

fn edit_link(joint: &mut MultibodyJoint, value: f32, rng: &mut Rng) {
    let axis = [
        JointAxis::LinX,
        JointAxis::LinY,
        JointAxis::AngX,
        JointAxis::AngX,
    ][rng.below(4)];
    let frame = Pose::new(Vector::X, spin(value));
    let data = &mut joint.data;
    match rng.below(27) {
        0 => _ = data.set_limits(axis, [-value, value]),
        1 => _ = data.set_limits(axis, [value, value]),
        2 => _ = data.set_motor_velocity(axis, value, 10.0),
        3 => _ = data.set_motor_position(axis, value, 50.0, 5.0),
        4 => _ = data.set_motor(axis, 0.5, 1.0, value, 5.0),
        5 => _ = data.set_motor(axis, 0.5, 1.0, 50.0, value),
        6 => _ = data.set_motor_max_force(axis, value),
        7 => _ = data.set_motor_model(axis, MotorModel::ForceBased),
        8 => _ = data.set_local_anchor1(Vector::splat(value)),
        9 => _ = data.set_local_anchor2(Vector::splat(value)),
        10 => _ = data.set_local_axis1(Vector::Y * value),
        11 => data.softness.natural_frequency = value,
        12 => data.softness.damping_ratio = value,
        13 => data.coupled_axes = JointAxesMask::LIN_AXES,
        14 if rng.chance(0.5) => data.set_enabled(rng.chance(0.5)),
        14 => _ = data.set_contacts_enabled(rng.chance(0.5)),
        15 => joint.kinematic = rng.chance(0.7),
        16 => joint.set_spring(axis as usize, value, 0.5),
        17 => joint.set_spring(axis as usize, 20.0, value),
        18 => _ = data.set_local_axis2(Vector::Y * value),
        19 => _ = data.set_local_frame1(frame),
        20 => _ = data.set_local_frame2(frame),
        21 => data.flip(),
        22 => data.motor_axes.toggle(random_axes(rng)),
        23 => data.limit_axes.toggle(random_axes(rng)),
        24 if rng.chance(0.5) => data.motors[axis as usize].impulse = value,
        24 => data.limits[axis as usize].impulse = value,
        25 => joint.integrate(value, &[1.0; SPATIAL_DIM]),
        _ => joint.apply_displacement(&[value; SPATIAL_DIM]),
    }
}

/// Changes which axes of `joint` are free, or the length of one of its multibody's vectors. Rapier's
/// own setters and removals may panic after this, so a step must come next.
pub fn reshape_multibody(world: &mut World, joint: MultibodyJointHandle, rng: &mut Rng) {
    let (multibody, link) = world.multibody_mut(joint).unwrap();
    let rows = DVector::zeros(rng.below(2 * multibody.ndofs() + 1));
    let link = if rng.chance(0.8) { link } else { 0 };
    let joint = &mut multibody.link_mut(link).unwrap().joint;
    match rng.below(6) {
        0 => _ = joint.data.lock_axes(random_axes(rng)),
        1 => joint.data.locked_axes = random_axes(rng),
        2 => *joint = MultibodyJoint::new(GenericJoint::new(random_axes(rng)), rng.chance(0.5)),
        3 => *multibody.damping_mut() = rows,
        4 => *multibody.armature_mut() = rows,
        _ => *multibody.frictions_mut() = rows,
    }
}

fn random_axes(rng: &mut Rng) -> JointAxesMask {
    JointAxesMask::from_bits_truncate(rng.next_u32() as u8)
}
