//! Edits in place, which cannot be refused: the next step disables what they broke.

use super::*;

#[test]
fn a_body_with_non_finite_state_is_disabled_and_reported_once() {
    let edits: [fn(&mut RigidBody); 3] = [
        |body| body.set_linvel(Vector::NAN, true),
        |body| body.set_translation(Vector::INFINITY, true),
        |body| body.add_force(Vector::NAN, true),
    ];
    for edit in edits {
        let mut world = floor();
        let [bad, neighbour] = [0.5, 1.5].map(|y| add_box(&mut world, 0.0, y));
        step(&mut world, 5);
        edit(&mut world[bad]);
        let future = world.fork().run(30).unwrap();
        let reports = future
            .events()
            .iter()
            .filter(|timed| matches!(timed.event, Event::BodyDisabled(_)));
        assert_eq!(
            reports
                .map(|timed| (timed.tick, timed.event))
                .collect::<Vec<_>>(),
            [(6, Event::BodyDisabled(bad))]
        );
        assert!(!future.end()[bad].is_enabled() && future.end()[neighbour].is_enabled());
    }
}

#[test]
fn a_body_edited_to_bad_settings_is_disabled_and_harms_no_other() {
    for edit in BAD_SETTINGS {
        let mut world = floor();
        let (links, _) = chain(&mut world);
        let [below, above] = [0.5, 1.5].map(|y| add_box(&mut world, -3.0, y));
        world
            .insert_impulse_joint(below, above, RopeJointBuilder::new(2.0))
            .unwrap();
        step(&mut world, 5);
        for bad in [above, links[2]] {
            edit(&mut world[bad]);
            let future = world.fork().run(30).unwrap();
            let events = future.events().iter().map(|timed| timed.event);
            let reports: Vec<Event> = events
                .filter(|event| matches!(event, Event::BodyDisabled(_)))
                .collect();
            assert_eq!(reports, [Event::BodyDisabled(bad)]);
            assert_continue_equally(reloaded(&world), world.clone(), 30);
            world = future.into_end();
            assert!(!world[bad].is_enabled());
            assert!((world[below].translation().y - 0.5).abs() < 0.01);
        }
    }
}

#[test]
fn ground_that_is_edited_to_hold_a_nan_is_disabled_and_reported_each_time_it_is_enabled() {
    let [mesh, field] = hills(|x, _| if x == 2.0 { f32::NAN } else { 0.0 });
    let wedge = SharedShape::triangle(at(0.0, 0.0), at(1.0, 1.0), at(f32::NAN, 1.0));
    for shape in [mesh, field, compound_with(wedge.clone()), wedge] {
        let kind = shape.shape_type();
        let mut world = World::new();
        let refused = world.insert_collider(ColliderBuilder::new(shape.clone()), None);
        assert!(
            matches!(refused, Err(WorldError::InvalidValue { .. })),
            "{kind:?}"
        );
        let ground = world.insert_collider(terrain([0.0; 3]), None).unwrap();
        add_ball(&mut world, 0.0, 1.0);
        world.step();
        world[ground].set_shape(shape);
        for _ in 0..2 {
            assert_continue_equally(reloaded(&world), world.clone(), 2);
            world.step();
            assert!(
                world.events().contains(&Event::ColliderDisabled(ground)),
                "{kind:?}"
            );
            assert!(!world[ground].is_enabled());
            world[ground].set_enabled(true);
        }
    }
}

#[test]
fn a_collider_that_a_disabled_body_gets_holds_nothing_up_until_the_body_is_enabled() {
    type Give = fn(&mut World, RigidBodyHandle) -> ColliderHandle;
    let ways: [Give; 3] = [
        |world, body| world.insert_collider(slab(5.0, 0.5), Some(body)).unwrap(),
        |world, body| {
            let collider = world.insert_collider(slab(5.0, 0.5), None).unwrap();
            world.set_collider_parent(collider, Some(body)).unwrap();
            collider
        },
        |world, body| {
            let collider = world.insert_collider(slab(5.0, 0.5).enabled(false), Some(body));
            let collider = collider.unwrap();
            world.step();
            world[collider].set_enabled(true);
            collider
        },
    ];
    for give in ways {
        let mut world = World::new();
        let platform = world
            .insert_body(fixed_at(0.0, 0.0).enabled(false))
            .unwrap();
        world.step();
        let collider = give(&mut world, platform);
        let falling = add_box(&mut world, 0.0, 1.5);
        step(&mut world, 60);
        assert!(world[falling].translation().y < -1.0);
        world[platform].set_enabled(true);
        world.step();
        assert!(world[collider].is_enabled());
    }
}

#[test]
fn a_collider_edited_into_a_bad_one_is_disabled_and_reported() {
    let mut world = floor();
    let ball = add_ball(&mut world, 0.0, 3.0);
    let collider = world[ball].colliders()[0];
    world[collider].set_shape(SharedShape::ball(-1.0));
    world.step();
    assert_eq!(world.events(), [Event::ColliderDisabled(collider)]);
    assert!(!world[collider].is_enabled());
}

#[test]
fn a_joint_edited_into_a_bad_one_is_disabled_and_harms_no_body() {
    let edits: [fn(&mut GenericJoint); 3] = [
        |joint| _ = joint.set_motor_velocity(JointAxis::AngX, f32::NAN, 1.0),
        |joint| _ = joint.set_local_anchor1(Vector::INFINITY),
        |joint| _ = joint.set_limits(JointAxis::LinX, [1.0, -1.0]),
    ];
    for edit in edits {
        let mut world = World::new();
        let [first, second] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
        let joint = world
            .insert_impulse_joint(first, second, RopeJointBuilder::new(3.0))
            .unwrap();
        world.step();
        edit(&mut world[joint].data);
        let future = world.fork().run(30).unwrap();
        let events = future.events().iter().map(|timed| timed.event);
        assert_eq!(Vec::from_iter(events), [Event::ImpulseJointDisabled(joint)]);
        assert_continue_equally(reloaded(&world), world, 30);
    }
}

#[test]
fn edits_in_a_loop_are_checked_and_one_cut_short_loses_no_earlier_edit() {
    let mut world = World::new();
    let [first, last] = [0.0, 2.0].map(|x| add_ball(&mut world, x, 1.0));
    let [bad, moved] = [first, last].map(|ball| world[ball].colliders()[0]);
    world.step();
    world[last].set_translation(at(9.0, 9.0), true);
    world[last].sleep();
    world
        .rigid_bodies_mut()
        .next()
        .unwrap()
        .1
        .set_linear_damping(-1.0);
    world
        .all_colliders_mut()
        .next()
        .unwrap()
        .1
        .set_friction(-1.0);
    assert_continue_equally(reloaded(&world), world.clone(), 5);
    world.step();
    assert_eq!(
        world.events(),
        [Event::ColliderDisabled(bad), Event::BodyDisabled(first)]
    );
    assert_eq!(world[moved].translation(), at(9.0, 9.0));
}

#[test]
fn a_joint_waits_while_either_body_is_disabled() {
    let mut world = floor();
    let post = world.insert_body(fixed_at(0.0, 3.0)).unwrap();
    let (ball, _) = world
        .insert(
            dynamic_at(0.0, 3.0).enabled(false),
            ColliderBuilder::ball(0.5),
        )
        .unwrap();
    world.step();
    let joint = world.insert_impulse_joint(post, ball, hinge()).unwrap();
    for (body, enabled, holds) in [
        (ball, false, false),
        (post, false, false),
        (post, true, false),
        (ball, true, true),
    ] {
        world[body].set_enabled(enabled);
        step(&mut world, 30);
        assert_eq!(world[joint].data.is_enabled(), holds);
    }
    assert!((world[ball].translation().y - 3.0).abs() < 0.01);
}

#[test]
fn a_mass_that_insertion_refuses_gets_a_collider_of_any_shape_disabled() {
    let edits: [fn(&mut Collider); 3] = [
        |collider| collider.set_density(f32::INFINITY),
        |collider| collider.set_mass(f32::INFINITY),
        |collider| collider.set_density(f32::NAN),
    ];
    for shape in [convex_shapes(), ground_shapes()].concat() {
        for edit in edits {
            let mut world = World::new();
            let mut bad = ColliderBuilder::new(shape.clone()).build();
            let (_, collider) = world.insert(dynamic_at(0.0, 0.0), bad.clone()).unwrap();
            edit(&mut bad);
            let is_refused = match world.clone().insert_collider(bad, None) {
                Ok(_) => false,
                Err(WorldError::InvalidValue {
                    what: "a collider's density" | "a collider's mass",
                    ..
                }) => true,
                Err(other) => panic!("{shape:?}: {other}"),
            };
            edit(&mut world[collider]);
            world.step();
            let is_disabled = world.events() == [Event::ColliderDisabled(collider)];
            assert_eq!(is_disabled, is_refused, "{shape:?}");
            assert!(is_refused || world[collider].mass() == 0.0, "{shape:?}");
        }
    }
}

#[test]
fn an_impulse_on_spawn_meets_the_whole_mass_once_that_is_recomputed() {
    let mut world = uncorrected(World::new());
    let body = dynamic_at(0.0, 0.0).additional_mass(15.0);
    let (shell, _) = world.insert(body, ColliderBuilder::ball(0.1)).unwrap();
    let mut stepped = world.clone();
    stepped.step();
    world.recompute_mass_properties(shell).unwrap();
    assert_eq!(world[shell].mass(), stepped[shell].mass());
    world[shell].apply_impulse(at(150.0, 0.0), true);
    assert!((world[shell].linvel().x - 10.0).abs() < 0.05);
    assert_continue_equally(reloaded(&world), world.clone(), 3);

    world.remove_body(shell);
    let error = refusal(&mut world, |world| world.recompute_mass_properties(shell));
    assert_eq!(error, WorldError::NoSuchBody(shell));
}
