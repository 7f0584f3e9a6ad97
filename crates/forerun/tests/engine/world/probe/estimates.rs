//! What a probe makes of the bodies that can move.

use super::*;

#[test]
fn sleeping_bodies_give_way_and_push_each_other() {
    let mut world = floor();
    for x in [3.0, 4.0] {
        add_box(&mut world, x, 0.5);
    }
    step(&mut world, 60);
    let heavy = ColliderBuilder::ball(0.4).mass(8.0);
    let (flight, _) = probe_and_throw(&mut world, thrown(0.0, 0.5, at(9.0, 0.0)), heavy);
    let end = flight.trajectory().path().last().unwrap();
    assert!(end.x > 3.0, "it stopped at {end}");
    assert!(miss(&flight, &world) < 0.1, "{}", miss(&flight, &world));
}

#[test]
fn a_bounce_off_a_sleeper_is_as_soft_as_the_real_one() {
    let mut world = floor();
    world
        .insert(dynamic_at(2.0, 0.5), slab(0.5, 0.5).mass(5.0))
        .unwrap();
    step(&mut world, 60);
    let (flight, _) = probe_and_throw(&mut world, thrown(0.0, 4.0, at(3.0, -1.0)), pebble());
    assert!(matches!(flight.doubt(), Some(Doubt::Movable(_))));
    assert!(miss(&flight, &world) < 0.05, "{}", miss(&flight, &world));
}

#[test]
fn a_sleeping_door_swings_on_its_hinge() {
    let mut world = floor();
    let frame = world.insert_body(fixed_at(3.0, 2.2)).unwrap();
    let (door, _) = world
        .insert(dynamic_at(3.0, 1.2), slab(0.05, 1.0).mass(1.0))
        .unwrap();
    let joint = hinge().local_anchor2(at(0.0, 1.0));
    world.insert_impulse_joint(frame, door, joint).unwrap();
    step(&mut world, 60);
    assert!(world[door].is_sleeping());
    let heavy = ColliderBuilder::ball(0.3).mass(4.0);
    let (flight, _) = probe_and_throw(&mut world, thrown(0.0, 0.3, at(7.0, 0.0)), heavy);
    assert!(flight.trajectory().path().last().unwrap().x > 3.5);
    assert!(miss(&flight, &world) < 0.1, "{}", miss(&flight, &world));
}

#[test]
fn a_mover_coasts_into_the_way() {
    let mut world = floor();
    let gate = RigidBodyBuilder::kinematic_velocity_based()
        .translation(at(4.0, 9.0))
        .linvel(at(0.0, -12.0));
    let (gate, _) = world.insert(gate, slab(0.2, 2.0)).unwrap();
    world.step();
    let (flight, _) = probe_and_throw(&mut world, thrown(0.0, 1.0, at(6.0, 4.0)), pebble());
    assert_eq!(flight.doubt(), Some(Doubt::Movable(gate)));
    assert!(flight.trajectory().path().all(|point| point.x < 4.0));
    assert!(miss(&flight, &world) < 0.1, "{}", miss(&flight, &world));
}

/// Waits, and then lowers a gate.
#[derive(Clone)]
struct Trap(RigidBodyHandle);

impl Play for Trap {
    fn play(&mut self, world: &mut World) {
        let height = 9.0 - (world.tick().clamp(65, 85) - 65) as f32 * 0.35;
        world[self.0].set_next_kinematic_translation(at(4.0, height));
        world.step();
    }
}

#[test]
fn others_follow_a_prediction_even_an_old_one_with_a_stride() {
    let mut world = floor();
    let gate = RigidBodyBuilder::kinematic_position_based().translation(at(4.0, 9.0));
    let (gate, _) = world.insert(gate, slab(0.2, 2.0)).unwrap();
    let mut game = Game {
        world,
        rules: Trap(gate),
    };
    game.play(50);
    let others = game.fork().stride(5).run(60).unwrap();
    game.play(10);

    let throw = thrown(0.0, 1.0, at(6.0, 4.0));
    let blind = game
        .world
        .probe(throw.clone(), pebble())
        .run(TICKS)
        .unwrap();
    let probe = game.world.probe(throw.clone(), pebble());
    let flight = probe.others_follow(&others).run(TICKS).unwrap();
    assert_eq!(
        (blind.doubt(), flight.doubt()),
        (None, Some(Doubt::Movable(gate)))
    );

    game.world.insert(throw, pebble()).unwrap();
    game.play(TICKS);
    assert!(miss(&blind, &game.world) > 5.0);
    assert!(
        miss(&flight, &game.world) < 0.1,
        "{}",
        miss(&flight, &game.world)
    );
}

#[derive(Clone)]
struct Removal(RigidBodyHandle);

impl Play for Removal {
    fn play(&mut self, world: &mut World) {
        if world.tick() == 70 {
            world.remove_body(self.0);
        }
        world.step();
    }
}

#[test]
fn a_body_that_the_prediction_removes_is_gone() {
    let mut world = floor();
    let sleeper = add_box(&mut world, 4.0, 0.5);
    step(&mut world, 60);
    let mut game = Game {
        world,
        rules: Removal(sleeper),
    };
    let others = game.fork().run(30).unwrap();
    let throw = thrown(0.0, 0.9, at(8.0, 2.0));
    let flight = game
        .world
        .probe(throw.clone(), pebble())
        .others_follow(&others)
        .run(TICKS)
        .unwrap();
    game.world.insert(throw, pebble()).unwrap();
    game.play(TICKS);
    assert!(
        miss(&flight, &game.world) < 0.01,
        "{}",
        miss(&flight, &game.world)
    );
}

#[test]
fn a_moving_sensor_is_entered_and_leaves_the_flight_exact() {
    let mut world = floor();
    let drone = RigidBodyBuilder::kinematic_velocity_based()
        .translation(at(8.0, 1.0))
        .linvel(at(-4.0, 0.0));
    let (_, eye) = world
        .insert(drone, ColliderBuilder::ball(1.5).sensor(true))
        .unwrap();
    let (flight, true_ticks) =
        probe_and_throw(&mut world, thrown(0.0, 1.0, at(3.0, 3.0)), pebble());
    assert_eq!((flight.exact_ticks(), true_ticks), (TICKS, TICKS));
    let entries: Vec<_> = flight
        .sensor_entries()
        .map(|timed| timed.event.pair().unwrap())
        .collect();
    assert!(matches!(entries[..], [pair] if pair.colliders[0] == eye));
}
