//! Sweeping a very fast shape against voxels.
//!
//! Parry goes the whole way in steps of one cell, or of the shape's thickness. With no cap on speed
//! that can take hours, so it is given only the part of the way that is near the grid.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{
    DefaultQueryDispatcher, NonlinearRigidMotion, QueryDispatcher, ShapeCastHit, ShapeCastOptions,
    Unsupported,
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
    let Some([arrival, duration]) = times_near([first, second], [start, end], 0.0) else {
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
    Ok(hit.map(|hit| delayed(hit, arrival)))
}

/// As [`cast`], for a second shape that goes in a straight line from `pose`.
pub fn cast_straight(
    pose: &Pose,
    velocity: Vector,
    [first, second]: [&dyn Shape; 2],
    options: ShapeCastOptions,
) -> Result<Option<ShapeCastHit>, Unsupported> {
    let still = NonlinearRigidMotion::identity();
    let motion = NonlinearRigidMotion::new(*pose, Vector::ZERO, velocity, AngVector::default());
    // It starts well short, as a cast that starts in touch reports no impact.
    let sizes = [first, second].map(|shape| shape.compute_local_aabb().extents().length());
    let margin = options.target_distance.max(0.0) + sizes[0].min(sizes[1]);
    let both = [(first, &still), (second, &motion)];
    let Some([arrival, duration]) = times_near(both, [0.0, options.max_time_of_impact], margin)
    else {
        return Ok(None);
    };
    let mut start = *pose;
    start.translation += velocity * arrival;
    let options = ShapeCastOptions {
        max_time_of_impact: duration,
        ..options
    };
    let hit = DefaultQueryDispatcher.cast_shapes(&start, velocity, first, second, options)?;
    Ok(hit.map(|hit| delayed(hit, arrival)))
}

fn delayed(hit: ShapeCastHit, seconds: f32) -> ShapeCastHit {
    ShapeCastHit {
        time_of_impact: seconds + hit.time_of_impact,
        ..hit
    }
}

/// When the other shape may come within `margin` of the grid, and for how long.
fn times_near(mut both: [Swept; 2], [start, end]: [f32; 2], margin: f32) -> Option<[f32; 2]> {
    if !has_voxels(both[0].0) {
        both.reverse();
    }
    let [(grid, grid_motion), (shape, motion)] = both;
    let sphere = shape.compute_local_bounding_sphere();
    let reach = sphere.radius + sphere.center.distance(motion.local_center) + margin;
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
