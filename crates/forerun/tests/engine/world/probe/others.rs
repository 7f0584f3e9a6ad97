//! What other bodies may do during a flight, with no game code acting on them, or when they stop.

use super::*;

/// Passes x = 6 at a height of about 2 m, after a second.
fn lob() -> RigidBodyBuilder {
    dynamic_at(0.0, 2.0).linvel(at(6.0, 5.0))
}

/// In each kind of world, `build` gives the body that gets in the way of a [`lob`] while `play`
/// runs the game. The exact part must end before it does, and not at once.
#[track_caller]
fn assert_foreseen(
    build: impl Fn(&mut World) -> RigidBodyHandle,
    play: impl Fn(&mut World, RigidBodyHandle),
) {
    for (is_plain, is_borrowed) in [(false, false), (true, false), (true, true)] {
        let mut world = World::new();
        world.set_plain_rapier(is_plain);
        let other = build(&mut world);
        let probe = match is_borrowed {
            true => borrowed(&world).probe(lob(), pebble()),
            false => world.probe(lob(), pebble()),
        };
        let flight = probe.run(TICKS).unwrap();
        let (ball, _) = world.insert(lob(), pebble()).unwrap();
        let mut samples = flight.trajectory().iter().skip(1);
        let true_ticks = samples.position(|sample| {
            play(&mut world, other);
            !is_as_sampled(sample, &world[ball])
        });
        let true_ticks = true_ticks.expect("nothing got in the way") as u32;
        assert!(matches!(flight.doubt(), Some(Doubt::Movable(_))));
        let claim = flight.exact_ticks();
        assert!(
            (15..=true_ticks).contains(&claim),
            "{claim} of {true_ticks}"
        );
    }
}

fn let_be(world: &mut World, _: RigidBodyHandle) {
    world.step();
}

fn stop_at(tick: u64) -> impl Fn(&mut World, RigidBodyHandle) {
    move |world, body| {
        if world.tick() == tick {
            world[body].set_vels(RigidBodyVelocity::zero(), true);
        }
        world.step();
    }
}

fn add_and_step(
    world: &mut World,
    body: RigidBodyBuilder,
    shape: ColliderBuilder,
) -> RigidBodyHandle {
    let (body, _) = world.insert(body, shape).unwrap();
    world.step();
    body
}

fn kinematic_at(x: f32, y: f32) -> RigidBodyBuilder {
    RigidBodyBuilder::kinematic_velocity_based().translation(at(x, y))
}

#[test]
fn a_door_may_stop_as_it_slides_or_turns() {
    let sliding = kinematic_at(6.0, 2.0).linvel(at(0.0, 6.0));
    let build = |world: &mut World| add_and_step(world, sliding.clone(), slab(0.2, 2.0));
    assert_foreseen(build, stop_at(6));

    // It hangs down after half a second, and is level again when the ball passes.
    let turning = kinematic_at(6.0, 4.5).angvel(spin(3.0));
    let build = |world: &mut World| add_and_step(world, turning.clone(), slab(3.0, 0.1));
    assert_foreseen(build, stop_at(31));
}

#[test]
fn a_crate_may_fall_into_the_arc() {
    let build = |world: &mut World| add_and_step(world, dynamic_at(6.0, 7.0), slab(0.5, 0.5));
    assert_foreseen(build, let_be);
}

#[test]
fn a_ball_may_bounce_back_into_the_arc() {
    let build = |world: &mut World| {
        let wall = slab(0.5, 2.0).restitution(1.0);
        world.insert(fixed_at(12.0, 2.0), wall).unwrap();
        let ball = dynamic_at(9.0, 2.1).linvel(at(7.0, 0.0)).gravity_scale(0.0);
        add_and_step(world, ball, ColliderBuilder::ball(0.5).restitution(1.0))
    };
    assert_foreseen(build, let_be);
}

#[test]
fn a_bumper_may_throw_a_ball_higher_than_it_fell_from() {
    let build = |world: &mut World| {
        let bumper = slab(2.0, 0.1).restitution(4.4);
        world.insert(fixed_at(6.0, -3.0), bumper).unwrap();
        add_and_step(world, dynamic_at(6.0, -0.9), ColliderBuilder::ball(0.8))
    };
    assert_foreseen(build, let_be);
}

#[test]
fn a_still_body_may_be_pushed_out_of_a_wall_into_the_arc() {
    let build = |world: &mut World| {
        world.insert(fixed_at(6.0, 4.2), slab(1.0, 1.0)).unwrap();
        let stuck = dynamic_at(6.0, 3.8).gravity_scale(0.0);
        add_and_step(world, stuck, slab(0.7, 0.5))
    };
    assert_foreseen(build, let_be);
}

#[test]
fn a_sleeper_may_be_knocked_into_the_arc_through_a_row() {
    let build = |world: &mut World| {
        let lively = || ColliderBuilder::ball(0.5).restitution(1.0);
        for index in 0..3 {
            let asleep = dynamic_at(6.0, 8.0 + index as f32 * 1.1).sleeping(true);
            world.insert(asleep.gravity_scale(0.0), lively()).unwrap();
        }
        let ram = kinematic_at(6.0, 11.5).linvel(at(0.0, -3.0));
        add_and_step(world, ram, lively())
    };
    assert_foreseen(build, let_be);
}

#[test]
fn a_sleeper_may_fall_when_its_rope_or_shelf_has_just_gone() {
    for has_rope in [false, true] {
        let build = |world: &mut World| {
            let (shelf, plank) = world.insert(fixed_at(6.0, 6.4), slab(1.0, 0.1)).unwrap();
            let weight = add_box(world, 6.0, 7.0);
            if has_rope {
                world.remove_collider(plank);
                let weld = FixedJointBuilder::new().local_anchor1(at(0.0, 0.6));
                let weld = world.insert_impulse_joint(shelf, weight, weld).unwrap();
                step(world, 90);
                world.remove_impulse_joint(weld);
            } else {
                step(world, 90);
                world.remove_collider(plank);
            }
            assert!(world[weight].is_sleeping());
            weight
        };
        assert_foreseen(build, let_be);
    }
}

#[test]
fn a_wall_far_from_the_origin_may_drift_by_rounding() {
    for index in 0..12 {
        let mut world = World::new();
        let wall = kinematic_at(20_008.0, 0.0).linvel(at(-0.5 - 0.04 * index as f32, 0.0));
        add_and_step(
            &mut world,
            wall.translation(at(20_005.0, 0.0)),
            slab(0.2, 90.0),
        );
        let body = dynamic_at(20_000.0, 0.0).linvel(at(2.0, 12.0));
        let (flight, true_ticks) = probe_and_throw(&mut world, body, pebble());
        assert!((60..=true_ticks).contains(&flight.exact_ticks()));
    }
}

#[test]
fn only_a_prediction_of_each_tick_that_is_still_true_extends_the_exact_part() {
    let mut world = floor();
    let bouncer = ColliderBuilder::ball(0.2).restitution(1.0);
    let bouncer = add_and_step(&mut world, dynamic_at(-2.0, 3.0), bouncer);
    let throw = thrown(0.0, 1.0, at(1.0, 2.0));
    let claim = |world: &World, others: &forerun::Prediction<World>| {
        let probe = world.probe(throw.clone(), pebble());
        probe
            .others_follow(others)
            .run(TICKS)
            .unwrap()
            .exact_ticks()
    };
    let [dense, strided] = [1, 30].map(|stride| world.fork().stride(stride).run(200).unwrap());
    step(&mut world, 3);
    assert_eq!(claim(&world, &dense), TICKS);
    assert!(claim(&world, &strided) < 60);
    world[bouncer].set_linvel(at(2.0, 0.0), true);
    assert!(claim(&world, &dense) < 60);
}

#[test]
fn bodies_that_rest_or_swing_or_walk_elsewhere_leave_it_exact() {
    let mut world = floor();
    let restless = dynamic_at(-1.5, 0.5).can_sleep(false);
    world.insert(restless, slab(0.5, 0.5)).unwrap();
    let post = world.insert_body(fixed_at(-1.0, 6.0)).unwrap();
    let (bob, _) = world.insert(dynamic_at(0.0, 6.0), pebble()).unwrap();
    let hinge = hinge().local_anchor2(at(-1.0, 0.0));
    world.insert_impulse_joint(post, bob, hinge).unwrap();
    let upright = dynamic_at(-4.0, 0.5).lock_rotations();
    let (walker, _) = world.insert(upright, slab(0.3, 0.5)).unwrap();
    let walk = |world: &mut World| {
        world[walker].set_linvel(at(-2.0, 0.0), true);
        world.step();
    };
    (0..40).for_each(|_| walk(&mut world));
    let throw = thrown(0.0, 1.0, at(1.0, 2.0));
    let flight = world.probe(throw.clone(), pebble()).run(TICKS).unwrap();
    world.insert(throw, pebble()).unwrap();
    assert_exact(&flight, &mut world, walk);
}

#[test]
fn a_motor_or_a_spring_may_shoot_a_piston_into_the_arc() {
    let slide = || PrismaticJointBuilder::new(Vector::X).limits([0.0, 15.0]);
    for joint in [
        slide().motor_velocity(40.0, 5.0),
        slide().motor_position(15.0, 9.0, 0.0),
    ] {
        let mut world = World::new();
        let post = world.insert_body(fixed_at(-14.0, 2.0)).unwrap();
        let (piston, _) = world
            .insert(dynamic_at(-14.0, 2.0), slab(2.0, 3.0))
            .unwrap();
        world.insert_impulse_joint(post, piston, joint).unwrap();
        let rising = dynamic_at(0.0, 2.0).linvel(at(0.0, 5.0));
        let flight = world.probe(rising.clone(), pebble()).run(TICKS).unwrap();
        let (ball, _) = world.insert(rising, pebble()).unwrap();
        let real = world.fork().run(TICKS).unwrap();
        let hit = real.first_hit(ball).expect("the piston hits it").tick;
        assert!((1..hit).contains(&u64::from(flight.exact_ticks())), "{hit}");
    }
}
