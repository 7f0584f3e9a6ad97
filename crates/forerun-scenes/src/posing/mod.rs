//! Character posing: a humanoid is knocked off a tower, and the player poses it to save its head.
//!
//! [`Posing`] is the turn-based game, with forecasts and undo. [`Fall`] is the simulation under it.
//! [`Rescue`] finds poses that win.

mod anatomy;
mod angles;
mod drag;
mod fall;
mod game;
mod humanoid;
mod rescue;
mod target;

pub use anatomy::{Joint, PELVIS_HEIGHT, Part};
pub use angles::Angles;
pub use fall::{Fall, GOAL_TICKS, Impact, Outcome, SAFE_HEAD_SPEED, TOWER_HEIGHT};
pub use game::{Forecast, Posing};
pub use humanoid::Humanoid;
pub use rescue::Rescue;
pub use target::{Preset, TargetPose};

/// Why an edit was refused. Nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PosingError {
    /// The pelvis was to be turned or dragged.
    #[error("the pelvis is the rig's root and has no joint: pose the parts around it")]
    PelvisHasNoJoint,
    /// This value is infinite or not a number.
    #[error("{0} must be finite")]
    NotFinite(&'static str),
    /// A horizon of this many ticks is longer than the game.
    #[error("a horizon of {0} ticks is over the game's length of {GOAL_TICKS}")]
    HorizonTooLong(u32),
}
