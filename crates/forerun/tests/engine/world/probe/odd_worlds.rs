//! Worlds in which something is not where, or what, a plain copy of it would be.

use super::*;

fn lob() -> RigidBodyBuilder {
    thrown(0.0, 1.0, at(6.0, 2.0))
}

#[track_caller]
fn assert_doubted_in_time(mut world: World, body: RigidBodyBuilder, doubt: Doubt) {
    let (flight, true_ticks) = probe_and_throw(&mut world, body, pebble());
    assert_eq!(flight.doubt(), Some(doubt));
    assert!(
        (10..=true_ticks).contains(&flight.exact_ticks()),
        "{} of {true_ticks}",
        flight.exact_ticks()
    );
}

#[test]
fn ground_that_is_the_root_of_a_multibody_is_in_doubt() {
    let mut world = World::new();
    let (ground, _) = world
        .insert(RigidBodyBuilder::fixed(), slab(50.0, 0.1))
        .unwrap();
    anchor_a_multibody(&mut world);
    world.step();
    assert_doubted_in_time(world, lob(), Doubt::Movable(ground));
}

#[test]
fn a_collider_that_was_moved_apart_from_its_body_is_in_doubt() {
    for ticks in [0, 10] {
        let mut world = floor();
        let (_, wall) = world.insert(fixed_at(3.0, 20.0), slab(0.2, 2.0)).unwrap();
        world.step();
        world[wall].set_translation(at(3.0, 2.0));
        step(&mut world, ticks);
        assert_doubted_in_time(world, lob(), Doubt::Edited(wall));
    }
}

#[test]
fn a_collider_that_was_added_to_a_disabled_body_or_taken_from_one_is_in_doubt() {
    let mut world = floor();
    let (body, first) = world
        .insert(fixed_at(3.0, 2.0).enabled(false), slab(0.2, 2.0))
        .unwrap();
    world.step();
    let (flight, true_ticks) = probe_and_throw(&mut world.clone(), lob(), pebble());
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));

    let mut taken = world.clone();
    taken.set_collider_parent(first, None).unwrap();
    assert_doubted_in_time(taken, lob(), Doubt::Edited(first));

    // Only a plain world leaves the new collider in the way.
    let mut corrected = world.clone();
    corrected
        .insert_collider(slab(0.2, 2.0), Some(body))
        .unwrap();
    corrected.step();
    let (flight, true_ticks) = probe_and_throw(&mut corrected, lob(), pebble());
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));

    world.set_plain_rapier(true);
    let second = world.insert_collider(slab(0.2, 2.0), Some(body)).unwrap();
    world.step();
    assert_doubted_in_time(world, lob(), Doubt::Edited(second));
}

#[test]
fn a_slow_body_doubts_an_edited_wall_before_either_world_has_a_contact() {
    for millimetres in (0..200).step_by(10) {
        let mut world = floor();
        let (wall, face) = world.insert(fixed_at(1.3, 1.0), slab(0.2, 1.0)).unwrap();
        world.step();
        world[wall].set_translation(at(0.6 + millimetres as f32 / 1000.0, 1.0), true);
        let drifting = dynamic_at(0.0, 1.0).gravity_scale(0.0).linvel(at(0.4, 0.0));
        assert_doubted_in_time(world, drifting, Doubt::Edited(face));
    }
}

#[test]
fn a_sensor_that_asks_for_hooks_is_in_doubt() {
    let mut world = floor();
    let gate = slab(0.5, 2.0)
        .sensor(true)
        .active_hooks(ActiveHooks::FILTER_INTERSECTION_PAIR);
    let (_, gate) = world.insert(fixed_at(3.0, 1.0), gate).unwrap();
    let flight = world.probe(lob(), pebble()).run(TICKS).unwrap();
    assert_eq!(flight.doubt(), Some(Doubt::MissingHooks(gate)));
    assert!(flight.sensor_entries().next().unwrap().tick > u64::from(flight.exact_ticks()));
}

#[test]
fn a_crate_that_is_still_settling_is_not_taken_to_coast_away() {
    let mut world = floor();
    let falling = dynamic_at(6.0, 0.7).linvel(at(0.0, -2.0));
    let (falling, _) = world.insert(falling, slab(0.5, 0.5)).unwrap();
    world.step();
    let rolling = dynamic_at(0.0, 0.1).linvel(at(6.0, 0.0));
    assert_doubted_in_time(world, rolling, Doubt::Movable(falling));
}

#[test]
fn soft_ccd_that_is_negative_or_no_number_counts_as_none() {
    for reach in [-1.0, f32::NAN] {
        let mut world = floor();
        let (sleeper, _) = world
            .insert(
                dynamic_at(3.0, 0.5).soft_ccd_prediction(reach),
                slab(0.5, 0.5),
            )
            .unwrap();
        step(&mut world, 60);
        assert_doubted_in_time(
            world,
            lob().soft_ccd_prediction(reach),
            Doubt::Movable(sleeper),
        );
    }
}

#[test]
fn a_teleport_copies_nothing_of_what_lies_between() {
    let mut world = floor();
    for index in 0..200 {
        let post = slab(0.1, 0.1).translation(at(index as f32 * 0.2 - 20.0, 1.0));
        world.insert_collider(post, None).unwrap();
    }
    world.step();
    let through_a_portal = |body: &mut RigidBody| {
        if (-23.0..0.0).contains(&body.translation().x) {
            body.set_translation(at(19.0, 1.5), true);
            body.set_linvel(Vector::ZERO, true);
        }
    };
    // With over 64 posts on its stage, the ones that it lands on would be in doubt.
    let body = thrown(-24.0, 1.0, at(3.0, 3.0));
    let flight = world
        .probe(body, pebble())
        .before_each_tick(through_a_portal)
        .until_hit(1)
        .run(TICKS)
        .unwrap();
    assert!(
        flight.trajectory().path().last().unwrap().y > 1.0,
        "it is on a post"
    );
    assert_eq!(flight.doubt(), None);
}

#[test]
fn voxels_land_on_a_half_space_whether_or_not_it_can_move() {
    for ground in [
        RigidBodyBuilder::fixed(),
        RigidBodyBuilder::kinematic_velocity_based(),
    ] {
        let mut world = World::new();
        world
            .insert(
                ground,
                ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
            )
            .unwrap();
        let (flight, true_ticks) =
            probe_and_throw(&mut world, lob(), ColliderBuilder::new(voxels()));
        assert!(flight.exact_ticks() <= true_ticks);
        assert!(flight.trajectory().path().all(|point| point.y > 0.0));
    }
}

#[test]
fn a_new_body_with_additional_mass_that_spins_over_a_mesh_is_exact() {
    let mut rng = forerun::Rng::new(1);
    for ground in hills(|x, z| -0.002 * (x * x + z * z)) {
        let mut world = World::new();
        world
            .insert(RigidBodyBuilder::fixed(), ColliderBuilder::new(ground))
            .unwrap();
        for _ in 0..20 {
            let body = dynamic_at(rng.range(-3.0..3.0), rng.range(0.28..0.31))
                .linvel(random_vector(&mut rng, 1.0))
                .angvel(spin(rng.range(-30.0..30.0)))
                .additional_mass(1.0);
            let (mut world, collider) = (world.clone(), slab(0.6, 0.3));
            let flight = world.probe(body.clone(), collider.clone()).run(1).unwrap();
            world.insert(body, collider).unwrap();
            assert_exact(&flight, &mut world, World::step);
        }
    }
}
