//! The events of what a ball does in the middle of a tick.

use super::*;

fn bank() -> (World, RigidBodyHandle) {
    let mut world = weightless();
    add_wall(&mut world, 1.1, |wall| {
        bouncy(wall).active_events(ActiveEvents::CONTACT_FORCE_EVENTS)
    });
    let ball = shoot(
        &mut world,
        Vector::ZERO,
        at(24.0, 6.0),
        elastic(0.1).mass(2.0),
    );
    (world, ball)
}

#[test]
fn a_bounce_between_two_samples_has_all_its_events() {
    for steps_per_tick in [1, 3] {
        let (mut world, _) = bank();
        world.set_timestep(1.0 / 60.0, steps_per_tick).unwrap();
        let events = events_in(&mut world, 6);
        let [
            Event::CollisionStarted { .. },
            Event::ContactForce {
                force,
                started: true,
                ..
            },
            Event::Hit {
                point,
                normal,
                impulse,
                moment: Some(moment),
                ..
            },
            Event::CollisionStopped(_),
        ] = events[..]
        else {
            panic!("{events:#?}");
        };
        assert_near(point.distance(at(1.1, 0.25)), 0.0, 1e-5);
        assert_eq!(normal, -Vector::X);
        assert_near(impulse, 96.0, 1e-3);
        assert_near(force.x, -96.0 * 60.0 * steps_per_tick as f32, 1.0);
        assert_near(moment.fraction, 0.5, 1e-4);
    }
}

#[test]
fn a_collision_starts_and_stops_once_whenever_in_the_tick_it_comes() {
    for phase in 0..20_u8 {
        let mut world = weightless();
        add_wall(&mut world, 0.3 + 0.003 * f32::from(phase), bouncy);
        shoot(&mut world, Vector::ZERO, at(3.0, 0.0), elastic(0.05));
        let events = events_in(&mut world, 15);
        assert!(
            matches!(
                events[..],
                [
                    Event::CollisionStarted { .. },
                    Event::Hit { .. },
                    Event::CollisionStopped(_)
                ]
            ),
            "{events:#?}"
        );
    }
}

#[test]
fn a_ball_that_is_driven_against_a_wall_hits_it_once() {
    let mut world = weightless();
    add_wall(&mut world, 0.3, |wall| wall);
    let ball = shoot(
        &mut world,
        Vector::ZERO,
        Vector::ZERO,
        ColliderBuilder::ball(0.1),
    );
    let mut hits = 0;
    for _ in 0..40 {
        world[ball].set_linvel(at(3.1, 0.0), true);
        hits += count_hits(&events_in(&mut world, 1), ball);
    }
    assert_eq!(hits, 1);
}

#[test]
fn an_aim_line_goes_into_the_bounce() {
    let (world, ball) = bank();
    let prediction = world.fork().run(4).unwrap();
    let line = aim_line(prediction.trajectory(ball).unwrap(), prediction.events());
    assert_eq!(line.len(), 6);
    assert_near(line[3].distance(at(1.0, 0.25)), 0.0, 1e-5);
    let flight = world.probe_launch(ball, |_| {}).run(4).unwrap();
    assert_eq!(aim_line(flight.trajectory(), flight.events()), line);
}

#[test]
fn a_sensor_notices_the_true_path_and_not_the_line_between_samples() {
    let entries = |place: Vector| {
        let (mut world, _) = bank();
        let sensor = ColliderBuilder::ball(0.01).translation(place).sensor(true);
        world.insert_collider(sensor, None).unwrap();
        let is_sensed =
            |event: &Event| matches!(event, Event::SensorEntered(_) | Event::SensorExited(_));
        events_in(&mut world, 8)
            .into_iter()
            .filter(is_sensed)
            .count()
    };
    assert_eq!(entries(at(1.05, 0.25)), 2);
    assert_eq!(entries(at(0.2, 0.05)), 2);
    assert_eq!(entries(at(0.3, 0.25)), 0);
}

#[test]
fn a_rolling_ball_presses_on_the_floor_with_its_weight() {
    let mut world = floor();
    let ball = ColliderBuilder::ball(0.1)
        .mass(3.0)
        .active_events(ActiveEvents::CONTACT_FORCE_EVENTS);
    shoot(&mut world, at(0.0, 0.1), Vector::X, ball);
    let force = |event| match event {
        Event::ContactForce {
            magnitude, started, ..
        } => Some((magnitude, started)),
        _ => None,
    };
    let forces: Vec<_> = events_in(&mut world, 10)
        .into_iter()
        .filter_map(force)
        .collect();
    assert_eq!(forces.len(), 10);
    for (tick, (magnitude, started)) in forces.into_iter().enumerate() {
        assert_near(magnitude, 3.0 * GRAVITY, 1e-2);
        assert_eq!(started, tick == 0);
    }
}

#[test]
fn a_hit_keeps_its_moment_through_a_save() {
    let (mut world, ball) = bank();
    step(&mut world, 3);
    assert_eq!(count_hits(world.events(), ball), 1);
    assert_eq!(reloaded(&world.events().to_vec()), world.events());
    assert_eq!(reloaded(&world).events(), world.events());
    assert_continue_equally(reloaded(&world), world, 3);
}
