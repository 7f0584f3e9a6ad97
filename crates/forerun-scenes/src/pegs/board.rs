//! The walls, the pegs and the paddle. The origin is the middle of the open bottom edge.

use std::f32::consts::TAU;

use forerun::d2::prelude::*;
use forerun::math;

/// The width and the height inside the walls, in metres.
pub const BOARD_SIZE: Vector = Vector::new(8.0, 10.0);
/// How many pegs a board starts with.
pub const PEG_COUNT: usize = 40;
/// In metres.
pub const PEG_RADIUS: f32 = 0.2;

/// There and back.
pub(super) const PADDLE_PERIOD_TICKS: u64 = 120;
/// In metres, to either side of the middle.
const PADDLE_SWING: f32 = 2.5;
const PADDLE_HALF_SIZE: Vector = Vector::new(1.0, 0.2);
const WALL_THICKNESS: f32 = 1.0;

/// Each peg has a cell of a grid to itself, and stands off its centre by up to the jitter.
const COLUMNS: usize = 8;
const ROWS: usize = 7;
const CELL_METRES: f32 = 0.9;
const JITTER_METRES: f32 = 0.15;
const LOWEST_ROW_METRES: f32 = 2.0;

/// The two sides and the top, as one body.
pub(super) fn insert_walls(world: &mut World) -> Result<(), WorldError> {
    let walls = world.insert_body(RigidBodyBuilder::fixed())?;
    let (half, half_wall) = (BOARD_SIZE / 2.0, WALL_THICKNESS / 2.0);
    for side in [-1.0, 1.0] {
        let centre = Vector::new(side * (half.x + half_wall), half.y);
        let wall = ColliderBuilder::cuboid(half_wall, half.y).translation(centre);
        world.insert_collider(wall, Some(walls))?;
    }
    let top = ColliderBuilder::cuboid(half.x + WALL_THICKNESS, half_wall);
    let centre = Vector::new(0.0, BOARD_SIZE.y + half_wall);
    world.insert_collider(top.translation(centre), Some(walls))?;
    Ok(())
}

/// In cells that the world's random numbers pick.
pub(super) fn insert_pegs(world: &mut World) -> Result<Vec<RigidBodyHandle>, WorldError> {
    let mut free_cells: Vec<usize> = (0..COLUMNS * ROWS).collect();
    let mut pegs = Vec::new();
    for _ in 0..PEG_COUNT {
        let rng = world.rng_mut();
        let cell = free_cells.swap_remove(rng.below(free_cells.len()));
        let column = (cell % COLUMNS) as f32 - (COLUMNS - 1) as f32 / 2.0;
        let centre = Vector::new(column, (cell / COLUMNS) as f32) * CELL_METRES;
        let jitter = Vector::from([(); 2].map(|()| rng.range(-JITTER_METRES..JITTER_METRES)));
        let place = centre + jitter + Vector::Y * LOWEST_ROW_METRES;
        let body = RigidBodyBuilder::fixed().translation(place);
        pegs.push(world.insert(body, ColliderBuilder::ball(PEG_RADIUS))?.0);
    }
    Ok(pegs)
}

pub(super) fn insert_paddle(world: &mut World) -> Result<RigidBodyHandle, WorldError> {
    let body = RigidBodyBuilder::kinematic_position_based().translation(paddle_at(world.tick()));
    let collider = ColliderBuilder::cuboid(PADDLE_HALF_SIZE.x, PADDLE_HALF_SIZE.y);
    Ok(world.insert(body, collider.restitution(1.0))?.0)
}

/// The paddle's centre when the world's count is `tick`.
pub(super) fn paddle_at(tick: u64) -> Vector {
    let phase = TAU * (tick % PADDLE_PERIOD_TICKS) as f32 / PADDLE_PERIOD_TICKS as f32;
    Vector::new(PADDLE_SWING * math::sin(phase), PADDLE_HALF_SIZE.y)
}
