//! A level with its goal.

use forerun_scenes::ball_shooting::Level;

/// What undo brings back.
#[derive(Clone, PartialEq)]
pub(super) struct Design {
    pub(super) level: Level,
    pub(super) goal: i32,
}

impl From<Level> for Design {
    fn from(level: Level) -> Self {
        Self {
            goal: level.default_goal(),
            level,
        }
    }
}
