//! Previews that were wrong, were expensive or disturbed the game.

use forerun::{Batch, checksum, math};

use super::*;
use crate::support::threads::on_threads;

#[test]
fn a_fork_does_not_copy_the_mesh() {
    let [small, large] = [100, 200_000].map(|triangles| {
        // Ten balls on the same first 100 triangles, with the rest stretching away.
        let corner = |index: u32| {
            at((index / 2) as f32, 0.0)
                + if index.is_multiple_of(2) {
                    Vector::ZERO
                } else {
                    at(0.0, -1.0)
                }
        };
        let indices = (0..triangles)
            .map(|index| [index, index + 1, index + 2])
            .collect();
        let mut world = World::new();
        world
            .insert_collider(
                ColliderBuilder::trimesh((0..triangles + 2).map(corner).collect(), indices)
                    .unwrap(),
                None,
            )
            .unwrap();
        (1..=10).for_each(|x| _ = add_ball(&mut world, x as f32 * 2.0, 0.5));
        step(&mut world, 3);
        let cost = allocation_counter::measure(|| drop(world.fork()));
        (cost.count_total, cost.bytes_total)
    });
    // A fork's time goes into its allocations, so these stand for it without a clock.
    assert_eq!(small, large);
}

#[test]
fn branches_in_mid_collision_do_not_disturb_each_other() {
    let mut parent = floor();
    (0..5).for_each(|level| _ = add_box(&mut parent, 3.0, level as f32 + 0.5));
    let ball = add_ball(&mut parent, 0.0, 1.5);
    parent[ball].set_linvel(at(20.0, 0.0), true);
    step(&mut parent, 8);
    assert!(parent[ball].linvel().x < 19.0, "the ball has hit the tower");
    let before = forerun::save(&parent).unwrap();

    let kicks: Vec<Vector> = (0..64).map(|index| at(index as f32 * 0.1, 2.0)).collect();
    let play_alone = |&kick: &Vector| {
        let mut world: World = forerun::load(&before).unwrap();
        world[ball].apply_impulse(kick, true);
        step(&mut world, 30);
        checksum(&world).unwrap()
    };
    let alone: Vec<u64> = kicks.iter().map(play_alone).collect();
    for threads in [1, 8] {
        let branches = on_threads(threads, || {
            Batch::new(&parent).evaluate(&kicks, |mut fork, &kick| {
                fork[ball].apply_impulse(kick, true);
                let halfway = fork.run(15).unwrap();
                checksum(halfway.end().fork().run(15).unwrap().end()).unwrap()
            })
        });
        assert_eq!(branches.unwrap(), alone);
    }
    assert!(forerun::save(&parent).unwrap() == before);
}

#[test]
fn a_spinning_grenade_bounces_as_previewed() {
    let mut world = floor();
    let walls = [-3.0, 3.0].map(|x| world.insert(fixed_at(x, 4.0), slab(0.2, 4.0)).unwrap().0);
    let (loose_crate, _) = world.insert(dynamic_at(0.0, 0.5), slab(1.8, 0.5)).unwrap();
    step(&mut world, 60);
    let throw = |world: &mut World| {
        let body = dynamic_at(0.0, 2.0)
            .linvel(at(14.0, 3.0))
            .angvel(spin(20.0));
        let shell = ColliderBuilder::ball(0.15)
            .restitution(0.8)
            .restitution_combine_rule(CoefficientCombineRule::Max);
        world.insert(body, shell).unwrap().0
    };
    let mut fork = world.fork();
    let grenade = throw(&mut fork);
    let future = fork.run(180).unwrap();
    for obstacle in [walls[0], walls[1], loose_crate] {
        let is_bounce = |event| matches!(event, Event::Hit { pair, .. } if pair.involves(grenade) && pair.involves(obstacle));
        assert!(
            future.events().iter().any(|timed| is_bounce(timed.event)),
            "no bounce off {obstacle:?}"
        );
    }
    assert_eq!(throw(&mut world), grenade);
    assert_comes_true(&future, &mut world);
}

#[derive(Clone, Serialize)]
struct Planets {
    ship: RigidBodyHandle,
    fields: [ColliderHandle; 2],
    pulling: usize,
    switches: u32,
}

impl Play for Planets {
    fn play(&mut self, world: &mut World) {
        let toward =
            world[self.fields[self.pulling]].translation() - world[self.ship].translation();
        world[self.ship].apply_impulse(toward.normalize_or_zero() * 0.02, true);
        world.step();
        for event in world.events() {
            if let Event::SensorEntered(pair) = event
                && pair.colliders.contains(&self.fields[1 - self.pulling])
            {
                self.pulling = 1 - self.pulling;
                self.switches += 1;
            }
        }
    }
}

#[test]
fn forces_from_game_code_are_in_the_preview() {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    let field = |x| {
        ColliderBuilder::ball(2.0)
            .translation(at(x, 0.0))
            .sensor(true)
    };
    let fields = [-3.0, 3.0].map(|x| world.insert_collider(field(x), None).unwrap());
    let (ship, _) = world
        .insert(
            dynamic_at(-3.0, 0.5).linvel(at(4.0, 0.0)),
            ColliderBuilder::ball(0.2).mass(1.0),
        )
        .unwrap();
    let mut game = Game {
        world,
        rules: Planets {
            ship,
            fields,
            pulling: 0,
            switches: 0,
        },
    };
    let before = game.clone();
    let future = game.fork().run(600).unwrap();
    assert!(future.end().rules.switches >= 1);
    assert_same(&game, &before);
    assert_comes_true(&future, &mut game);
}

#[test]
fn grazing_shots_hit_or_miss_as_predicted() {
    for ccd in [true, false] {
        let build = || {
            let mut world = World::new();
            world.set_gravity(Vector::ZERO).unwrap();
            let parameters = IntegrationParameters {
                max_ccd_substeps: ccd.into(),
                ..world.integration_parameters
            };
            world.set_integration_parameters(parameters).unwrap();
            world
                .insert(fixed_at(2.0, 0.0), ColliderBuilder::ball(0.3))
                .unwrap();
            let (ball, _) = world
                .insert(
                    dynamic_at(0.0, 0.0).ccd_enabled(ccd),
                    ColliderBuilder::ball(0.1),
                )
                .unwrap();
            (world, ball)
        };
        let (world, ball) = build();
        let mut hits = 0;
        for index in 0..1000 {
            let angle = 0.05 + index as f32 * 2e-4;
            let velocity = at(math::cos(angle), math::sin(angle)) * 20.0;
            let mut fork = world.fork();
            fork[ball].set_linvel(velocity, true);
            let future = fork.run(10).unwrap();

            let (mut live, _) = build();
            live[ball].set_linvel(velocity, true);
            let mut hit = false;
            for _ in 0..10 {
                live.step();
                hit |= live.events().iter().any(|event| event.is_hit(ball));
            }
            assert_eq!(
                (
                    future.first_hit(ball).is_some(),
                    future.end()[ball].linvel()
                ),
                (hit, live[ball].linvel())
            );
            let is_deflected = live[ball].linvel().distance(velocity) > 1e-5;
            assert_eq!(hit, is_deflected, "at {angle}");
            hits += u32::from(hit);
        }
        assert!(
            (100..900).contains(&hits),
            "{hits} hits: the angles must span the edge"
        );
    }
}
