//! Balls against balls.

use forerun::Rng;

use super::*;

/// The object ball's velocity after a shot that passes `offset` beside its centre.
fn cut(radius: f32, speed: f32, offset: f32, run_up: f32) -> Vector {
    let mut world = weightless();
    let distance = 2.0 * radius + run_up;
    shoot(
        &mut world,
        at(-distance, 0.0),
        at(speed, 0.0),
        elastic(radius),
    );
    let object = shoot(&mut world, at(0.0, offset), Vector::ZERO, elastic(radius));
    step(&mut world, (60.0 * distance / speed) as u32 + 2);
    world[object].linvel()
}

#[test]
fn a_cut_leaves_along_the_line_of_centres_at_any_size_and_speed() {
    for radius in [0.004, POOL_RADIUS, 0.5] {
        for speed in [0.5, 1.7, 5.0, 12.0] {
            for degrees in [10.0_f32, 30.0, 50.0, 70.0] {
                let offset = 2.0 * radius * degrees.to_radians().sin();
                let leaving = cut(radius, speed, offset, 0.1 + 0.003 * degrees);
                assert_near(leaving.y.atan2(leaving.x).to_degrees(), degrees, 0.1);
            }
        }
    }
}

#[test]
fn a_miss_by_a_millimetre_is_a_miss_and_a_graze_is_a_hit() {
    for radius in [0.004, POOL_RADIUS, 0.5] {
        for speed in [0.5, 3.0, 12.0] {
            assert_eq!(cut(radius, speed, 2.0 * radius + 0.001, 0.13), Vector::ZERO);
            assert!(cut(radius, speed, 2.0 * radius - 0.001, 0.13).y > 0.0);
        }
    }
}

#[test]
fn a_hit_on_a_row_of_touching_balls_moves_only_the_last() {
    for (gap, is_asleep) in [(0.0, false), (1e-4, false), (0.0, true)] {
        let mut world = weightless();
        let place = |index: u8| at(f32::from(index) * (2.0 * POOL_RADIUS + gap), 0.0);
        let add = |index| shoot(&mut world, place(index), Vector::ZERO, elastic(POOL_RADIUS));
        let row: Vec<_> = (0..4).map(add).collect();
        step(&mut world, if is_asleep { 60 } else { 0 });
        assert_eq!(world[row[0]].is_sleeping(), is_asleep);
        let cue = shoot(&mut world, at(-0.3, 0.0), Vector::X, elastic(POOL_RADIUS));
        step(&mut world, 25);
        for &still in [cue].iter().chain(&row[..3]) {
            assert_near(world[still].linvel().x, 0.0, 1e-3);
        }
        assert_near(world[row[3]].linvel().x, 1.0, 1e-3);
    }
}

fn momentum_and_energy(world: &World) -> (Vector, f32) {
    let bodies = || world.rigid_bodies().map(|(_, body)| body);
    let momentum = bodies().map(|body| body.linvel() * body.mass()).sum();
    (momentum, bodies().map(RigidBody::kinetic_energy).sum())
}

#[test]
fn random_collisions_keep_momentum_and_never_gain_energy() {
    for seed in seeds(8) {
        let mut rng = Rng::new(seed);
        let is_elastic = seed % 2 == 0;
        let mut world = weightless();
        let mut scale = 0.0;
        for index in 0..25_u8 {
            let cell = at(f32::from(index % 5) - 2.0, f32::from(index / 5) - 2.0) * 0.25;
            let stray = Vector::from_array(std::array::from_fn(|_| rng.range(-0.02..0.02)));
            let mut ball = elastic(rng.range(0.02..0.1)).mass(rng.range(0.05..2.0));
            if !is_elastic {
                ball = ball
                    .restitution(rng.range(0.0..1.0))
                    .friction(rng.range(0.0..1.0));
            }
            let body = RigidBodyBuilder::dynamic()
                .translation(cell + stray)
                .can_sleep(false);
            let (body, _) = world
                .insert(body.linvel(cell * -rng.range(2.0..20.0)), ball)
                .unwrap();
            scale += world[body].mass() * world[body].linvel().length();
        }
        let (momentum, first_energy) = momentum_and_energy(&world);
        let (mut energy, mut hits) = (first_energy, 0);
        for _ in 0..40 {
            world.step();
            hits += world
                .events()
                .iter()
                .filter(|event| matches!(event, Event::Hit { .. }))
                .count();
            let now = momentum_and_energy(&world);
            assert_near(now.0.distance(momentum), 0.0, 1e-4 * scale);
            assert!(
                now.1 <= energy * (1.0 + 1e-5),
                "it grew from {energy} to {}",
                now.1
            );
            energy = now.1;
        }
        assert!(hits > 10, "only {hits} hits");
        if is_elastic {
            assert_near(energy / first_energy, 1.0, 1e-4);
        }
    }
}

/// Pool is played in the plane of x and z, which 2D lacks.
#[test]
fn a_stunned_cue_ball_leaves_at_a_right_angle_and_a_rolling_one_at_34_degrees() {
    if DIM == 2 {
        return;
    }
    let across = Vector::ONE - at(1.0, 1.0);
    let deflection = |is_rolling: bool, ticks: u32| {
        let mut world = World::new();
        let cloth = slab(50.0, 0.5)
            .friction(0.2)
            .friction_combine_rule(CoefficientCombineRule::Max);
        let cloth = cloth.restitution_combine_rule(CoefficientCombineRule::Min);
        world.insert(fixed_at(0.0, -0.5), cloth).unwrap();
        let object = shoot(
            &mut world,
            at(0.0, POOL_RADIUS) + across * POOL_RADIUS,
            Vector::ZERO,
            elastic(POOL_RADIUS),
        );
        step(&mut world, 60);
        let cue =
            dynamic_at(-3.0_f32.sqrt() * POOL_RADIUS - 0.001, POOL_RADIUS).linvel(at(2.0, 0.0));
        let angvel = spin(if is_rolling { -2.0 / POOL_RADIUS } else { 0.0 });
        let (cue, _) = world
            .insert(cue.angvel(angvel), elastic(POOL_RADIUS))
            .unwrap();
        step(&mut world, ticks);
        [cue, object].map(|ball| {
            let linvel = world[ball].linvel();
            linvel.dot(across).atan2(linvel.x).to_degrees()
        })
    };
    let [cue, object] = deflection(false, 60);
    assert_near(object, 30.0, 0.1);
    assert_near(object - cue, 90.0, 0.5);
    assert_near(deflection(true, 60)[0], -33.7, 0.3);
}
