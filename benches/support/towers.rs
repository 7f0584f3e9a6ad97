//! The shot that the benchmarks share: a ball into five towers of five boxes, with any number of
//! boxes asleep far away.

use std::hint::black_box;

use forerun::d2::prelude::*;
use forerun::math;

pub const TICKS: u32 = 240;
pub const GROUND_CENTRE: [f32; 2] = [0.0, -0.5];
pub const GROUND_HALF_EXTENTS: [f32; 2] = [1000.0, 0.5];
pub const BOX_HALF_EXTENT: f32 = 0.5;
pub const BALL_START: [f32; 2] = [0.0, 2.0];
pub const BALL_RADIUS: f32 = 0.4;
pub const BALL_DENSITY: f32 = 5.0;
pub const SHELF_HALF_EXTENTS: [f32; 2] = [100.0, 0.5];

const TOWER_HEIGHT: usize = 5;
const BOXES_PER_SHELF: usize = 100 * TOWER_HEIGHT;

fn tower(x: f32, base: f32) -> impl Iterator<Item = [f32; 2]> {
    (0..TOWER_HEIGHT).map(move |level| [x, base + 0.5 + level as f32])
}

/// The centres of the shelves that carry `far_boxes`, high above the far end of the ground.
pub fn shelves(far_boxes: usize) -> impl Iterator<Item = [f32; 2]> {
    (0..far_boxes / BOXES_PER_SHELF).map(|shelf| [400.0, 10.0 * (shelf + 1) as f32])
}

/// The centres of the 25 near boxes and then the far ones.
pub fn boxes(far_boxes: usize) -> impl Iterator<Item = [f32; 2]> {
    let near = (0..5).flat_map(|index| tower(10.0 + 1.5 * index as f32, 0.0));
    let on_shelf = |[x, y]: [f32; 2]| {
        (0..100).flat_map(move |index| tower(x - 99.0 + 2.0 * index as f32, y + 0.5))
    };
    near.chain(shelves(far_boxes).flat_map(on_shelf))
}

/// The velocities of `side` speeds by `side` angles.
pub fn shots(side: u32) -> Vec<[f32; 2]> {
    let share = |index: u32| (index as f32 + 0.5) / side as f32;
    let shot = |index| {
        let (speed, angle) = (
            8.0 + 17.0 * share(index / side),
            (-10.0 + 70.0 * share(index % side)).to_radians(),
        );
        [speed * math::cos(angle), speed * math::sin(angle)]
    };
    (0..side * side).map(shot).collect()
}

/// The world with every box asleep, and the ball, which has the last handle and is held still.
pub fn build(far_boxes: usize) -> (World, RigidBodyHandle) {
    let mut world = World::new();
    let mut add = |body: RigidBodyBuilder, centre: [f32; 2], collider| {
        world
            .insert(body.translation(centre.into()), collider)
            .unwrap()
            .0
    };
    let cuboid = |[x, y]: [f32; 2]| ColliderBuilder::cuboid(x, y);
    add(
        RigidBodyBuilder::fixed(),
        GROUND_CENTRE,
        cuboid(GROUND_HALF_EXTENTS),
    );
    for centre in shelves(far_boxes) {
        add(
            RigidBodyBuilder::fixed(),
            centre,
            cuboid(SHELF_HALF_EXTENTS),
        );
    }
    for centre in boxes(far_boxes) {
        add(
            RigidBodyBuilder::dynamic(),
            centre,
            cuboid([BOX_HALF_EXTENT; 2]),
        );
    }
    let ball = add(
        RigidBodyBuilder::fixed(),
        BALL_START,
        ColliderBuilder::ball(BALL_RADIUS).density(BALL_DENSITY),
    );
    let settled = world.fork().track([]).until_rest().run(600).unwrap();
    assert_eq!(settled.stop(), forerun::Stop::Rest);
    (settled.into_end(), ball)
}

pub fn fire(ball: &mut RigidBody, velocity: [f32; 2]) {
    ball.set_body_type(RigidBodyType::Dynamic, true);
    ball.set_linvel(velocity.into(), true);
}

/// Plays each shot on its own fork, on one thread.
pub fn play(world: &World, ball: RigidBodyHandle, shots: &[[f32; 2]]) {
    for &shot in shots {
        let mut fork = world.fork().track([]);
        fire(&mut fork[ball], shot);
        black_box(fork.run(TICKS).unwrap());
    }
}

/// A copy of `world` without the far boxes.
pub fn pruned(world: &World) -> World {
    let mut copy = world.clone();
    copy.prune(Aabb::from_half_extents(Vector::ZERO, Vector::splat(50.0)))
        .expect("most towers are far away");
    assert!(copy.is_pruned());
    copy
}
