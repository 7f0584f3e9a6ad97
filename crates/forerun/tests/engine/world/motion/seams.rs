//! Floors of many pieces are as smooth as one.

use super::*;

/// Flat floors whose top is at y = 0, with a seam every metre or less.
fn floors() -> Vec<(&'static str, Vec<ColliderBuilder>)> {
    let place = |tile: i8| at(f32::from(tile) * 0.5, -0.25);
    let tile = || slab(0.25, 0.25).shape;
    let wide = |tile: i8| slab(0.25, 2.0).translation(at(f32::from(tile) * 0.5, -2.0));
    let parts = (-24..24).map(|index| (Pose::from_translation(place(index)), tile()));
    let [mesh, field] = hills(|_, _| 0.0);
    let unmended = mesh.as_trimesh().map_or(mesh.clone(), |mesh| {
        SharedShape::trimesh(mesh.vertices().to_vec(), mesh.indices().to_vec()).unwrap()
    });
    vec![
        ("tiles", (-24..24).map(wide).collect()),
        ("compound", vec![ColliderBuilder::compound(parts.collect())]),
        ("mesh", vec![ColliderBuilder::new(mesh)]),
        ("unmended mesh", vec![ColliderBuilder::new(unmended)]),
        ("heightfield", vec![ColliderBuilder::new(field)]),
    ]
}

/// How far a body gets in a second, its fastest rise, and its hits after it has settled.
fn cross(floor: &[ColliderBuilder], body: &ColliderBuilder, speed: f32) -> (f32, f32, usize) {
    let mut world = World::new();
    for piece in floor {
        world
            .insert_collider(piece.clone().friction(0.0), None)
            .unwrap();
    }
    let height = body.shape.compute_local_aabb().maxs.y;
    let body = shoot(
        &mut world,
        at(-10.1, height),
        Vector::ZERO,
        body.clone().friction(0.0),
    );
    step(&mut world, 20);
    world[body].set_linvel(at(speed, 0.0), true);
    let (mut rise, mut hits) = (0.0_f32, 0);
    for _ in 0..60 {
        world.step();
        rise = rise.max(world[body].linvel().y);
        hits += count_hits(world.events(), body);
    }
    (world[body].translation().x + 10.1, rise, hits)
}

#[test]
fn balls_capsules_and_boxes_cross_seams_without_a_bump() {
    let bodies = [
        ("golf ball", ColliderBuilder::ball(GOLF_RADIUS)),
        ("ball", ColliderBuilder::ball(0.3)),
        ("capsule", ColliderBuilder::capsule_x(0.2, 0.1)),
        ("box", slab(0.2, 0.1)),
    ];
    let mut bumps = Vec::new();
    for (floor_name, floor) in floors() {
        for (name, body) in &bodies {
            for speed in [1.0, 4.0, 15.0] {
                let (way, rise, hits) = cross(&floor, body, speed);
                if (way - speed).abs() > 0.002 * speed || rise > 0.02 || hits > 0 {
                    bumps.push(format!(
                        "{name} on {floor_name} at {speed}: {way} m, {rise} m/s, {hits} hits"
                    ));
                }
            }
        }
    }
    assert!(bumps.is_empty(), "{bumps:#?}");
}

#[test]
fn a_step_in_the_floor_still_stops_a_box() {
    let floor = [
        slab(5.0, 0.5).translation(at(-14.0, -0.5)),
        slab(5.0, 0.5).translation(at(-4.0, -0.49)),
    ];
    let (way, _, hits) = cross(&floor, &slab(0.2, 0.02), 2.0);
    assert!(way < 1.0 && hits > 0, "{way} m, {hits} hits");
}

#[test]
fn a_probe_of_a_ball_over_tiles_stays_exact() {
    let mut rng = forerun::Rng::new(0);
    let mut world = World::new();
    for tile in floors().swap_remove(0).1 {
        world.insert_collider(tile.restitution(0.4), None).unwrap();
    }
    world.step();
    for _ in 0..20 {
        let linvel = at(rng.range(0.5..5.0), rng.range(-3.0..4.0));
        let (body, ball) = (
            dynamic_at(-10.0, 1.0).linvel(linvel),
            ColliderBuilder::ball(0.1),
        );
        let flight = world.probe(body.clone(), ball.clone()).run(150).unwrap();
        assert_eq!(flight.doubt(), None);
        let mut real = world.clone();
        let (ball, _) = real.insert(body, ball).unwrap();
        let prediction = real.fork().run(150).unwrap();
        assert_eq!(flight.trajectory(), prediction.trajectory(ball).unwrap());
    }
}

#[test]
fn a_box_crosses_the_seams_of_a_moving_deck_without_a_bump() {
    let mut bumps = Vec::new();
    for (name, floor) in floors().into_iter().take(4) {
        for (deck_speed, speed) in [(0.0, 4.0), (1.0, 4.0), (-3.0, 0.0)] {
            let mut world = World::new();
            let deck = RigidBodyBuilder::kinematic_velocity_based();
            let deck = world.insert_body(deck).unwrap();
            for piece in &floor {
                let piece = piece.clone().friction(0.0);
                world.insert_collider(piece, Some(deck)).unwrap();
            }
            let puck = slab(0.2, 0.1).friction(0.0);
            let puck = shoot(&mut world, at(-5.1, 0.1), Vector::ZERO, puck);
            step(&mut world, 20);
            world[deck].set_linvel(at(deck_speed, 0.0), true);
            world[puck].set_linvel(at(speed, 0.0), true);
            let hits = count_hits(&events_in(&mut world, 60), puck);
            let way = world[puck].translation().x + 5.1;
            if (way - speed).abs() > 0.01 || hits > 0 {
                bumps.push(format!("{name} at {deck_speed}: {way} m, {hits} hits"));
            }
        }
    }
    assert!(bumps.is_empty(), "{bumps:#?}");
}

/// A box and an upright capsule, each 0.6 m tall and with no friction.
fn characters() -> [ColliderBuilder; 2] {
    [slab(0.2, 0.3), ColliderBuilder::capsule_y(0.1, 0.2)].map(|shape| shape.friction(0.0))
}

#[test]
fn a_character_that_lands_on_seams_runs_on() {
    let mut slowed = Vec::new();
    for (name, floor) in floors() {
        for (trial, character) in (0..24_u8).zip(characters().into_iter().cycle()) {
            let mut world = World::new();
            for piece in &floor {
                world
                    .insert_collider(piece.clone().friction(0.0), None)
                    .unwrap();
            }
            let jump = at(5.0, 2.0 + 0.17 * f32::from(trial));
            let body = dynamic_at(-10.0, 0.3).linvel(jump).lock_rotations();
            let (body, _) = world.insert(body, character).unwrap();
            step(&mut world, 100);
            if (world[body].linvel().x - 5.0).abs() > 0.02 {
                slowed.push((name, trial, world[body].linvel().x));
            }
        }
    }
    assert!(slowed.is_empty(), "{slowed:?}");
}

#[test]
fn a_character_that_is_held_against_seams_slides_along_them() {
    let mut snagged = Vec::new();
    for (trial, character) in (0..24_u8).zip(characters().into_iter().cycle()) {
        let mut world = weightless();
        for tile in floors().swap_remove(0).1 {
            world.insert_collider(tile.friction(0.0), None).unwrap();
        }
        let body = dynamic_at(-10.0, 0.4 + 0.013 * f32::from(trial)).lock_rotations();
        let (body, _) = world.insert(body, character).unwrap();
        for _ in 0..60 {
            let speed = world[body].linvel().x + GRAVITY / 60.0;
            world[body].set_linvel(at(speed, -5.0), true);
            world.step();
        }
        let way = world[body].translation().x + 10.0;
        if (way - 0.5 * GRAVITY * 61.0 / 60.0).abs() > 0.02 {
            snagged.push((trial, way));
        }
    }
    assert!(snagged.is_empty(), "{snagged:?}");
}

#[test]
fn a_plank_tips_over_a_ledge_of_tiles_as_over_one_block() {
    let fall_from = |tiles: i8| {
        let mut world = World::new();
        let half = 2.0 / f32::from(tiles);
        for tile in 0..tiles {
            let place = at(-half * f32::from(2 * tile + 1), -2.0);
            world
                .insert_collider(slab(half, 2.0).translation(place), None)
                .unwrap();
        }
        let plank = shoot(&mut world, at(-0.3, 0.05), at(2.0, 0.0), slab(0.6, 0.05));
        step(&mut world, 60);
        world[plank].translation()
    };
    assert_near(fall_from(8).distance(fall_from(1)), 0.0, 0.05);
}

#[test]
fn a_box_that_the_game_holds_against_tiles_has_one_hit() {
    for (name, floor) in floors() {
        let mut world = weightless();
        for piece in floor {
            world.insert_collider(piece.friction(0.0), None).unwrap();
        }
        let held = shoot(
            &mut world,
            at(-5.1, 0.3),
            Vector::ZERO,
            slab(0.2, 0.1).friction(0.0),
        );
        let mut hits = 0;
        for _ in 0..60 {
            world[held].set_linvel(at(4.0, -2.0), true);
            hits += count_hits(&events_in(&mut world, 1), held).min(1);
        }
        assert_eq!(hits, 1, "{name}");
    }
}
