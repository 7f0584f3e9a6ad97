//! Sweeping a very fast shape against voxels.
//!
//! Parry goes the whole way in steps of one cell, or of the shape's thickness. With no cap on speed
//! that can take hours, so it is given only the part of the way that is near the grid.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{
    DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher, ShapeCastHit, Unsupported,
};
use super::rapier::prelude::*;
use super::shape_pairs::parts;

/// A shape and its motion.
type Swept<'a> = (&'a dyn Shape, &'a NonlinearRigidMotion);

pub fn has_voxels(shape: &dyn Shape) -> bool {
    parts(shape).any(|part| part.as_voxels().is_some())
}

/// One of the two shapes [has voxels](has_voxels).
pub fn cast(
    first: Swept,
    second: Swept,
    [start, end]: [f32; 2],
    stop_at_penetration: bool,
) -> Result<Option<ShapeCastHit>, Unsupported> {
    let times = if has_voxels(first.0) {
        times_near(first, second, start, end)
    } else {
        times_near(second, first, start, end)
    };
    let Some([arrival, duration]) = times else {
        return Ok(None);
    };
    // Time starts again at 0, where even the shortest of those steps is not lost to rounding.
    let [first_motion, second_motion] = [first.1, second.1].map(|motion| NonlinearRigidMotion {
        start: motion.position_at_time(arrival),
        ..*motion
    });
    let hit = DefaultQueryDispatcher.cast_shapes_nonlinear(
        &first_motion,
        first.0,
        &second_motion,
        second.0,
        0.0,
        duration,
        stop_at_penetration,
    )?;
    Ok(hit.map(|hit| ShapeCastHit {
        time_of_impact: arrival + hit.time_of_impact,
        ..hit
    }))
}

/// When the shape comes within reach of the grid, and for how long.
fn times_near(
    (grid, grid_motion): Swept,
    (shape, motion): Swept,
    start: f32,
    end: f32,
) -> Option<[f32; 2]> {
    let sphere = shape.compute_local_bounding_sphere();
    let reach = sphere.radius + sphere.center.distance(motion.local_center);
    let bounds = grid.compute_local_aabb().loosened(reach.max(0.0));
    let width = bounds.extents().length();

    let frame = grid_motion.position_at_time(start).inverse();
    let centre = frame * (motion.position_at_time(start) * motion.local_center);
    let velocity = frame.rotation * (motion.linvel - grid_motion.linvel);
    let path = Ray::new(centre, velocity);
    let delay = bounds.cast_local_ray(&path, end - start, true)?;
    // From far enough away, rounding alone leaves it a long way to go.
    let arrives = bounds.distance_to_local_point(path.point_at(delay), true) <= width;
    let duration = (end - start - delay).min(2.0 * width / velocity.length());
    arrives.then_some([start + delay, duration])
}
