//! Balls against fixed and kinematic shapes.

use super::*;

#[test]
fn a_bank_shot_follows_the_mirror_line_at_any_speed() {
    for speed in [0.3, 1.0, 2.7, 8.0, 31.0, 200.0] {
        let mut world = weightless();
        add_wall(&mut world, 0.3 + POOL_RADIUS, bouncy);
        let ball = shoot(
            &mut world,
            Vector::ZERO,
            at(speed, speed),
            elastic(POOL_RADIUS),
        );
        let ticks = (40.0 / speed) as u32 + 1;
        step(&mut world, ticks);
        let way = speed * ticks as f32 / 60.0;
        assert_near(
            world[ball].translation().distance(at(0.6 - way, way)),
            0.0,
            1e-4,
        );
    }
}

#[test]
fn a_ball_bounces_off_every_kind_of_shape_where_a_cast_meets_it() {
    let half_space = SharedShape::halfspace(Vector::Y);
    let shapes = convex_shapes()
        .into_iter()
        .chain(ground_shapes())
        .chain([half_space]);
    for shape in shapes {
        for speed in [2.0, 90.0] {
            let mut world = weightless();
            world
                .insert_collider(bouncy(ColliderBuilder::new(shape.clone())), None)
                .unwrap();
            let (from, linvel) = (at(-0.13, 1.0), at(0.0, -speed));
            let ball = shoot(&mut world, from, linvel, elastic(0.02));
            let has_hit = |world: &World| count_hits(world.events(), ball) > 0;
            let prediction = world.fork().until(has_hit).run(60).unwrap();
            let Event::Hit {
                normal,
                moment: Some(moment),
                ..
            } = prediction.first_hit(ball).unwrap().event
            else {
                panic!("{:?} gave no moment", shape.shape_type());
            };
            let centre = moment.translations[1];
            let nearest = shape.project_local_point(centre, true).point;
            assert_near(centre.distance(nearest), 0.02, 2e-4);
            assert_near(normal.distance((centre - nearest) / 0.02), 0.0, 0.02);
            let mirrored = linvel - normal * 2.0 * linvel.dot(normal);
            assert_near(
                prediction.end()[ball].linvel().distance(mirrored),
                0.0,
                1e-4 * speed,
            );
        }
    }
}

#[test]
fn several_bounces_in_a_tick_come_in_order() {
    let mut world = weightless();
    add_wall(&mut world, 0.11, bouncy);
    add_wall(&mut world, -1.01, bouncy);
    let ball = shoot(&mut world, Vector::ZERO, at(27.0, 0.0), elastic(0.01));
    world.step();
    let fraction = |event: &Event| match event {
        Event::Hit { moment, .. } => Some(moment.unwrap().fraction),
        _ => None,
    };
    let fractions: Vec<f32> = world.events().iter().filter_map(fraction).collect();
    assert_eq!(fractions.len(), 4);
    for (fraction, way) in fractions.into_iter().zip([0.1, 0.2, 0.3, 0.4]) {
        assert_near(fraction, way / 0.45, 1e-4);
    }
    assert_near(world[ball].translation().x, 0.05, 1e-5);
}

fn dropped(restitution: f32) -> (World, RigidBodyHandle) {
    let mut world = World::new();
    world
        .insert(
            fixed_at(0.0, -0.5),
            slab(20.0, 0.5).restitution(restitution),
        )
        .unwrap();
    let ball = ColliderBuilder::ball(0.5).restitution(restitution);
    let ball = shoot(&mut world, at(0.0, 2.5), Vector::ZERO, ball);
    (world, ball)
}

#[test]
fn an_elastic_ball_keeps_its_energy_and_a_less_elastic_one_comes_to_rest() {
    let (mut world, ball) = dropped(1.0);
    for _ in 0..1200 {
        world.step();
        let height = world[ball].translation().y + world[ball].linvel().y.powi(2) / (2.0 * GRAVITY);
        assert_near(height, 2.5, 1e-3);
    }
    let (mut world, ball) = dropped(0.8);
    step(&mut world, 480);
    assert!(world[ball].is_sleeping());
    assert_near(world[ball].translation().y, 0.5, 2e-4);
}

#[test]
fn a_swinging_flipper_bats_every_ball_back() {
    for trial in 0..60_u8 {
        let mut world = World::new();
        world.set_gravity(at(0.0, -1.11)).unwrap();
        let blade = ColliderBuilder::capsule_x(0.04, 0.008).translation(at(0.04, 0.0));
        let body = RigidBodyBuilder::kinematic_position_based().rotation(spin(-0.436));
        let (flipper, _) = world.insert(body, blade.restitution(0.5)).unwrap();
        let speed = [0.5, 1.0, 2.0][usize::from(trial % 3)];
        let from = at(
            0.03 + 0.007 * f32::from(trial % 4),
            0.02 + speed * 0.016 * f32::from(trial % 5),
        );
        let ball = shoot(
            &mut world,
            from,
            at(0.0, -speed),
            ColliderBuilder::ball(0.0135).restitution(0.5),
        );
        let mut hits = 0;
        for tick in 0..12_i8 {
            let angle = (0.436 * f32::from((tick - 2).max(0) - 1)).min(0.436);
            let turned = RigidBodyBuilder::fixed().rotation(spin(angle)).position;
            world[flipper].set_next_kinematic_position(turned);
            world.step();
            hits += count_hits(world.events(), ball);
            let local = turned.inverse_transform_point(world[ball].translation());
            assert!(
                hits > 1 || !(0.0..0.08).contains(&local.x) || local.y > 0.021,
                "{trial}: {local}"
            );
        }
        assert!(hits > 0, "{trial}");
    }
}

#[test]
fn a_moving_wall_adds_twice_its_speed() {
    let mut world = weightless();
    let bat = RigidBodyBuilder::kinematic_velocity_based().translation(at(-1.0, 0.0));
    world
        .insert(bat.linvel(at(25.0, 0.0)), bouncy(slab(0.01, 0.5)))
        .unwrap();
    let ball = dynamic_at(0.0, 0.0).sleeping(true);
    let (ball, _) = world.insert(ball, elastic(0.02)).unwrap();
    step(&mut world, 6);
    assert_near(world[ball].linvel().x, 50.0, 1e-3);
    assert_near(
        world[ball].translation().x,
        50.0 * (0.1 - 0.97 / 25.0),
        1e-3,
    );
}

#[test]
fn friction_in_a_bounce_turns_speed_into_spin() {
    let mut world = weightless();
    add_wall(&mut world, 0.1, |wall| wall.restitution(1.0).friction(1.0));
    let ball = shoot(
        &mut world,
        Vector::ZERO,
        at(3.0, 1.0),
        elastic(0.05).friction(1.0),
    );
    step(&mut world, 3);
    let rolling = 1.0 / (1.0 + ROUNDNESS);
    assert_near(world[ball].linvel().distance(at(-3.0, rolling)), 0.0, 1e-4);
    assert_near(
        world[ball]
            .velocity_at_point(world[ball].translation() + at(0.05, 0.0))
            .y,
        0.0,
        1e-4,
    );
}

#[test]
fn a_ball_that_rattles_in_a_lane_keeps_its_speed_along_it() {
    for play in [0.0, 1e-4] {
        let mut world = weightless();
        add_wall(&mut world, 0.0135 + play, bouncy);
        add_wall(&mut world, -1.0135, bouncy);
        let ball = shoot(&mut world, Vector::ZERO, at(1.0, 5.0), elastic(0.0135));
        step(&mut world, 30);
        assert_near(world[ball].translation().y, 2.5, 1e-3);
    }
}

#[test]
fn a_rattle_on_the_spot_is_one_hit_on_each_wall() {
    let mut world = weightless();
    add_wall(&mut world, 0.0137, bouncy);
    add_wall(&mut world, -1.0137, bouncy);
    let ball = shoot(&mut world, Vector::ZERO, at(1.0, 0.0), elastic(0.0135));
    // It crosses the gap about 40 times.
    assert_eq!(count_hits(&events_in(&mut world, 1), ball), 2);
}

#[test]
fn a_paddle_pushes_a_row_of_balls_that_do_not_bounce_ahead_of_it() {
    for speed in [0.5, 3.0, 10.0] {
        let mut world = weightless();
        let paddle = RigidBodyBuilder::kinematic_velocity_based().translation(at(-0.2, 0.0));
        let (paddle, _) = world
            .insert(paddle.linvel(at(speed, 0.0)), slab(0.02, 0.5))
            .unwrap();
        let add = |index: u8| {
            shoot(
                &mut world,
                at(0.07 * f32::from(index), 0.0),
                Vector::ZERO,
                ColliderBuilder::ball(0.03),
            )
        };
        let row: Vec<_> = (0..5).map(add).collect();
        for _ in 0..40 {
            world.step();
            let mut behind = world[paddle].translation().x + 0.02;
            for &ball in &row {
                let x = world[ball].translation().x;
                assert!(
                    x - 0.03 > behind - 0.003,
                    "at {speed} m/s, {x} is in {behind}"
                );
                behind = x + 0.03;
            }
        }
        assert!(world[row[4]].linvel().x < 1.5 * speed);
    }
}

#[test]
fn a_ball_that_is_shot_into_the_wall_that_it_touches_bounces() {
    let mut world = weightless();
    add_wall(&mut world, 0.1, bouncy);
    let ball = shoot(&mut world, Vector::ZERO, Vector::ZERO, elastic(0.1));
    // As a game that damps the ball itself would, it edits the ball on every tick.
    for speed in [0.0, 0.0, 0.0, 0.3] {
        world[ball].set_linvel(at(speed, 0.0), true);
        world.step();
    }
    assert_near(world[ball].linvel().x, -0.3, 1e-5);
}

#[test]
fn a_far_body_that_wakes_does_not_change_the_bounce_of_a_pushed_ball() {
    let rebound = |gap: Option<f32>| {
        let mut world = weightless();
        add_wall(&mut world, 0.26, bouncy);
        let ball = shoot(&mut world, Vector::ZERO, at(1.0, 0.0), elastic(0.1));
        if let Some(gap) = gap {
            world
                .insert(dynamic_at(-50.0, 0.0).sleeping(true), slab(0.1, 0.1))
                .unwrap();
            shoot(
                &mut world,
                at(-50.2 - gap, 0.0),
                at(1.0, 0.0),
                slab(0.1, 0.1),
            );
        }
        step(&mut world, 6);
        for _ in 0..2 {
            let faster = world[ball].linvel() + at(0.85, 0.0);
            world[ball].set_linvel(faster, true);
            world.step();
        }
        world[ball].linvel()
    };
    assert!(rebound(None).x < 0.0);
    for ticks in 0..9_u8 {
        assert_eq!(rebound(Some(f32::from(ticks) / 60.0)), rebound(None));
    }
}
