//! One test for each way in which a plain copy of rapier's state goes wrong.

use forerun::checksum;

use super::*;

fn motor_world() -> (World, RigidBodyHandle, ImpulseJointHandle) {
    let mut world = floor();
    let post = world.insert_body(fixed_at(0.0, 3.0)).unwrap();
    let wheel = add_ball(&mut world, 0.0, 3.0);
    let joint = world.insert_impulse_joint(post, wheel, hinge()).unwrap();
    (world, wheel, joint)
}

#[test]
fn a_motor_driven_one_way_before_a_restore_turns_the_other_way_after_it() {
    let (mut world, wheel, joint) = motor_world();
    step(&mut world, 3);
    let (snapshot, mut straight) = (world.snapshot(), world.clone());
    world[joint]
        .data
        .set_motor_velocity(JointAxis::AngX, 5.0, 100.0);
    step(&mut world, 1);

    world.restore(&snapshot);
    for world in [&mut world, &mut straight] {
        world[joint]
            .data
            .set_motor_velocity(JointAxis::AngX, -5.0, 100.0);
        step(world, 30);
    }
    assert_same(&world, &straight);
    assert!((world[wheel].velocity_at_point(at(1.0, 3.0)).y + 5.0).abs() < 0.01);
}

#[test]
fn a_wall_removed_before_a_restore_stops_a_fast_ball_after_it() {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    let (wall, _) = world.insert(fixed_at(20.0, 0.0), slab(0.05, 2.0)).unwrap();
    let (ball, _) = world
        .insert(
            dynamic_at(0.0, 0.0).linvel(at(210.0, 0.0)),
            ColliderBuilder::ball(0.1),
        )
        .unwrap();
    step(&mut world, 2);
    let snapshot = world.snapshot();

    world.remove_body(wall);
    step(&mut world, 10);
    assert!(world[ball].translation().x > 30.0);

    world.restore(&snapshot);
    step(&mut world, 10);
    assert!(world[ball].translation().x < 20.0);
}

#[test]
fn a_jointed_body_put_to_sleep_and_woken_behaves_as_in_a_fork() {
    for delay in 1..8 {
        let (mut world, wheel, _) = motor_world();
        let arm = add_box(&mut world, 2.0, 3.0);
        let elbow = hinge().local_anchor2(at(-2.0, 0.0));
        world.insert_impulse_joint(wheel, arm, elbow).unwrap();
        step(&mut world, 10);
        world[arm].sleep();
        step(&mut world, delay);
        world.wake_up(arm, true);
        let fork = world.clone();
        assert_continue_equally(world, fork, 30);
    }
}

/// Two sleeping boxes and one that never sleeps, so that what shares an island matters.
fn three_boxes() -> (World, [RigidBodyHandle; 3]) {
    let mut world = floor();
    let sleepers = [0.0, 2.0].map(|x| add_box(&mut world, x, 0.5));
    let (restless, _) = world
        .insert(dynamic_at(4.0, 0.5).can_sleep(false), slab(0.5, 0.5))
        .unwrap();
    step(&mut world, 100);
    (world, [sleepers[0], sleepers[1], restless])
}

#[test]
fn a_save_between_any_joint_edit_and_the_step_continues_equally() {
    let link = || hinge().local_anchor1(at(2.0, 0.0));
    let (mut world, [first, second, restless]) = three_boxes();
    let check = |world: &mut World| {
        assert_continue_equally(world.clone(), reloaded(world), 90);
        step(world, 90);
    };
    let joint = world
        .insert_impulse_joint(second, restless, link())
        .unwrap();
    check(&mut world);
    for enabled in [false, true] {
        world[joint].data.set_enabled(enabled);
        check(&mut world);
    }
    world.remove_impulse_joint(joint).unwrap();
    check(&mut world);
    world.insert_multibody_joint(first, second, link()).unwrap();
    let joint = world
        .insert_multibody_joint(second, restless, link())
        .unwrap();
    check(&mut world);
    world.remove_multibody_joint(joint).unwrap();
    check(&mut world);
    world.remove_body(second).unwrap();
    check(&mut world);
}

#[test]
fn a_save_before_the_first_step_continues_equally() {
    let (world, ..) = motor_world();
    assert_continue_equally(reloaded(&world), world, 60);
}

#[test]
fn a_world_survives_a_text_format() {
    let (mut world, ..) = motor_world();
    step(&mut world, 5);
    let copy: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert_continue_equally(world, copy, 30);
}

#[test]
fn soft_bodies_fork_exactly_and_can_be_saved_as_they_are_removed() {
    let mut world = floor();
    add_box(&mut world, 0.0, 0.5);
    let rope = world
        .insert_soft_body(SoftBodyBuilder::rope(at(-2.0, 1.5), at(2.0, 1.5), 12))
        .unwrap();
    step(&mut world, 20);
    let future = world.fork().run(60).unwrap();
    assert_comes_true(&future, &mut world);
    assert!(world.soft_bodies[rope].particle_position(0).y < 1.0);

    world.remove_soft_body(rope).unwrap();
    assert_continue_equally(reloaded(&world), world, 30);
}

#[test]
fn the_checksum_ignores_bookkeeping_and_the_sign_of_nan() {
    let (mut world, wheel, _) = motor_world();
    world.step();
    let mut touched = world.clone();
    touched.body_mut(wheel);
    assert_ne!(
        forerun::save(&world).unwrap(),
        forerun::save(&touched).unwrap()
    );
    assert_eq!(checksum(&world).unwrap(), checksum(&touched).unwrap());

    world[wheel].set_linvel(Vector::NAN, true);
    touched[wheel].set_linvel(-Vector::NAN, true);
    assert_eq!(checksum(&world).unwrap(), checksum(&touched).unwrap());
}

#[test]
fn the_checksum_sees_each_kind_of_state() {
    let (world, wheel, joint) = motor_world();
    let collider = world[wheel].colliders()[0];
    let edits: [&dyn Fn(&mut World); 10] = [
        &|world| world[wheel].set_soft_ccd_prediction(1.0),
        &|world| world[wheel].activation_mut().time_until_sleep = 9.0,
        &|world| world[collider].set_contact_skin(0.1),
        &|world| world[collider].set_active_hooks(ActiveHooks::all()),
        &|world| world[wheel].set_translation(at(0.0, 3.0_f32.next_up()), true),
        &|world| world[wheel].add_force(Vector::X, true),
        &|world| world[collider].set_friction(0.1),
        &|world| world[joint].data.set_enabled(false),
        &|world| _ = world.rng_mut().next_u32(),
        &|world| world.set_gravity(Vector::ZERO).unwrap(),
    ];
    for (index, edit) in edits.iter().enumerate() {
        let mut edited = world.clone();
        edit(&mut edited);
        assert_ne!(
            checksum(&world).unwrap(),
            checksum(&edited).unwrap(),
            "edit {index}"
        );
    }
}

#[test]
fn a_platform_that_shrinks_drops_what_it_carried() {
    let mut world = floor();
    let (_, platform) = world.insert(fixed_at(0.0, 2.0), slab(9.0, 0.5)).unwrap();
    let carried = add_box(&mut world, 8.0, 3.0);
    step(&mut world, 10);
    world[platform].set_shape(slab(1.0, 0.5).shape);
    step(&mut world, 90);
    assert!(world[carried].translation().y < 1.0);
}

#[test]
fn a_compound_given_a_smaller_convex_shape_loses_its_old_contacts() {
    let mut world = floor();
    let feet =
        [-1.0, 0.0, 1.0].map(|x| (Pose::from_translation(at(x, -0.05)), slab(0.2, 0.2).shape));
    let (table, collider) = world
        .insert(
            dynamic_at(0.0, 0.25),
            ColliderBuilder::compound(feet.to_vec()),
        )
        .unwrap();
    step(&mut world, 10);
    world[collider].set_shape(slab(0.23, 0.23).shape);
    step(&mut world, 60);
    assert!(
        world
            .contact_pairs_with(collider)
            .all(|pair| pair.manifolds().len() == 1)
    );
    assert!((world[table].translation().y - 0.23).abs() < 0.01);
}
