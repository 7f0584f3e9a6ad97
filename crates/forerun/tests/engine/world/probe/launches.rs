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
