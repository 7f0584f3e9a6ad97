//! Sliding, rolling, and the resistance that ends it.

use super::*;

/// A floor that rises by `slope` along x through the origin, and where a ball lies on it there.
fn hillside(slope: f32, radius: f32, rolling: f32) -> (World, Vector, Vector) {
    let (along, up) = (at(1.0, slope).normalize(), at(-slope, 1.0).normalize());
    let mut world = World::new();
    let ground = slab(50.0, 0.5)
        .translation(up * -0.5)
        .rotation(spin(slope.atan()));
    let ground = world.insert_collider(ground, None).unwrap();
    world
        .set_resistance(
            ground,
            Resistance {
                rolling,
                spinning: rolling,
            },
        )
        .unwrap();
    (world, up * radius, along)
}

fn roll(
    world: &mut World,
    from: Vector,
    along: Vector,
    speed: f32,
    round: ColliderBuilder,
) -> RigidBodyHandle {
    let body = RigidBodyBuilder::dynamic()
        .translation(from)
        .linvel(along * speed);
    world
        .insert(body.angvel(spin(-speed / from.length())), round)
        .unwrap()
        .0
}

#[test]
fn a_sliding_ball_rolls_on_at_the_textbook_s_part_of_its_speed() {
    for (radius, speed) in [(GOLF_RADIUS, 4.0), (POOL_RADIUS, 1.0), (0.5, 8.0)] {
        let mut world = floor();
        let ball = shoot(
            &mut world,
            at(0.0, radius),
            at(speed, 0.0),
            ColliderBuilder::ball(radius),
        );
        step(&mut world, 90);
        assert_near(
            world[ball].linvel().x,
            speed / (1.0 + ROUNDNESS),
            1e-3 * speed,
        );
        assert_near(world[ball].translation().y, radius, 1e-4);
    }
}

#[test]
fn a_putt_stops_where_its_resistance_says() {
    let (mut world, from, along) = hillside(0.0, GOLF_RADIUS, 0.1);
    let ball = roll(
        &mut world,
        from,
        along,
        2.0,
        ColliderBuilder::ball(GOLF_RADIUS),
    );
    let flight = world
        .probe_launch(ball, |_| {})
        .until_rest()
        .run(600)
        .unwrap();
    step(&mut world, flight.exact_ticks());
    assert!(world[ball].is_sleeping());
    assert_eq!(
        flight.trajectory().path().last(),
        Some(world[ball].translation())
    );
    let braking = 0.1 * GRAVITY / (1.0 + ROUNDNESS);
    assert_near(world[ball].translation().x, 4.0 / (2.0 * braking), 2e-3);
}

#[test]
fn resistance_holds_a_ball_on_a_gentle_slope_and_not_on_a_steep_one() {
    let moved = |slope: f32| {
        let (mut world, from, along) = hillside(slope, GOLF_RADIUS, 0.1);
        let ball = roll(
            &mut world,
            from,
            along,
            0.0,
            ColliderBuilder::ball(GOLF_RADIUS),
        );
        step(&mut world, 180);
        (
            world[ball].translation().distance(from),
            world[ball].is_sleeping(),
        )
    };
    assert!(matches!(moved(0.09), (..1e-4, true)), "{:?}", moved(0.09));
    assert!(matches!(moved(0.11), (0.2.., false)), "{:?}", moved(0.11));
}

#[test]
fn resistance_stops_a_wheel_too() {
    let (mut world, from, along) = hillside(0.02, 0.3, 0.1);
    let wheel = roll(&mut world, from, along, 2.0, ColliderBuilder::ball(0.3));
    let post = world.insert_body(fixed_at(0.0, 1.0)).unwrap();
    world
        .insert_impulse_joint(post, wheel, RopeJointBuilder::new(40.0))
        .unwrap();
    step(&mut world, 300);
    assert!(world[wheel].is_sleeping());
    let braking = 0.12 * GRAVITY / (1.0 + ROUNDNESS);
    assert_near(world[wheel].translation().x, 4.0 / (2.0 * braking), 0.1);
}

#[test]
fn spinning_resistance_stops_a_top() {
    if DIM == 2 {
        return;
    }
    let (mut world, from, _) = hillside(0.0, 0.1, 0.02);
    let top = RigidBodyBuilder::dynamic()
        .translation(from)
        .angvel(any_spin([0.0, 9.0, 0.0]));
    let (top, _) = world.insert(top, ColliderBuilder::ball(0.1)).unwrap();
    step(&mut world, 60);
    let spin_left = world[top].velocity_at_point(from + Vector::X).length();
    assert_near(spin_left, 9.0 - 0.02 * GRAVITY / (ROUNDNESS * 0.1), 0.01);
}

#[test]
fn a_probe_has_the_resistance_that_a_new_ball_will_get() {
    let mut world = floor();
    let grass = Resistance {
        rolling: 0.2,
        spinning: 0.0,
    };
    let (body, ball) = (
        dynamic_at(0.0, 0.1).linvel(Vector::X),
        ColliderBuilder::ball(0.1),
    );
    let probe = world.probe(body.clone(), ball.clone()).resistance(grass);
    let flight = probe.until_rest().run(200).unwrap();
    let (ball, skin) = world.insert(body, ball).unwrap();
    world.set_resistance(skin, grass).unwrap();
    let mut world = reloaded(&world);
    step(&mut world, flight.exact_ticks());
    assert!(world[ball].is_sleeping());
    assert_eq!(
        flight.trajectory().path().last(),
        Some(world[ball].translation())
    );
}

#[test]
fn bad_resistance_is_refused() {
    let mut world = World::new();
    let ground = world.insert_collider(slab(1.0, 1.0), None).unwrap();
    let of = |rolling| Resistance {
        rolling,
        spinning: 0.0,
    };
    let is_refused = |world: &mut World, rolling| {
        matches!(
            world.set_resistance(ground, of(rolling)),
            Err(WorldError::InvalidValue { .. })
        )
    };
    assert!(is_refused(&mut world, -0.1) && is_refused(&mut world, f32::NAN));
    assert!(is_refused(&mut world, f32::INFINITY));
    world.set_plain_rapier(true);
    assert!(is_refused(&mut world, 0.1));
    world.remove_collider(ground);
    assert_eq!(
        world.set_resistance(ground, of(0.0)),
        Err(WorldError::NoSuchCollider(ground))
    );
}

#[test]
fn what_rolls_or_slides_up_a_slope_comes_back_down() {
    for slope in [0.01, 0.03] {
        for collider in [
            ColliderBuilder::ball(0.11),
            slab(0.11, 0.11)
                .friction(0.0)
                .friction_combine_rule(CoefficientCombineRule::Min),
        ] {
            let (mut world, from, along) = hillside(slope, 0.11, 0.0);
            let body = RigidBodyBuilder::dynamic()
                .translation(from)
                .rotation(spin(slope.atan()));
            let (body, _) = world.insert(body.linvel(along * 0.2), collider).unwrap();
            step(&mut world, 420);
            assert!(
                world[body].translation().x < -0.1,
                "it sleeps at {}",
                world[body].translation()
            );
        }
    }
}

#[test]
fn a_ball_rolls_off_an_edge_when_it_gets_there() {
    for phase in 0..5_u8 {
        let mut world = World::new();
        world.insert(fixed_at(-1.0, -0.5), slab(1.0, 0.5)).unwrap();
        let start = -0.2 - 0.011 * f32::from(phase);
        let ball = shoot(
            &mut world,
            at(start, 0.02),
            at(3.0, 0.0),
            elastic(0.02).friction_combine_rule(CoefficientCombineRule::Min),
        );
        step(&mut world, 20);
        let falling = 20.0 / 60.0 + start / 3.0;
        assert_near(world[ball].linvel().y, -GRAVITY * falling, 0.02);
    }
}

#[test]
fn a_ball_on_a_turntable_keeps_its_speed() {
    if DIM == 2 {
        return;
    }
    let mut world = World::new();
    let table = RigidBodyBuilder::kinematic_velocity_based().translation(at(0.0, -0.5));
    world
        .insert(
            table.angvel(any_spin([0.0, 5.0, 0.0])),
            slab(5.0, 0.5).friction(2.0),
        )
        .unwrap();
    let ball = shoot(
        &mut world,
        at(0.3, 0.05),
        Vector::ZERO,
        ColliderBuilder::ball(0.05),
    );
    step(&mut world, 60);
    let speed = world[ball].linvel().length();
    step(&mut world, 600);
    assert_near(world[ball].linvel().length(), speed, 0.01 * speed);
}
