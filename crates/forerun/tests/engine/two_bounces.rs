//! Aiming at a small target by way of the floor and the ceiling, in either order.

use forerun::Scored;
use forerun::d2::prelude::*;
use forerun::math;
use forerun::search::Search;

use crate::support::threads::on_threads;

const TARGET: Vector = Vector::new(6.0, 0.2);
const TARGET_RADIUS: f32 = 0.05;
const SHOT_SPEED: f32 = 12.0;

fn corridor() -> (World, RigidBodyHandle) {
    let mut world = World::new();
    for y in [-1.5, 1.5] {
        let wall = ColliderBuilder::cuboid(20.0, 0.5).translation(Vector::Y * y);
        world.insert_collider(wall.restitution(0.9), None).unwrap();
    }
    let shape = ColliderBuilder::ball(0.05).restitution(0.9).friction(0.0);
    let (ball, _) = world.insert(RigidBodyBuilder::dynamic(), shape).unwrap();
    (world, ball)
}

/// Shoots, and gives how close the ball's centre comes to the target after exactly two bounces.
fn miss(world: &mut World, ball: RigidBodyHandle, angle: f32) -> Option<f32> {
    let direction = Vector::new(math::cos(angle), math::sin(angle));
    world[ball].set_linvel(direction * SHOT_SPEED, true);
    let (mut bounces, mut distances) = (0, Vec::new());
    for _ in 0..90 {
        let from = world[ball].translation();
        world.step();
        let events = world.events().iter();
        bounces += events.filter(|event| event.is_hit(ball)).count();
        if bounces == 2 {
            let step = world[ball].translation() - from;
            let along = ((TARGET - from).dot(step) / step.length_squared()).clamp(0.0, 1.0);
            distances.push(TARGET.distance(from + step * along));
        }
    }
    distances.into_iter().reduce(f32::min)
}

fn hits(seed: u64) -> Vec<Scored<Vec<f32>>> {
    let (world, ball) = corridor();
    let builder = Search::builder([-1.2..1.2]).distinct(0.1).seed(seed);
    let mut search = builder.build().unwrap();
    let score = |mut fork: forerun::Fork<World>, angle: &[f32]| {
        miss(&mut fork, ball, angle[0]).map_or(f32::NAN, |distance| -distance)
    };
    search.run(&world, 600, score).unwrap();
    let mut solutions = search.solutions();
    solutions.retain(|solution| solution.score > -TARGET_RADIUS);
    solutions
}

#[test]
fn both_two_bounce_shots_are_found_and_both_hit() {
    for seed in 0..3 {
        let hits = hits(seed);
        assert_eq!(hits.len(), 2, "seed {seed}: {hits:?}");
        assert!(
            hits[0].point[0] * hits[1].point[0] < 0.0,
            "one up, one down"
        );
        for hit in hits {
            let (mut live, ball) = corridor();
            assert_eq!(miss(&mut live, ball, hit.point[0]), Some(-hit.score));
        }
    }
}

#[test]
fn the_seed_fixes_both_shots() {
    assert_eq!(on_threads(1, || hits(7)), on_threads(3, || hits(7)));
}
