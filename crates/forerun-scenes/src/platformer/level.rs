//! The level. Lengths are in metres.

use forerun::d2::prelude::*;

/// The ball's radius.
pub const BALL_RADIUS: f32 = 0.35;
/// The radius within which a star is collected.
pub const STAR_RADIUS: f32 = 0.5;
/// The stars' centres, from left to right.
pub const STARS: [Vector; 3] = [
    Vector::new(9.6, 2.6),
    Vector::new(27.3, 3.6),
    Vector::new(41.5, 0.7),
];
/// The five platforms from left to right, between two walls.
pub const BLOCKS: [Block; 7] = [
    Block::new(-3.0, -2.0, 6.0),
    Block::new(-2.0, 8.0, 0.0),
    Block::new(11.0, 17.0, 0.0),
    Block::new(20.5, 25.0, 1.0),
    Block::new(28.5, 32.0, 2.0),
    Block::new(36.5, 44.0, 0.0),
    Block::new(44.0, 45.0, 6.0),
];

/// A ball below this has fallen.
pub(super) const PIT_Y: f32 = -3.0;
/// Three times Earth's: a jump under real gravity feels as if on the Moon.
const GRAVITY: Vector = Vector::new(0.0, -30.0);

/// A solid rectangle that rises from the pit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// The bottom left corner.
    pub min: Vector,
    /// The top right corner.
    pub max: Vector,
}

impl Block {
    const fn new(left: f32, right: f32, top: f32) -> Self {
        Self {
            min: Vector::new(left, PIT_Y),
            max: Vector::new(right, top),
        }
    }
}

/// Fills `world`, and returns its ball and its stars.
pub(super) fn build(
    world: &mut World,
) -> Result<(RigidBodyHandle, [ColliderHandle; 3]), WorldError> {
    world.set_gravity(GRAVITY)?;
    for Block { min, max } in BLOCKS {
        let half = (max - min) / 2.0;
        let block = ColliderBuilder::cuboid(half.x, half.y).translation(min + half);
        world.insert_collider(block.friction(0.0), None)?;
    }
    let [first, second, third] = STARS.map(|centre| {
        let star = ColliderBuilder::ball(STAR_RADIUS).sensor(true);
        world.insert_collider(star.translation(centre), None)
    });
    // No friction and no spin: the envelope alone decides the ball's speed.
    let body = RigidBodyBuilder::dynamic()
        .translation(Vector::Y * BALL_RADIUS)
        .lock_rotations()
        .ccd_enabled(true);
    let (ball, _) = world.insert(body, ColliderBuilder::ball(BALL_RADIUS).friction(0.0))?;
    // In a plain world queries see nothing until a step, and the ball must find the ground at once.
    world.step();
    Ok((ball, [first?, second?, third?]))
}
