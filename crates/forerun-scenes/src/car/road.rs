//! The road, in metres. It runs along +x with its surface at y = 0, and +z is to the right.

use std::ops::Range;

use forerun::d3::prelude::*;

/// How many lanes there are. Lane 0 is the leftmost.
pub const LANES: u8 = 4;
/// The width of a lane.
pub const LANE_WIDTH: f32 = 3.6;
/// From the middle of the road to a barrier: the lanes and a narrow shoulder.
pub const HALF_WIDTH: f32 = LANES as f32 * LANE_WIDTH / 2.0 + 0.6;
/// The x of the finish line. The player starts at 0.
pub const FINISH: f32 = 500.0;
/// The x from end to end. Past the finish there is room for every car to stop.
pub const EXTENT: Range<f32> = -50.0..950.0;

const BARRIER_HEIGHT: f32 = 0.9;
const BARRIER_THICKNESS: f32 = 0.5;
const SLAB_THICKNESS: f32 = 1.0;

/// The z of the middle of a lane.
pub(super) fn lane_centre(lane: u8) -> f32 {
    (f32::from(lane) - f32::from(LANES - 1) / 2.0) * LANE_WIDTH
}

/// The z of each painted line from left to right. The first and the last are the edges.
pub fn lane_lines() -> impl Iterator<Item = f32> {
    (0..=LANES).map(|lane| lane_centre(lane) - LANE_WIDTH / 2.0)
}

/// Adds the surface and both barriers, and returns the body of the surface.
pub(super) fn insert(world: &mut World) -> Result<RigidBodyHandle, WorldError> {
    let mut strip = |y: Range<f32>, z: Range<f32>| {
        let low = Vector::new(EXTENT.start, y.start, z.start);
        let half = (Vector::new(EXTENT.end, y.end, z.end) - low) / 2.0;
        let body = RigidBodyBuilder::fixed().translation(low + half);
        world.insert(body, ColliderBuilder::cuboid(half.x, half.y, half.z))
    };
    let outside = HALF_WIDTH + BARRIER_THICKNESS;
    strip(0.0..BARRIER_HEIGHT, -outside..-HALF_WIDTH)?;
    strip(0.0..BARRIER_HEIGHT, HALF_WIDTH..outside)?;
    Ok(strip(-SLAB_THICKNESS..0.0, -outside..outside)?.0)
}
