//! What should come to rest does, and stays on what it lies on.

use forerun::Rng;

use super::*;

/// Plays until the world is at rest.
#[track_caller]
fn settle(world: &mut World, most_ticks: u32) {
    for _ in 0..most_ticks {
        world.step();
        if world.is_at_rest() {
            return;
        }
    }
    panic!("{} bodies are still awake", world.active_bodies().count());
}

#[test]
fn a_pit_of_balls_comes_to_rest_with_none_lost() {
    let mut world = floor();
    let mut rng = Rng::new(0);
    for axis in (0..DIM).filter(|&axis| axis != 1) {
        for side in [-1.0, 1.0] {
            let inward = Vector::AXES[axis] * side;
            let wall =
                ColliderBuilder::new(SharedShape::halfspace(inward)).translation(inward * -0.6);
            world.insert_collider(wall, None).unwrap();
        }
    }
    let mut add = |height: u8| {
        let place = Vector::from_array(std::array::from_fn(|_| rng.range(-0.4..0.4)));
        let ball = ColliderBuilder::ball(0.15).restitution(0.3);
        shoot(
            &mut world,
            place + at(0.0, 0.6 + 0.3 * f32::from(height) - place.y),
            Vector::ZERO,
            ball,
        )
    };
    let balls: Vec<_> = (0..40).map(&mut add).collect();
    settle(&mut world, 1800);
    for ball in balls {
        let place = world[ball].translation();
        assert!(place.y > 0.14 && place.x.abs() < 0.46, "{place}");
    }
}

#[test]
fn a_stack_with_a_ball_on_top_comes_to_rest() {
    let mut world = floor();
    for height in 0..5_u8 {
        add_box(&mut world, 0.0, 0.5 + f32::from(height));
    }
    let ball = add_ball(&mut world, 0.0, 6.5);
    settle(&mut world, 300);
    assert_near(world[ball].translation().y, 5.5, 0.02);
}

#[test]
fn boxes_on_uneven_ground_all_fall_asleep() {
    for ground in hills(|x, z| 0.3 * (x * 0.7).sin() * (z * 0.6 + 1.0).cos()) {
        let mut world = World::new();
        world
            .insert_collider(ColliderBuilder::new(ground), None)
            .unwrap();
        let across = Vector::ONE - at(1.0, 1.0);
        for index in 0..if DIM == 2 { 10 } else { 60_u8 } {
            let [x, z] = [index % 10, index / 10].map(|cell| f32::from(cell) * 2.13 - 10.0);
            let body = RigidBodyBuilder::dynamic().translation(at(x, 1.0) + across * z);
            world.insert(body, slab(0.5, 0.5)).unwrap();
        }
        settle(&mut world, 600);
    }
}

#[test]
fn a_body_that_is_inserted_asleep_stays_on_the_floor() {
    for collider in [slab(0.5, 0.5), ColliderBuilder::ball(0.5)] {
        let mut world = floor();
        let (body, _) = world
            .insert(dynamic_at(0.0, 0.5).sleeping(true), collider)
            .unwrap();
        for _ in 0..30 {
            world.step();
            assert_near(world[body].translation().y, 0.5, 0.002);
        }
    }
}

#[test]
fn a_slow_kinematic_body_pushes_a_sleeping_box_without_entering_it() {
    let mut world = floor();
    let crate_ = add_box(&mut world, 0.0, 0.5);
    settle(&mut world, 120);
    let pusher = RigidBodyBuilder::kinematic_velocity_based().translation(at(-1.1, 0.6));
    let (pusher, _) = world
        .insert(pusher.linvel(at(0.2, 0.0)), slab(0.5, 0.5))
        .unwrap();
    for _ in 0..120 {
        world.step();
        assert!(world[crate_].translation().x - world[pusher].translation().x > 0.997);
    }
}

#[test]
fn a_ball_that_the_game_pulls_down_with_impulses_comes_to_rest() {
    for (restitution, steps) in [(0.5, 1), (0.8, 1), (0.95, 1), (0.8, 3)] {
        let mut world = weightless();
        world.set_timestep(1.0 / 60.0, steps).unwrap();
        let floor = slab(5.0, 0.5).translation(at(0.0, -0.5));
        world
            .insert_collider(floor.restitution(restitution), None)
            .unwrap();
        let ball = ColliderBuilder::ball(0.1)
            .mass(1.0)
            .restitution(restitution);
        let ball = shoot(&mut world, at(0.0, 0.6), Vector::ZERO, ball);
        let mut highest_in = |ticks: u32| {
            let tick = |_| {
                world[ball].apply_impulse(at(0.0, -GRAVITY / 60.0), true);
                world.step();
                world[ball].translation().y - 0.1
            };
            (0..ticks).map(tick).fold(0.0, f32::max)
        };
        highest_in(20);
        assert_near(highest_in(40), 0.5 * restitution * restitution, 0.02);
        highest_in(900);
        assert_near(highest_in(60), 0.0, 1e-3);
    }
}

#[test]
fn a_falling_column_of_balls_is_not_played_impact_by_impact_without_end() {
    let (mut world, mut rng) = (floor(), Rng::new(0));
    for height in 0..10_u8 {
        let place = at(rng.range(-0.01..0.01), 0.3 + 0.23 * f32::from(height));
        shoot(
            &mut world,
            place,
            Vector::ZERO,
            ColliderBuilder::ball(0.1).restitution(0.3),
        );
    }
    // Each impact allocates, so this counts them with no clock. Unchecked, it is 6,000.
    let work = (0..40).map(|_| allocation_counter::measure(|| world.step()).count_total);
    let most = work.max().unwrap();
    assert!(most < 2000, "{most}");
}
