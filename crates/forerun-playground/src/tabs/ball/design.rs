//! A level with its goal.

use forerun_scenes::ball_shooting::Level;

/// What undo brings back.
#[derive(Clone, PartialEq)]
pub(super) struct Design {
    pub(super) level: Level,
    /// Until the designer sets one, the goal follows the level's points.
    pub(super) set_goal: Option<i32>,
}

impl Design {
    pub(super) fn goal(&self) -> i32 {
        self.set_goal.unwrap_or_else(|| self.level.default_goal())
    }
}

impl From<Level> for Design {
    fn from(level: Level) -> Self {
        Self {
            level,
            set_goal: None,
        }
    }
}
