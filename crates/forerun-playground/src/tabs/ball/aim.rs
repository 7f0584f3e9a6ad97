//! From the pointer and the arrow keys to a shot.

use eframe::egui::Key;
use forerun::d2::prelude::*;
use forerun_scenes::ball_shooting::{Level, Shot};

use crate::shell::View;

/// The aim when the app opens.
pub(super) const FIRST: Shot = Shot {
    angle: 38.0,
    speed: 11.0,
};
/// The arrow is as long as the ball flies in this time.
const ARROW_SECONDS: f32 = 0.22;
const NUDGE_DEGREES: f32 = 0.25;
const NUDGE_METRES_PER_SECOND: f32 = 0.05;

/// Where the arrow of `shot` ends.
pub(super) fn tip(level: &Level, shot: Shot) -> Vector {
    let direction = Vector::from_angle(shot.angle.to_radians());
    Vector::from(level.launcher) + direction * shot.speed * ARROW_SECONDS
}

/// The shot whose arrow ends at `point`.
pub(super) fn towards(level: &Level, point: Vector) -> Shot {
    let arrow = point - Vector::from(level.launcher);
    // Of all the turns that point this way, the one nearest to the level's range.
    let middle = level.angle[0].midpoint(level.angle[1]);
    let turn = Vector::from_angle(middle.to_radians()).angle_to(arrow.normalize_or(Vector::X));
    Shot {
        angle: middle + turn.to_degrees(),
        speed: arrow.length() / ARROW_SECONDS,
    }
}

/// `shot` after this frame's arrow keys, if any was pressed.
pub(super) fn nudged(view: &View<'_>, shot: Shot) -> Option<Shot> {
    let axis = |more, less| f32::from(view.was_typed(more)) - f32::from(view.was_typed(less));
    let nudged = Shot {
        angle: shot.angle + axis(Key::ArrowLeft, Key::ArrowRight) * NUDGE_DEGREES,
        speed: shot.speed + axis(Key::ArrowUp, Key::ArrowDown) * NUDGE_METRES_PER_SECOND,
    };
    (nudged != shot).then_some(nudged)
}
