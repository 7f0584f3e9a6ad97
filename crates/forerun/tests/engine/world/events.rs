//! What a tick reports, and what a tick is.

use super::*;

#[test]
fn a_collision_has_its_point_and_normal_in_world_space() {
    let mut world = floor();
    let off_centre = vec![(Pose::from_translation(at(1.0, 0.0)), SharedShape::ball(0.5))];
    let (body, _) = world
        .insert(dynamic_at(3.0, 1.0), ColliderBuilder::compound(off_centre))
        .unwrap();
    let future = world.fork().run(60).unwrap();
    let Event::CollisionStarted {
        pair,
        point,
        normal,
        ..
    } = future.events()[0].event
    else {
        panic!("{:?}", future.events());
    };
    let toward_second = if pair.bodies[1] == Some(body) {
        Vector::Y
    } else {
        -Vector::Y
    };
    assert!(point.distance(at(4.0, 0.0)) < 0.06, "{point}");
    assert!(normal.distance(toward_second) < 1e-3, "{normal}");
}

#[test]
fn falling_through_a_sensor_is_an_entry_and_an_exit_but_no_hit() {
    let mut world = World::new();
    world
        .insert_collider(slab(1.0, 0.2).sensor(true), None)
        .unwrap();
    let ball = add_ball(&mut world, 0.0, 2.0);
    let future = world.fork().run(90).unwrap();
    let events: Vec<Event> = future.events().iter().map(|timed| timed.event).collect();
    assert!(
        matches!(events[..], [Event::SensorEntered(pair), Event::SensorExited(_)] if pair.involves(ball))
    );
    assert_eq!(future.first_hit(ball), None);
}

#[test]
fn a_resting_box_presses_with_its_weight() {
    let mut world = floor();
    let collider = slab(0.5, 0.5)
        .mass(2.0)
        .active_events(ActiveEvents::CONTACT_FORCE_EVENTS);
    let (body, _) = world
        .insert(dynamic_at(0.0, 0.5).can_sleep(false), collider)
        .unwrap();
    step(&mut world, 60);
    let [
        Event::ContactForce {
            pair,
            force,
            magnitude,
            started: false,
            ..
        },
    ] = *world.events()
    else {
        panic!("{:?}", world.events());
    };
    let on_box = if pair.bodies[1] == Some(body) {
        force
    } else {
        -force
    };
    assert!(
        (magnitude - 19.62).abs() < 0.2 && on_box.distance(at(0.0, 19.62)) < 0.2,
        "{on_box}"
    );
}

#[test]
fn a_tick_of_four_steps_equals_four_ticks_of_one() {
    let [mut coarse, mut fine] = [(1.0 / 60.0, 4), (1.0 / 240.0, 1)].map(|(seconds, steps)| {
        let mut world = floor();
        add_box(&mut world, 0.0, 1.0);
        world.set_timestep(seconds, steps).unwrap();
        world
    });
    for _ in 0..40 {
        coarse.step();
        let mut events = Vec::new();
        for _ in 0..4 {
            fine.step();
            events.extend_from_slice(fine.events());
        }
        assert_eq!(coarse.events(), events);
    }
    let poses = |world: &World| {
        world
            .rigid_bodies()
            .map(|(_, body)| *body.position())
            .collect::<Vec<_>>()
    };
    assert_eq!(poses(&coarse), poses(&fine));
    assert_eq!((coarse.tick(), fine.tick()), (40, 160));
}

#[test]
fn a_kinematic_body_spreads_its_move_over_the_steps_of_a_tick() {
    let mut world = World::new();
    world.set_timestep(0.02, 4).unwrap();
    let (lift, _) = world
        .insert(RigidBodyBuilder::kinematic_position_based(), slab(1.0, 0.1))
        .unwrap();
    world[lift].set_next_kinematic_translation(at(0.0, 0.1));
    world.step();
    assert!(world[lift].translation().distance(at(0.0, 0.1)) < 1e-6);
    assert!(
        (world[lift].linvel().y - 5.0).abs() < 1e-3,
        "{}",
        world[lift].linvel()
    );
}

#[test]
fn rapiers_queries_work_on_a_world_and_on_its_copies() {
    let mut world = floor();
    world.step();
    let ray = Ray::new(at(0.0, 5.0), -Vector::Y);
    for world in [reloaded(&world), world.clone(), world] {
        assert_eq!(
            world
                .cast_ray(&ray, 10.0, true, QueryFilter::default())
                .map(|hit| hit.1),
            Some(5.0)
        );
    }
}
