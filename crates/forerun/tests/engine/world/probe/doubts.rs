//! Each thing that ends the exact part. Most tests also show that it has to.

use super::*;

/// Slides along the floor into the wall of a [`corner`], and so touches both.
fn into_the_corner(world: &mut World) -> (Flight, u32) {
    let body = dynamic_at(1.0, 0.31).linvel(at(6.0, 0.0));
    probe_and_throw(world, body, ColliderBuilder::ball(0.3).friction(0.9))
}

#[track_caller]
fn assert_ends_in_time((flight, true_ticks): (Flight, u32), doubt: Doubt) {
    assert_eq!(flight.doubt(), Some(doubt));
    assert!(true_ticks < TICKS, "it was exact after all");
    assert!(
        flight.exact_ticks() <= true_ticks,
        "{} > {true_ticks}",
        flight.exact_ticks()
    );
}

#[test]
fn a_corner_is_exact_among_a_few_other_bodies() {
    let mut world = corner();
    (0..30).for_each(|index| _ = add_ball(&mut world, -10.0 - index as f32 * 1.2, 0.5));
    world.step();
    let (flight, true_ticks) = into_the_corner(&mut world);
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
    assert!(flight.hits().count() >= 2);
}

#[test]
fn a_crowd_that_stands_or_falls_or_wakes_ends_it_at_a_corner() {
    let crowds: [fn(&mut World); 3] = [
        |world| add_crowd(world, 0.5),
        |world| add_crowd(world, 1.0),
        add_sleeping_crowd,
    ];
    for add in crowds {
        let mut world = uncorrected(corner());
        add(&mut world);
        step(&mut world, 15);
        let (flight, true_ticks) = into_the_corner(&mut world);
        assert!(flight.exact_ticks() > 30, "the way there is exact");
        assert_ends_in_time((flight, true_ticks), Doubt::SolverOrder);
    }
}

#[test]
fn a_corrected_ball_is_exact_at_a_corner_whatever_else_is_awake() {
    let mut world = corner();
    add_crowd(&mut world, 1.0);
    step(&mut world, 15);
    let (flight, true_ticks) = into_the_corner(&mut world);
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
}

#[test]
fn a_sleeping_body_ends_it_a_few_ticks_before_they_touch() {
    let mut world = floor();
    let sleeper = add_box(&mut world, 4.0, 0.5);
    step(&mut world, 60);
    let (flight, true_ticks) =
        probe_and_throw(&mut world, thrown(0.0, 0.9, at(8.0, 2.0)), pebble());
    let hit = flight.hits().next().unwrap();
    assert_eq!(
        hit.event
            .pair()
            .unwrap()
            .other_body(flight.trajectory().body()),
        Some(sleeper)
    );
    assert!(hit.tick - 60 - u64::from(flight.exact_ticks()) <= 5);
    assert_ends_in_time((flight, true_ticks), Doubt::Movable(sleeper));
}

#[test]
fn a_mover_that_comes_to_a_body_at_rest_ends_it() {
    let mut world = floor();
    let plough = RigidBodyBuilder::kinematic_velocity_based()
        .translation(at(2.5, 0.6))
        .linvel(at(-1.0, 0.0));
    let (plough, _) = world.insert(plough, slab(0.5, 0.5)).unwrap();
    let result = probe_and_throw(&mut world, dynamic_at(0.0, 0.3), slab(0.3, 0.3));
    assert_eq!(result.0.doubt(), Some(Doubt::Movable(plough)));
    assert!((90..=result.1).contains(&result.0.exact_ticks()));
}

#[test]
fn passing_close_by_a_body_that_can_move_does_not_end_it() {
    let mut world = floor();
    add_ball(&mut world, 0.0, 0.5);
    step(&mut world, 60);
    // Inside the ball's bounding box, but 10 cm clear of it.
    let (flight, true_ticks) =
        probe_and_throw(&mut world, thrown(0.5, 1.0, at(6.0, 3.0)), pebble());
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
}

#[test]
fn extra_iterations_beside_a_multibody_leave_nothing_exact() {
    for (extra_iterations, exact_ticks) in [(0, TICKS), (3, 0)] {
        let mut world = floor();
        add_pendulum(&mut world, extra_iterations);
        let (flight, true_ticks) =
            probe_and_throw(&mut world, thrown(0.0, 1.0, at(3.0, 3.0)), pebble());
        assert_eq!(
            (flight.exact_ticks(), true_ticks),
            (exact_ticks, exact_ticks)
        );
    }
}

#[test]
fn ccd_substeps_leave_nothing_exact() {
    let mut world = uncorrected(corner());
    let parameters = IntegrationParameters {
        max_ccd_substeps: 4,
        ..world.integration_parameters
    };
    world.set_integration_parameters(parameters).unwrap();
    world
        .insert(thrown(0.0, 1.0, at(50.0, 0.0)), pebble())
        .unwrap();
    let result = probe_and_throw(&mut world, thrown(-20.0, 1.0, at(-3.0, 3.0)), pebble());
    assert_ends_in_time(result, Doubt::SharedSteps);
}

#[test]
fn landing_on_two_colliders_of_one_body_at_once_ends_it() {
    let mut world = World::new();
    let ground = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
    for x in [-2.0, 2.0] {
        world
            .insert_collider(slab(2.0, 0.5).translation(at(x, -0.5)), Some(ground))
            .unwrap();
    }
    let flight = world
        .probe(dynamic_at(0.1, 0.6), slab(0.5, 0.5))
        .run(TICKS)
        .unwrap();
    assert_eq!(flight.doubt(), Some(Doubt::SeveralSurfaces));
    assert!((5..flight.hits().next().unwrap().tick).contains(&flight.exact_ticks().into()));
}

#[test]
fn a_slot_whose_colours_have_all_leaked_ends_it_at_a_corner() {
    let mut world = uncorrected(corner());
    for _ in 0..127 {
        let spent = add_ball(&mut world, 0.0, 0.5);
        world.step();
        world.remove_body(spent);
        world.step();
    }
    let (flight, true_ticks) = into_the_corner(&mut world);
    assert_ends_in_time((flight, true_ticks), Doubt::SeveralSurfaces);
}

#[test]
fn a_body_that_takes_a_freed_slot_below_the_ground_is_exact() {
    let mut world = World::new();
    let spent = add_ball(&mut world, 0.0, 9.0);
    world.insert(fixed_at(0.0, -0.5), slab(50.0, 0.5)).unwrap();
    world.step();
    world.remove_body(spent);
    let body = thrown(0.0, 1.0, at(3.0, 3.0)).angvel(spin(5.0));
    let (flight, true_ticks) = probe_and_throw(&mut world, body, slab(0.2, 0.1));
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
    assert_eq!(flight.trajectory().body().into_raw_parts(), (0, 1));
}

#[test]
fn a_long_way_over_many_colliders_stays_exact() {
    let mut world = floor();
    for index in 0..400 {
        let lamp = slab(0.05, 0.05).translation(at(index as f32 * 0.1, 0.5));
        world
            .insert_collider(lamp.sensor(index % 2 == 0), None)
            .unwrap();
    }
    let wall = slab(0.5, 2.0).translation(at(20.0, 0.0));
    world.insert_collider(wall, None).unwrap();
    let body = dynamic_at(0.0, 0.1).linvel(at(12.0, 0.0));
    let puck = pebble()
        .friction(0.0)
        .friction_combine_rule(CoefficientCombineRule::Min);
    let flight = world.probe(body.clone(), puck.clone()).run(TICKS).unwrap();
    world.insert(body, puck).unwrap();
    assert_exact(&flight, &mut world, World::step);
    assert!(flight.trajectory().path().any(|point| point.x > 19.0));
}

#[test]
fn too_many_colliders_around_the_body_end_it() {
    let mut world = World::new();
    for index in 0..100 {
        let grain = ColliderBuilder::ball(0.01).translation(at(index as f32 * 0.02, 0.0));
        world.insert_collider(grain, None).unwrap();
    }
    let flight = world
        .probe(dynamic_at(1.0, 1.0), slab(1.5, 0.1))
        .run(TICKS)
        .unwrap();
    assert_eq!(flight.doubt(), Some(Doubt::ProbeLimit));
    assert!(
        flight.trajectory().path().all(|point| point.y > 0.0),
        "it still lands"
    );
}

#[test]
fn a_wall_that_was_moved_is_in_doubt_until_the_next_step() {
    let mut world = corner();
    world.step();
    let (wall, body) = world.rigid_bodies().last().unwrap();
    let face = body.colliders()[0];
    world[wall].set_translation(at(3.5, 2.0), true);
    let throw = thrown(0.0, 1.0, at(6.0, 3.0));
    let flight = world.probe(throw.clone(), pebble()).run(TICKS).unwrap();
    assert_eq!(flight.doubt(), Some(Doubt::Edited(face)));
    assert!(flight.trajectory().path().all(|point| point.x < 3.0));

    world.step();
    let (flight, true_ticks) = probe_and_throw(&mut world, throw, pebble());
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
}

#[test]
fn a_ball_stays_exact_over_a_floor_of_tiles() {
    let depth = Vector::ONE - at(1.0, 1.0);
    for side in [0.5, 1.0, 2.0] {
        let mut world = World::new();
        let ground = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
        let tile = SharedShape::new(Cuboid::new(Vector::splat(0.5 * side)));
        let (half_length, half_depth) =
            ((12.0 / side) as i32, (6.0 / side) as i32 * (DIM as i32 - 2));
        for x in -half_length..=half_length {
            for z in -half_depth..=half_depth {
                let place = (at(x as f32, -0.5) + depth * z as f32) * side;
                let tile = ColliderBuilder::new(tile.clone()).translation(place);
                world.insert_collider(tile, Some(ground)).unwrap();
            }
        }
        world.step();
        for seed in seeds(4) {
            let velocity = random_vector(&mut forerun::Rng::new(seed), 8.0);
            let body = thrown(0.0, 1.0, velocity).ccd_enabled(seed % 2 == 0);
            let (flight, true_ticks) = probe_and_throw(&mut world.clone(), body, pebble());
            assert_eq!(
                (flight.doubt(), true_ticks),
                (None, TICKS),
                "tiles of {side} m"
            );
        }
    }
}
