//! A hit is a push, and a near miss is none.

use forerun::math;

use super::*;

const RADIUS: f32 = 0.0285;

/// A weightless table with the cue ball at the origin and another at `place`.
fn pool(place: Vector) -> (World, [RigidBodyHandle; 2]) {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    world.set_timestep(1.0 / 60.0, 8).unwrap();
    let balls = [Vector::ZERO, place].map(|place| {
        let ball = ColliderBuilder::ball(RADIUS).restitution(0.9);
        let body = RigidBodyBuilder::dynamic().translation(place);
        world.insert(body, ball).unwrap().0
    });
    (world, balls)
}

#[test]
fn a_ball_is_hit_exactly_when_it_is_set_moving() {
    let (mut hits, mut near_misses) = (0, 0);
    for speed in [0.5, 1.0, 5.0] {
        for millimetres in 0..90 {
            let (mut world, [cue, target]) = pool(at(0.3, millimetres as f32 / 1000.0));
            world[cue].set_linvel(at(speed, 0.0), true);
            let future = world.fork().run(60).unwrap();
            let has_moved = future.trajectory(target).is_some();
            assert_eq!(
                future.hits(cue).count(),
                usize::from(has_moved),
                "{millimetres} mm at {speed} m/s"
            );
            hits += u32::from(has_moved);
            near_misses += u32::from(!has_moved && !future.events().is_empty());
        }
    }
    assert!(hits > 150 && near_misses > 10, "{hits} {near_misses}");
}

#[test]
fn a_hit_has_the_tick_the_point_the_normal_and_the_impulse_of_the_bounce() {
    let mut world = floor();
    world.set_gravity(Vector::ZERO).unwrap();
    let shell = (ColliderBuilder::ball(0.5).mass(2.0).restitution(0.5))
        .restitution_combine_rule(CoefficientCombineRule::Max);
    let falling = dynamic_at(3.0, 2.0).linvel(at(0.0, -7.0));
    let (ball, collider) = world.insert(falling, shell).unwrap();
    let future = world.fork().run(60).unwrap();

    let hit = future.first_hit(ball).unwrap();
    let Event::Hit {
        pair,
        point,
        normal,
        impulse,
        ..
    } = hit.event
    else {
        panic!("{hit:?}");
    };
    let trajectory = future.trajectory(ball).unwrap();
    let [before, after] =
        [hit.tick - 1, hit.tick].map(|tick| trajectory.at_tick(tick).unwrap().linvel.y);
    assert!(before == -7.0 && after > 3.0, "{before} {after}");
    assert!((impulse - 2.0 * (after - before)).abs() < 0.1, "{impulse}");
    assert!(point.distance(at(3.0, 0.0)) < 0.01, "{point}");
    let upward = if pair.colliders[1] == collider {
        normal
    } else {
        -normal
    };
    assert!(upward.distance(Vector::Y) < 1e-3, "{normal}");

    let ground = pair.other_collider(collider).unwrap();
    assert_eq!(pair.other_body(ball), world[ground].parent());
    assert_eq!(pair.other_collider(ground), Some(collider));
    assert_eq!(pair.other_body(RigidBodyHandle::invalid()), None);
}

#[test]
fn balls_that_fell_asleep_a_hair_apart_still_hit_also_after_a_load() {
    let (world, [cue, target]) = pool(at(2.0 * RADIUS + 0.005, 0.0));
    let asleep = world.fork().until_rest().run(600).unwrap().into_end();
    assert!(asleep[target].is_sleeping());
    for mut world in [reloaded(&asleep), asleep] {
        world[cue].set_linvel(at(1.0, 0.0), true);
        let future = world.fork().run(10).unwrap();
        assert_eq!(future.hits(target).count(), 1);
    }
}

#[test]
fn a_resting_box_that_is_woken_hits_nothing() {
    let mut world = floor();
    let resting = add_box(&mut world, 0.0, 0.5);
    step(&mut world, 200);
    world.wake_up(resting, true);
    assert_eq!(world.fork().run(60).unwrap().first_hit(resting), None);
}

#[test]
fn a_ball_that_rolls_into_a_wall_of_the_same_collider_hits_it() {
    let wall = (Pose::from_translation(at(0.1, 0.0)), slab(0.1, 1.0).shape);
    let floor = (Pose::from_translation(at(0.0, -0.1)), slab(1.0, 0.1).shape);
    let levels = [
        ColliderBuilder::compound(vec![floor, wall]),
        terrain([0.0, 0.0, 5.0]),
    ];
    for level in levels {
        let mut world = World::new();
        world.insert_collider(level, None).unwrap();
        let body = dynamic_at(-0.4, 0.05);
        let (ball, _) = world.insert(body, ColliderBuilder::ball(0.05)).unwrap();
        step(&mut world, 200);
        assert!(world[ball].is_sleeping());

        let mut fork = reloaded(&world).fork();
        fork[ball].set_linvel(at(1.0, 0.0), true);
        let future = fork.run(35).unwrap();
        let hits = Vec::from_iter(future.hits(ball).map(|hit| hit.event));
        assert!(
            matches!(hits[..], [Event::Hit { point, normal, .. }]
                if point.x.abs() < 0.02 && normal.x.abs() > 0.9),
            "{hits:?}"
        );
    }
}

#[test]
fn a_ball_that_rolls_through_a_bowl_hits_it_only_on_landing() {
    let mut world = World::new();
    let plank = |index: i16| {
        let angle = f32::from(index) * 0.05;
        let place = at(math::sin(angle), -math::cos(angle)) * 3.1;
        (Pose::new(place, spin(angle)), slab(0.08, 0.1).shape)
    };
    let bowl = ColliderBuilder::compound((-20..=20).map(plank).collect());
    world.insert_collider(bowl, None).unwrap();
    let ball = add_ball(&mut world, -1.6, -1.9);
    let future = world.fork().run(110).unwrap();
    assert!(future.end()[ball].translation().x > 1.2);
    assert_eq!(future.hits(ball).count(), 1, "{:?}", future.events());
}

#[test]
fn pool_balls_pass_through_each_other_only_in_a_plain_world_with_few_steps() {
    let misses = |is_plain, steps_per_tick| {
        let is_missed = |&millimetres: &u8| {
            let (mut world, [cue, target]) = pool(at(0.5 + f32::from(millimetres) / 1000.0, 0.03));
            world.set_plain_rapier(is_plain);
            world.set_timestep(1.0 / 60.0, steps_per_tick).unwrap();
            for ball in [cue, target] {
                world[ball].enable_ccd(true);
            }
            world[cue].set_linvel(at(5.0, 0.0), true);
            world.fork().run(15).unwrap().first_hit(target).is_none()
        };
        (0..84).filter(is_missed).count()
    };
    assert!(misses(true, 1) > 0);
    assert_eq!([misses(true, 8), misses(false, 1)], [0, 0]);
}

#[test]
fn balls_that_never_parted_after_a_soft_touch_hit_again() {
    let (mut world, [cue, target]) = pool(at(2.0 * RADIUS + 0.005, 0.0));
    world[target].set_linear_damping(20.0);
    for _ in 0..2 {
        world[cue].set_linvel(at(0.1, 0.0), true);
        let touch = world
            .fork()
            .until(|world| world.events().iter().any(|event| event.is_hit(cue)));
        let future = touch.run(60).unwrap();
        assert!(future.first_hit(target).is_some());
        world = future.into_end();
        world[cue].set_linvel(Vector::ZERO, true);
        let rest = world.fork().until_rest().run(600).unwrap();
        assert_eq!(rest.events(), []);
        world = rest.into_end();
    }
}

#[test]
fn a_soft_body_reports_its_own_hits() {
    let mut world = World::new();
    let ground = world.insert_collider(slab(5.0, 0.1), None).unwrap();
    world[ground].set_active_events(ActiveEvents::empty());
    let rope = SoftBodyBuilder::rope(at(-1.0, 0.5), at(1.0, 0.5), 6);
    world.insert_soft_body(rope).unwrap();
    let future = world.fork().run(60).unwrap();
    let mut events = future.events().iter();
    assert!(events.any(|timed| matches!(timed.event, Event::Hit { .. })));
}

#[test]
fn a_push_that_overflows_puts_no_nan_or_infinity_in_an_event() {
    for mass in [1e15, 1e19, 1e25, 1e30, 1e35] {
        for speed in [50.0, 1e19, 1e30] {
            let mut world = floor();
            let anvil = (ColliderBuilder::ball(0.5).mass(mass))
                .active_events(ActiveEvents::CONTACT_FORCE_EVENTS);
            let falling = dynamic_at(9.0, 0.51).linvel(at(0.0, -speed));
            world.insert(falling, anvil).unwrap();
            world.step();
            // A NaN would not equal itself, and a rollback would report the event as new.
            let events = format!("{:?}", world.events());
            assert!(events.contains("CollisionStarted"), "{events}");
            assert!(
                !events.contains("NaN") && !events.contains("inf"),
                "{events}"
            );
        }
    }
}

#[test]
fn a_pair_with_a_mesh_has_hits_only_while_its_events_are_on() {
    let mut world = World::new();
    let level = world
        .insert_collider(terrain([0.0, 0.0, 5.0]), None)
        .unwrap();
    let body = dynamic_at(-0.4, 0.05).linvel(at(1.0, 0.0));
    let (ball, collider) = world.insert(body, ColliderBuilder::ball(0.05)).unwrap();
    step(&mut world, 10);
    for (silenced, hits) in [(level, 1), (collider, 0)] {
        world[silenced].set_active_events(ActiveEvents::empty());
        assert_eq!(world.fork().run(25).unwrap().hits(ball).count(), hits);
    }
}
