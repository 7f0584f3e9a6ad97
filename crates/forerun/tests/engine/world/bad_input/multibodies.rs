//! Joints and edits that rapier cannot simulate in a multibody, and their harmless neighbours.

use super::*;

#[test]
fn multibody_joints_that_rapier_cannot_simulate_are_refused() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let fixed = world.insert_body(fixed_at(0.0, 5.0)).unwrap();
    for (parent, child, reason) in [
        (links[3], links[0], "loop"),
        (fixed, links[1], "parent"),
        (links[0], fixed, "dynamic"),
    ] {
        let error = refusal(&mut world, |world| {
            world.insert_multibody_joint(parent, child, hinge())
        });
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn disabling_or_fixing_a_link_is_undone_and_reported() {
    let edits: [fn(&mut RigidBody); 2] = [
        |link| link.set_enabled(false),
        |link| link.set_body_type(RigidBodyType::Fixed, true),
    ];
    for edit in edits {
        let mut world = floor();
        let (links, joints) = chain(&mut world);
        step(&mut world, 5);
        edit(&mut world[links[2]]);
        world.step();
        assert!(world.events().contains(&Event::LinkEditUndone(links[2])));
        assert!(world[links[2]].is_enabled() && world[links[2]].is_dynamic());
        assert!(
            joints
                .iter()
                .all(|&joint| world.multibody_joint(joint).is_some())
        );
    }
}

#[test]
fn removing_any_link_leaves_the_other_joints() {
    for (link, joints_left) in [2, 1, 1, 2].into_iter().enumerate() {
        let mut world = floor();
        let (links, _) = chain(&mut world);
        step(&mut world, 5);
        world.remove_body(links[link]).unwrap();
        step(&mut world, 30);
        assert_eq!(world.multibody_joints().count(), joints_left);
    }
}

#[test]
fn a_motor_on_a_locked_axis_may_hold_a_link() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let post = world.insert_body(fixed_at(4.5, 0.5)).unwrap();
    let weld = world
        .insert_impulse_joint(post, links[3], FixedJointBuilder::new())
        .unwrap();
    world[weld]
        .data
        .set_motor_velocity(JointAxis::AngX, 5.0, 10.0);
    step(&mut world, 30);
    assert!(world[links[3]].translation().distance(at(4.5, 0.5)) < 0.05);
}

/// Two hinges on a fixed or free root. Rapier panics on a NaN in an axis with a motor and limits.
fn motorised_arm(root: RigidBodyBuilder) -> (World, [MultibodyJointHandle; 2]) {
    arm_of(root, [servo(hinge().into(), JointAxis::AngX); 2])
}

fn servo(mut joint: GenericJoint, axis: JointAxis) -> GenericJoint {
    *joint
        .set_motor_velocity(axis, 0.1, 1.0)
        .set_limits(axis, [-1.0, 1.0])
}

fn arm_of(root: RigidBodyBuilder, joints: [GenericJoint; 2]) -> (World, [MultibodyJointHandle; 2]) {
    let mut world = floor();
    let mut parent = world.insert(root, slab(0.5, 0.5)).unwrap().0;
    let joints = [(1.5, joints[0]), (3.0, joints[1])].map(|(x, mut joint)| {
        let link = add_box(&mut world, x, 1.0);
        joint.set_local_anchor2(at(-1.5, 0.0));
        let parent = std::mem::replace(&mut parent, link);
        world.insert_multibody_joint(parent, link, joint).unwrap()
    });
    (world, joints)
}

#[test]
fn a_multibody_edited_into_a_bad_one_loses_its_joints_and_reports_the_link() {
    let edits: [fn(&mut World, MultibodyJointHandle); 12] = [
        |world, joint| _ = world[joint].data.set_limits(JointAxis::AngX, [1.0, 0.5]),
        |world, joint| _ = world[joint].data.set_local_anchor1(Vector::NAN),
        |world, joint| {
            _ = world[joint]
                .data
                .set_motor_max_force(JointAxis::AngX, f32::NAN)
        },
        |world, joint| *whole(world, joint).damping_mut() = DVector::zeros(9),
        |world, joint| world[joint].data.locked_axes = JointAxesMask::empty(),
        |world, joint| world[joint].data.locked_axes = JointAxesMask::all(),
        |world, joint| world[joint].set_spring(DIM, f32::NAN, 0.0),
        |world, joint| world[joint].apply_displacement(&[f32::INFINITY]),
        |world, joint| whole(world, joint).generalized_velocity_mut()[1] = f32::NAN,
        |world, joint| whole(world, joint).armature_mut().fill(f32::NAN),
        |world, joint| *whole(world, joint).damping_mut() = DVector::zeros(0),
        |world, joint| {
            whole(world, joint).add_dof_coupling(MultibodyDofCoupling {
                link1: 1,
                dof1: 0,
                axis1: DIM,
                link2: 9,
                dof2: 0,
                axis2: DIM,
                coeff: 1.0,
                offset: 0.0,
            });
        },
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let (mut world, [_, joint]) = motorised_arm(fixed_at(0.0, 3.0));
        world.step();
        edit(&mut world, joint);
        forerun::checksum(&world).unwrap();
        assert_continue_equally(reloaded(&world), world.clone(), 10);
        world.step();
        let link = RigidBodyHandle(joint.0);
        assert!(
            world.events().contains(&Event::BodyDisabled(link)),
            "edit {index}"
        );
        assert_eq!(world.multibody_joints().count(), 0);
        assert_eq!(
            world
                .rigid_bodies()
                .filter(|(_, body)| !body.is_enabled())
                .count(),
            1
        );
    }
}

#[test]
fn a_huge_axis_leaves_no_link_out_of_shape() {
    let (mut world, [_, joint]) = motorised_arm(fixed_at(0.0, 3.0));
    world[joint].data.set_local_axis2(Vector::Y * 1e12);
    step(&mut world, 3);
    let link = &world[RigidBodyHandle(joint.0)];
    assert!((link.rotation().length() - 1.0).abs() < 1e-3);
    // In 3D, rapier makes the axis a unit one.
    assert_eq!(link.is_enabled(), DIM == 3);
}

fn whole(world: &mut World, joint: MultibodyJointHandle) -> &mut Multibody {
    world.multibody_mut(joint).unwrap().0
}

#[test]
fn a_kinematic_joint_is_undone_only_beside_a_motor_or_a_limit() {
    let (mut arm, [motorised, _]) = motorised_arm(fixed_at(0.0, 3.0));
    let mut plain = floor();
    let (_, [free, ..]) = chain(&mut plain);
    for (world, joint, stays) in [(&mut arm, motorised, false), (&mut plain, free, true)] {
        world[joint].kinematic = true;
        world.step();
        let report = Event::LinkEditUndone(RigidBodyHandle(joint.0));
        assert_eq!(world.events().contains(&report), !stays);
        assert_eq!(world[joint].kinematic, stays);
    }
}

#[test]
fn no_value_of_any_setter_panics_the_step() {
    for_each_seed(100, |rng| {
        let root = [fixed_at(0.0, 1.0), dynamic_at(0.0, 1.0)][rng.below(2)].clone();
        let kinds = [
            servo(hinge().into(), JointAxis::AngX),
            servo(
                PrismaticJointBuilder::new(Vector::X).into(),
                JointAxis::LinX,
            ),
            servo(GenericJoint::new(JointAxesMask::LIN_AXES), JointAxis::AngX),
            hinge().into(),
        ];
        let (mut world, joints) = arm_of(root, [(); 2].map(|()| kinds[rng.below(kinds.len())]));
        step(&mut world, rng.below(3) as u32);
        for _ in 0..=rng.below(3) {
            edit_multibody(&mut world, joints[rng.below(2)], wild_number(rng), rng);
        }
        if rng.chance(0.2) {
            reshape_multibody(&mut world, joints[rng.below(2)], rng);
        }
        assert_continue_equally(reloaded(&world), world, 15);
    });
}

#[test]
fn a_multibody_that_is_sent_far_away_does_not_panic_the_step() {
    let rail = PrismaticJointBuilder::new(Vector::X);
    let joints = [servo(rail.into(), JointAxis::LinX), hinge().into()];
    let moves: [fn(&mut World, MultibodyJointHandle, Vector); 2] = [
        |world, joint, place| {
            let root = whole(world, joint).root_mut();
            root.joint.data.set_local_anchor1(place);
        },
        |world, joint, place| {
            let root = whole(world, joint).root().rigid_body_handle();
            world[root].set_translation(place, true);
        },
    ];
    for send in moves {
        for distance in [1e9, 1e12, 1e20, 1e30] {
            let (mut world, [joint, _]) = arm_of(dynamic_at(0.0, 1.0), joints);
            step(&mut world, 2);
            send(&mut world, joint, Vector::splat(-distance));
            assert_continue_equally(reloaded(&world), world, 15);
        }
    }
}

#[test]
fn a_multibody_that_overflows_does_not_panic_one_that_it_is_joined_to() {
    let (mut world, [_, joint]) = motorised_arm(fixed_at(0.0, 3.0));
    let ([.., last], [wild, ..]) = chain(&mut world);
    let hand = RigidBodyHandle(joint.0);
    world.insert_impulse_joint(hand, last, hinge()).unwrap();
    world.step();
    whole(&mut world, wild)
        .generalized_velocity_mut()
        .fill(1e30);
    world.step();
    assert!(world.events().contains(&Event::BodyDisabled(hand)));
}

#[test]
fn a_runaway_body_does_not_panic_a_multibody_that_it_is_joined_to() {
    use RigidBodyType::{Dynamic, KinematicVelocityBased};
    let launches: [fn(&mut RigidBody, f32); 2] = [
        |body, speed| body.set_linvel(Vector::splat(speed), true),
        |body, speed| body.set_angvel(body.angvel() + speed, true),
    ];
    for (kind, boxes) in [(Dynamic, 1), (Dynamic, 2), (KinematicVelocityBased, 1)] {
        for launch in launches {
            for speed in [1e9, 1e20, 1e30, 1e38] {
                let (mut world, [_, joint]) = motorised_arm(fixed_at(0.0, 3.0));
                let mut last = RigidBodyHandle(joint.0);
                for index in 0..boxes {
                    let next = add_box(&mut world, 4.5 + 1.5 * index as f32, 3.0);
                    let tie = hinge().local_anchor2(at(-1.5, 0.0));
                    world.insert_impulse_joint(last, next, tie).unwrap();
                    last = next;
                }
                world[last].set_body_type(kind, true);
                step(&mut world, 2);
                launch(&mut world[last], speed);
                assert_continue_equally(reloaded(&world), world, 15);
            }
        }
    }
}

#[test]
fn an_overflow_does_not_panic_a_multibody_that_is_joined_to_its_fixed_root() {
    let (mut world, [_, joint]) = motorised_arm(fixed_at(0.0, 3.0));
    let root = world.insert_body(fixed_at(9.0, 3.0)).unwrap();
    let wheel = add_ball(&mut world, 9.0, 3.0);
    let wild = world.insert_multibody_joint(root, wheel, hinge()).unwrap();
    world
        .insert_impulse_joint(RigidBodyHandle(joint.0), root, hinge())
        .unwrap();
    world.step();
    whole(&mut world, wild)
        .generalized_velocity_mut()
        .fill(1e30);
    step(&mut world, 3);
    assert!(world[root].translation().is_finite());
}

#[test]
fn an_edit_that_insertion_refuses_but_rapier_steps_well_is_left_alone() {
    let edits: [fn(&mut GenericJoint); 5] = [
        |joint| _ = joint.set_motor_velocity(JointAxis::AngX, 1.0, f32::INFINITY),
        |joint| _ = joint.set_motor_velocity(JointAxis::AngX, 1.0, -0.01),
        |joint| _ = joint.set_motor_position(JointAxis::AngX, 0.0, -0.01, 1.0),
        |joint| joint.softness.damping_ratio = -0.01,
        |joint| _ = joint.set_limits(JointAxis::AngX, [0.1, 0.0999]),
    ];
    for edit in edits {
        let (mut world, [joint, _]) = arm_of(fixed_at(0.0, 9.0), [hinge().into(); 2]);
        world.step();
        edit(&mut world[joint].data);
        step(&mut world, 30);
        assert_eq!(world.multibody_joints().count(), 2);
    }
}

#[test]
fn a_motor_at_full_throttle_moves_as_in_rapier() {
    let limited = hinge().limits([-0.4, 0.4]);
    let motors = [
        limited.motor_velocity(1e6, 1.0),
        limited.motor_velocity(-f32::MAX, 1.0).motor_max_force(50.0),
        limited.motor_velocity(1.0, f32::MAX),
        limited.motor_position(1.0, 1e20, 1e20),
        hinge().motor_velocity(1e9, 1.0).motor_max_force(5.0),
        hinge().motor_velocity(1e5, 1e-4),
    ];
    for (index, motor) in motors.into_iter().enumerate() {
        let shoulder = limited.motor_velocity(2.0, 50.0);
        let (built, [_, joint]) = arm_of(fixed_at(0.0, 9.0), [shoulder.into(), motor.into()]);
        let hand = RigidBodyHandle(joint.0);
        let mut plain = PhysicsWorld {
            bodies: built.bodies.clone(),
            colliders: built.colliders.clone(),
            multibody_joints: built.multibody_joints.clone(),
            ..PhysicsWorld::new()
        };
        let mut world = built;
        for _ in 0..60 {
            world.step();
            plain.step();
            let [ours, theirs] = [&world[hand], &plain.bodies[hand]].map(RigidBody::position);
            assert_eq!(ours, theirs, "motor {index}");
        }
    }
}

#[test]
fn a_slider_with_a_motor_and_limits_on_a_massless_root_does_not_panic_the_step() {
    for_each_seed(30, |rng| {
        let mut world = floor();
        let mut body = |x| dynamic_at(x, rng.range(1.0..3.0)).rotation(spin(rng.unit()));
        let root = world.insert_body(body(0.0)).unwrap();
        let [holder, slider] =
            [-2.0, 2.0].map(|x| world.insert(body(x), slab(0.5, 0.3)).unwrap().0);
        let [to_holder, to_slider] =
            [holder, slider].map(|other| world[root].position().inv_mul(world[other].position()));
        let weld = FixedJointBuilder::new().local_frame1(to_holder);
        world.insert_impulse_joint(root, holder, weld).unwrap();
        let rail = PrismaticJointBuilder::new(Vector::X).limits([-1.0, 1.0]);
        let mut rail: GenericJoint = rail.motor_position(0.5, 50.0, 5.0).into();
        rail.set_local_frame1(to_slider);
        let joint = world.insert_multibody_joint(root, slider, rail).unwrap();
        for _ in 0..120 {
            world.step();
            let axes = world
                .multibody_joint(joint)
                .map(|joint| joint.data.motor_axes & joint.data.limit_axes);
            assert!(axes.is_none_or(|axes| axes == JointAxesMask::LIN_X));
        }
    });
}

#[test]
fn a_robot_with_massless_links_between_its_joints_moves_as_in_rapier() {
    let slider = |axis| GenericJoint::from(PrismaticJointBuilder::new(axis));
    let hip = hinge().motor_velocity(5.0, 100.0).limits([-0.3, 0.3]);
    let joints = [
        slider(Vector::X),
        slider(Vector::Y),
        hinge().into(),
        hip.into(),
    ];
    let (mut world, mut plain) = (World::new(), PhysicsWorld::new());
    let mut parent = world.insert_body(fixed_at(0.0, 0.0)).unwrap();
    plain.insert_body(fixed_at(0.0, 0.0));
    for (index, joint) in joints.into_iter().enumerate() {
        // As a robot's file gives it: a mass that rapier takes in only at the first step.
        let mass = MassProperties::from_ball(if index < 2 { 0.0 } else { 1.0 }, 0.5);
        let body = dynamic_at(0.0, 0.0).additional_mass_properties(mass);
        let link = world.insert_body(body.clone()).unwrap();
        plain.insert_body(body);
        world.insert_multibody_joint(parent, link, joint).unwrap();
        plain.insert_multibody_joint(parent, link, joint);
        parent = link;
    }
    for _ in 0..60 {
        world.step();
        plain.step();
        assert_eq!(world[parent].position(), plain.bodies[parent].position());
    }
}
