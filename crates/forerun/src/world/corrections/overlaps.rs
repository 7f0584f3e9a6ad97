//! Whether a heightfield overlaps another shape, which parry can tell only for a ball.

use super::near_pieces::for_each_cell;
use super::rapier::parry::query::details::intersection_test_composite_shape_shape;
use super::rapier::parry::query::{QueryDispatcher, ShapeIntersection};
use super::rapier::prelude::*;

/// `None` for the pairs that are left to parry.
pub fn test(
    dispatcher: &impl QueryDispatcher,
    pose: &Pose,
    first: &dyn Shape,
    second: &dyn Shape,
) -> Option<ShapeIntersection> {
    if first.as_ball().is_some() || second.as_ball().is_some() {
        return None;
    }
    take_apart(dispatcher, pose, first, second)
        .or_else(|| Some(take_apart(dispatcher, &pose.inverse(), second, first)?.swapped()))
}

fn take_apart(
    dispatcher: &impl QueryDispatcher,
    pose: &Pose,
    whole: &dyn Shape,
    other: &dyn Shape,
) -> Option<ShapeIntersection> {
    // A part may be a heightfield, and parry would not ask our dispatcher about it.
    if let Some(compound) = whole.as_compound() {
        return Some(intersection_test_composite_shape_shape(
            dispatcher, pose, compound, other,
        ));
    }
    let mut outcome = ShapeIntersection::new(false);
    let region = other.compute_aabb(pose);
    for_each_cell(whole.as_heightfield()?, &region, |id, cell| {
        if !outcome.intersecting
            && let Ok(found) = dispatcher.intersection_test(pose, cell, other)
        {
            outcome = found.with_subshapes(id, found.subshape2);
        }
    });
    Some(outcome)
}
