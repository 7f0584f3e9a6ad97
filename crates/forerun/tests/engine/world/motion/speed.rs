//! Fast bodies keep their speed and their spin, and pass through nothing.

use super::*;

#[test]
fn a_bullet_keeps_its_speed_unless_the_game_sets_a_cap_or_the_world_is_plain() {
    for bullet in [ColliderBuilder::ball(0.01), slab(0.01, 0.01)] {
        let speed_in = |mut world: World| {
            let bullet = shoot(&mut world, Vector::ZERO, at(850.0, 0.0), bullet.clone());
            world.step();
            world[bullet].translation().x * 60.0
        };
        assert_near(speed_in(weightless()), 850.0, 0.01);
        let mut world = weightless();
        world.set_plain_rapier(true);
        assert_near(speed_in(world.clone()), 400.0, 0.01);
        let capped = IntegrationParameters {
            normalized_max_linear_velocity: 90.0,
            ..world.integration_parameters
        };
        world.set_integration_parameters(capped).unwrap();
        world.set_plain_rapier(false);
        assert_near(speed_in(world), 90.0, 0.01);
    }
}

#[test]
fn a_wheel_on_an_axle_spins_as_fast_as_it_is_told() {
    let mut world = weightless();
    let axle = world.insert_body(fixed_at(0.0, 0.0)).unwrap();
    let (wheel, _) = world
        .insert(
            dynamic_at(0.0, 0.0).angvel(spin(100.0)),
            ColliderBuilder::ball(0.3),
        )
        .unwrap();
    world.insert_impulse_joint(axle, wheel, hinge()).unwrap();
    step(&mut world, 10);
    assert_near(world[wheel].velocity_at_point(Vector::X).y, 100.0, 0.1);
}

#[test]
fn two_fast_bodies_never_pass_through_each_other() {
    let shapes = [
        ColliderBuilder::ball(0.1),
        slab(0.1, 0.1),
        ColliderBuilder::capsule_y(0.1, 0.1),
    ];
    let mut through = Vec::new();
    for (first, second) in shapes
        .iter()
        .flat_map(|first| shapes.iter().map(move |second| (first, second)))
    {
        for trial in 0..24_u8 {
            let mut world = weightless();
            let speeds = [[60.0, -60.0], [90.0, 0.0], [10.0, -8.0]][usize::from(trial % 3)];
            let mut add = |x: f32, speed: f32, collider: &ColliderBuilder| {
                let body = dynamic_at(x, 0.0)
                    .linvel(at(speed, 0.0))
                    .ccd_enabled(trial % 2 == 0);
                world
                    .insert(body.lock_rotations(), collider.clone())
                    .unwrap()
                    .0
            };
            let left = add(-1.0 - 0.087 * f32::from(trial), speeds[0], first);
            let right = add(1.0, speeds[1], second);
            step(&mut world, 20);
            if world[left].translation().x > world[right].translation().x {
                through.push((first.shape.shape_type(), second.shape.shape_type(), trial));
            }
        }
    }
    assert!(through.is_empty(), "{through:?}");
}

#[test]
fn a_fast_ball_hits_a_thin_door_on_its_hinge() {
    for trial in 0..10_u8 {
        let mut world = weightless();
        let post = world.insert_body(fixed_at(0.0, 1.0)).unwrap();
        let (door, _) = world
            .insert(dynamic_at(0.0, 0.0), slab(0.01, 1.0).mass(50.0))
            .unwrap();
        world
            .insert_impulse_joint(post, door, hinge().local_anchor2(Vector::Y))
            .unwrap();
        let from = at(-2.0 - 0.13 * f32::from(trial), 0.0);
        let ball = shoot(
            &mut world,
            from,
            at(80.0, 0.0),
            ColliderBuilder::ball(0.02).mass(0.05),
        );
        let events = events_in(&mut world, 8);
        assert_eq!(count_hits(&events, ball), 1);
        assert!(world[ball].translation().x < 0.0 && world[door].linvel().x > 0.0);
    }
}

#[test]
fn fast_bodies_whose_paths_cross_at_any_angle_hit() {
    let mut rng = forerun::Rng::new(0);
    let shapes = [
        ColliderBuilder::ball(0.1),
        slab(0.1, 0.1),
        ColliderBuilder::capsule_y(0.1, 0.1),
    ];
    let mut missed = Vec::new();
    for trial in 0..180 {
        let mut world = weightless();
        let (seconds, heading) = (rng.range(0.05..0.1), rng.range(0.0..6.3_f32));
        let headings = [heading, heading + rng.range(0.8..5.5)];
        let [first, _] = [0, 1].map(|side| {
            let linvel = at(headings[side].cos(), headings[side].sin()) * rng.range(20.0..90.0);
            let body = RigidBodyBuilder::dynamic()
                .translation(linvel * -seconds)
                .linvel(linvel);
            let shape = shapes[[trial % 3, trial / 3 % 3][side]].clone();
            world
                .insert(body.rotation(spin(rng.range(0.0..3.0))), shape)
                .unwrap()
                .0
        });
        if count_hits(&events_in(&mut world, 9), first) == 0 {
            missed.push(trial % 9);
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn a_swinging_bat_hits_a_box() {
    let mut missed = Vec::new();
    for trial in 0..20_u8 {
        let mut world = weightless();
        let turned = |tick: u8| {
            let angle = 0.6 * f32::from(tick) - 1.0 - 0.03 * f32::from(trial);
            RigidBodyBuilder::kinematic_position_based().rotation(spin(angle))
        };
        let blade = ColliderBuilder::capsule_x(0.5, 0.02).translation(at(0.5, 0.0));
        let (bat, _) = world.insert(turned(0), blade).unwrap();
        let (puck, _) = world
            .insert(dynamic_at(0.7, 0.0), slab(0.04, 0.04))
            .unwrap();
        for tick in 1..=4 {
            world[bat].set_next_kinematic_position(turned(tick).position);
            world.step();
        }
        if world[puck].linvel().y < 10.0 {
            missed.push(trial);
        }
    }
    assert!(missed.is_empty(), "{missed:?}");
}

#[test]
fn absurd_sizes_masses_and_speeds_do_not_panic() {
    let mut rng = forerun::Rng::new(0);
    for trial in 0..1000 {
        let mut pick = || [1.0, 1.0, 1e-20, 1e8, 1e15, 1e20, 1e30][rng.range(0.0..7.0) as usize];
        let mut world = World::new();
        world.insert_collider(slab(5.0, 0.5), None).unwrap();
        let kinds = [
            RigidBodyType::Dynamic,
            RigidBodyType::KinematicVelocityBased,
        ];
        for (x, kind) in [(0.0, kinds[0]), (1.5, kinds[trial / 2 % 2])] {
            let size = 0.5 * pick();
            let shape = [ColliderBuilder::ball(size), slab(size, size)][trial % 2].clone();
            let body = RigidBodyBuilder::new(kind)
                .translation(at(x, 1.0))
                .linvel(at(pick(), -1.0))
                .angvel(spin(pick()));
            // Some are refused, which is as good.
            let shape = shape.mass(pick()).restitution(pick());
            world.insert(body, shape).ok();
        }
        for event in events_in(&mut world, 4) {
            if let Event::Hit { point, impulse, .. } = event {
                assert!(point.is_finite() && impulse.is_finite(), "{trial}");
            }
        }
        let mut enabled = world.bodies.iter().filter(|(_, body)| body.is_enabled());
        assert!(
            enabled.all(|(_, body)| body.position().is_finite()),
            "{trial}"
        );
    }
}
