//! Probing a body that exists.

use super::*;

fn putt(ball: &mut RigidBody) {
    ball.apply_impulse(at(5.0, 0.0), true);
}

#[test]
fn a_ball_at_rest_on_any_ground_is_launched_exactly() {
    let [mesh, field] = hills(|x, _| 0.01 * x * x);
    for ground in [slab(9.0, 0.01).shape, mesh, field] {
        let mut world = World::new();
        world
            .insert(RigidBodyBuilder::fixed(), ColliderBuilder::new(ground))
            .unwrap();
        world.insert(fixed_at(4.0, 1.0), slab(0.5, 2.0)).unwrap();
        let tee = ColliderBuilder::ball(1.0).sensor(true);
        world.insert_collider(tee, None).unwrap();
        let place = at(0.3, 0.2) + Vector::splat(0.1);
        let body = RigidBodyBuilder::dynamic()
            .translation(place)
            .angular_damping(9.0);
        let (ball, _) = world.insert(body, pebble()).unwrap();
        step(&mut world, 200);
        assert!(world[ball].is_sleeping());

        let flight = world.probe_launch(ball, putt).run(TICKS).unwrap();
        assert!(world[ball].is_sleeping(), "only a copy was launched");
        assert_eq!(flight.sensor_entries().count(), 0, "it starts inside");
        putt(&mut world[ball]);
        assert_exact(&flight, &mut world, World::step);
        assert!(flight.trajectory().path().any(|point| point.x > 1.2));
    }
}

#[test]
fn a_body_that_is_new_or_enabled_or_freed_or_shrunk_is_launched_exactly() {
    let histories: [fn(&mut World, RigidBodyHandle); 4] = [
        |_, _| {},
        |world, ball| {
            world[ball].set_enabled(false);
            world.step();
            world[ball].set_enabled(true);
        },
        |world, ball| {
            world[ball].set_body_type(RigidBodyType::Fixed, true);
            world.step();
            world[ball].set_body_type(RigidBodyType::Dynamic, true);
        },
        |world, ball| {
            let collider = world[ball].colliders()[0];
            world[collider].set_shape(SharedShape::ball(0.05));
            step(world, 3);
        },
    ];
    for history in histories {
        let mut world = corner();
        let heavy = ColliderBuilder::ball(0.5).mass(0.5);
        let (ball, _) = world.insert(dynamic_at(0.0, 2.0), heavy).unwrap();
        history(&mut world, ball);
        let flight = world.probe_launch(ball, putt).run(TICKS).unwrap();
        putt(&mut world[ball]);
        assert_exact(&flight, &mut world, World::step);
    }
}

#[test]
fn what_the_stage_cannot_have_of_a_body_leaves_nothing_exact() {
    let mut plain = floor();
    let sensor = plain
        .insert_collider(slab(1.0, 1.0).sensor(true), None)
        .unwrap();
    let (ball, _) = plain.insert(dynamic_at(0.0, 0.1), pebble()).unwrap();
    step(&mut plain, 5);
    let claim = |world: &World| {
        let flight = world.probe_launch(ball, putt).run(TICKS).unwrap();
        (flight.exact_ticks(), flight.doubt())
    };
    assert_eq!(claim(&plain), (TICKS, None));

    let mut world = plain.clone();
    world.remove_collider(sensor);
    assert_eq!(claim(&world), (0, Some(Doubt::Edited(sensor))));

    let mut world = plain.clone();
    let unused = world
        .insert_collider(pebble().enabled(false), Some(ball))
        .unwrap();
    world.step();
    assert_eq!(claim(&world), (0, Some(Doubt::Edited(unused))));

    let mut world = plain.clone();
    let rope = SoftBodyBuilder::rope(at(-2.0, 1.0), at(-0.5, 1.0), 4);
    let rope = world.insert_soft_body(rope).unwrap();
    world.attach_particle(rope, 3, ball).unwrap();
    let root = world.soft_bodies.get(rope).unwrap().root_body();
    assert_eq!(claim(&world), (0, Some(Doubt::Movable(root))));
}

#[test]
fn a_body_on_a_joint_is_an_estimate_that_swings() {
    let mut world = World::new();
    let pivot = world.insert_body(fixed_at(0.0, 2.0)).unwrap();
    let (bob, _) = world.insert(dynamic_at(0.0, 0.0), pebble()).unwrap();
    world
        .insert_impulse_joint(pivot, bob, hinge().local_anchor2(at(0.0, 2.0)))
        .unwrap();
    step(&mut world, 60);
    let flight = world.probe_launch(bob, putt).run(TICKS).unwrap();
    assert_eq!(
        (flight.exact_ticks(), flight.doubt()),
        (0, Some(Doubt::Movable(pivot)))
    );
    putt(&mut world[bob]);
    step(&mut world, TICKS);
    assert!(miss(&flight, &world) < 0.1, "{}", miss(&flight, &world));
}

#[test]
fn a_body_that_lies_on_a_movable_one_has_no_exact_tick() {
    let mut world = floor();
    let below = add_box(&mut world, 0.0, 0.5);
    let (ball, _) = world.insert(dynamic_at(0.0, 1.1), pebble()).unwrap();
    step(&mut world, 60);
    let flight = world.probe_launch(ball, putt).run(TICKS).unwrap();
    assert_eq!(
        (flight.exact_ticks(), flight.doubt()),
        (0, Some(Doubt::Movable(below)))
    );
}

#[test]
fn stale_handles_and_links_are_refused() {
    let mut world = floor();
    let gone = add_ball(&mut world, 0.0, 1.0);
    world.remove_body(gone);
    let refusal = world.probe_launch(gone, putt).run(1);
    assert_eq!(refusal, Err(WorldError::NoSuchBody(gone).into()));

    add_pendulum(&mut world, 0);
    let (link, _) = world
        .rigid_bodies()
        .find(|(_, body)| body.is_dynamic())
        .unwrap();
    assert_eq!(
        world.probe_launch(link, putt).run(1),
        Err(ProbeError::UnsupportedBody)
    );
}

/// Checks a launch's claim in the world itself and, if that is plain, in its borrowed sets. Returns the first flight.
#[track_caller]
fn launch_and_check(mut world: World, body: RigidBodyHandle, launch: fn(&mut RigidBody)) -> Flight {
    let mut flights = vec![world.probe_launch(body, launch).run(TICKS).unwrap()];
    if world.is_plain_rapier() {
        flights.extend(borrowed(&world).probe_launch(body, launch).run(TICKS));
    }
    launch(&mut world[body]);
    for tick in 0..=TICKS {
        for flight in flights.iter().filter(|flight| tick <= flight.exact_ticks()) {
            let sample = &flight.trajectory().samples()[tick as usize];
            assert!(is_as_sampled(sample, &world[body]), "tick {tick}");
        }
        world.step();
    }
    flights.swap_remove(0)
}

/// A ball that has lain on the floor for `ticks`, in a corrected world and in a plain one.
fn tees(ticks: u32) -> [(World, RigidBodyHandle); 2] {
    [floor(), uncorrected(floor())].map(|mut world| {
        let (ball, _) = world.insert(dynamic_at(0.0, 0.1), pebble()).unwrap();
        step(&mut world, ticks);
        (world, ball)
    })
}

#[test]
fn a_wall_that_was_built_beside_a_sleeper_is_met_exactly() {
    for wait in [1, 5, 40] {
        for (mut world, ball) in tees(60) {
            let wall = slab(0.05, 1.0).translation(at(0.16, 1.0));
            world.insert_collider(wall, None).unwrap();
            step(&mut world, wait);
            assert_eq!(launch_and_check(world, ball, putt).doubt(), None);
        }
    }
}

#[test]
fn a_sleeper_that_a_new_wall_is_about_to_wake_is_in_doubt() {
    for (mut world, ball) in tees(60) {
        let wall = slab(0.05, 1.0).translation(at(0.14, 1.0));
        world.insert_collider(wall, None).unwrap();
        let flight = launch_and_check(world, ball, |_| {});
        assert!(matches!(flight.doubt(), Some(Doubt::Edited(_))));
    }
}

#[test]
fn a_ball_that_was_put_to_sleep_by_hand_is_launched_exactly() {
    for [before, after] in [[0, 3], [3, 0], [3, 3]] {
        for (mut world, ball) in tees(before) {
            world[ball].sleep();
            step(&mut world, after);
            launch_and_check(world.clone(), ball, |ball| ball.wake_up(false));
            launch_and_check(world.clone(), ball, |ball| {
                ball.set_linvel(Vector::X, false)
            });
            assert_eq!(launch_and_check(world, ball, putt).doubt(), None);
        }
    }
}

#[test]
fn a_sleeper_whose_rope_was_cut_falls() {
    for mut world in [World::new(), uncorrected(World::new())] {
        let hook = world.insert_body(fixed_at(0.0, 1.0)).unwrap();
        let weight = add_ball(&mut world, 0.0, 0.0);
        let rope = world.insert_impulse_joint(hook, weight, RopeJointBuilder::new(1.0));
        step(&mut world, 90);
        assert!(world[weight].is_sleeping());
        world.remove_impulse_joint(rope.unwrap());
        let flight = launch_and_check(world, weight, |_| {});
        assert!(flight.trajectory().path().last().unwrap().y < -20.0);
    }
}

#[test]
fn a_launch_after_an_edit_of_density_starts_at_the_real_speed() {
    for (mut world, ball) in tees(1) {
        let skin = world[ball].colliders()[0];
        world[skin].set_density(10.0);
        let flight = launch_and_check(world, ball, putt);
        assert_eq!(flight.doubt(), Some(Doubt::Edited(skin)));
    }
}

#[test]
fn a_body_that_the_game_edits_on_each_tick_is_in_doubt_unless_the_probe_is_told_how() {
    let slow = |ball: &mut RigidBody| ball.set_linvel(ball.linvel() * 0.98, true);
    for (mut world, ball) in tees(1) {
        let advance = |world: &mut World| {
            slow(&mut world[ball]);
            world.step();
        };
        let doubt_in = |world: &World| world.probe_launch(ball, putt).run(9).unwrap().doubt();
        advance(&mut world);
        assert_eq!(doubt_in(&world), None);
        advance(&mut world);
        assert_eq!(doubt_in(&world), Some(Doubt::Steered));
        assert_eq!(doubt_in(&reloaded(&world)), Some(Doubt::Steered));

        let probe = world.probe_launch(ball, putt).before_each_tick(slow);
        let flight = probe.run(TICKS).unwrap();
        putt(&mut world[ball]);
        assert_exact(&flight, &mut world, advance);
        world.step();
        assert_eq!(doubt_in(&world), None);
    }
}

#[test]
fn far_colliders_may_join_and_leave_the_ground_before_and_during_a_corrected_flight() {
    let [(mut world, ball), _] = tees(1);
    let (ground, _) = world.rigid_bodies().next().unwrap();
    let build = |world: &mut World| {
        let far = slab(0.5, 0.5).translation(at(200.0, 0.0));
        world.insert_collider(far, Some(ground)).unwrap()
    };
    let mut last = build(&mut world);
    let nudge = |ball: &mut RigidBody| ball.set_linvel(at(0.03, 0.0), true);
    let flight = world.probe_launch(ball, nudge).run(TICKS).unwrap();
    nudge(&mut world[ball]);
    assert_exact(&flight, &mut world, |world| {
        match world.tick() % 20 {
            5 => drop(world.remove_collider(last)),
            15 => last = build(world),
            _ => {}
        }
        world.step();
    });
    assert!(world[ball].is_sleeping());
}
