//! The level as the player sees it, once its boxes have settled.

use forerun::d2::prelude::*;
use forerun_scenes::ball_shooting::{BallShooting, Level};

/// A box that has settled by less than this keeps the numbers that its author gave it.
const SAG_METRES: f32 = 0.05;
const STEPS_PER_METRE: f32 = 100.0;

/// The level of `start`, with each box where it has come to rest. A level holds only upright boxes,
/// so one that leans is stood on its nearest side.
pub(super) fn level(start: &BallShooting) -> Level {
    let mut level = start.level().clone();
    for (piece, target) in level.boxes.iter_mut().zip(start.targets()) {
        let pose = start.world()[target.body].position();
        let width = pose.rotation * Vector::X;
        if width.y.abs() > width.x.abs() {
            piece.size.reverse();
        }
        if pose.translation.distance(piece.centre.into()) > SAG_METRES {
            piece.centre = place(pose.translation, piece.size, STEPS_PER_METRE).into();
        }
    }
    level
}

/// On a grid, and clear of the ground and the wall.
pub(super) fn place(centre: Vector, size: [f32; 2], steps_per_metre: f32) -> Vector {
    ((centre * steps_per_metre).round() / steps_per_metre).max(Vector::from(size) / 2.0)
}
