//! Forks, predictions, saves, replays and rollback for any deterministic [`Simulation`].
//!
//! This crate knows no physics. Games depend on `forerun`, which re-exports all of it and adds
//! search tools and 2D and 3D worlds.

#![forbid(unsafe_code)]

mod files;
mod game;
#[doc(hidden)]
pub mod internal;
pub mod job;
pub mod limits;
mod predict;
mod rollback;
mod verify;

pub use files::replay::error::ReplayError;
pub use files::replay::inputs_only::playback::Playback;
pub use files::replay::inputs_only::replay::InputReplay;
pub use files::replay::inputs_only::writer::InputReplayWriter;
pub use files::replay::playback::Replay;
pub use files::replay::writer::ReplayWriter;
pub use files::save::error::{LoadError, SaveError};
pub use files::save::file::{load_file, save_file};
pub use files::save::info::SaveInfo;
pub use files::save::options::SaveOptions;
pub use files::save::{load, load_against, save, save_against};
pub use game::any_world::AnyWorld;
pub use game::math;
pub use game::no_world::NoWorld;
pub use game::rng::Rng;
pub use game::simulation::{Physical, Simulation, Snapshot};
pub use game::timed_event::TimedEvent;
pub use predict::error::PredictError;
pub use predict::fork::Fork;
pub use predict::interpolator::Interpolator;
pub use predict::lookahead::Lookahead;
pub use predict::prediction::Prediction;
pub use predict::preview::Preview;
pub use predict::stop::Stop;
pub use predict::timeline::{Timeline, TimelineError};
pub use predict::trajectory::{Sample, Trajectory};
pub use rollback::Rollback;
pub use rollback::changes::{BodyChanges, Changes, Jump, Nudge};
pub use rollback::error::RollbackError;
#[cfg(feature = "ggrs")]
pub use rollback::online;
pub use verify::check::{CheckError, Interruption, check_determinism};
pub use verify::checksum::{checksum, quick_checksum};
pub use verify::difference::{Difference, first_difference};
pub use verify::field_match::FieldMismatch;
pub use verify::fingerprint::{BuildFingerprint, BuildMismatch, level_fingerprint};
pub use verify::observe::ChecksumError;

/// Types that appear in signatures. Only code that is generic over games or forks needs to name
/// them.
pub mod generic {
    pub use crate::game::any_world::BodyId;
    pub use crate::predict::fork::Idle;
    pub use crate::predict::policy::{Listed, Policy};
    pub use crate::predict::running::RunWithoutWorld;
}

/// The traits whose methods a game calls.
pub mod prelude {
    pub use crate::game::simulation::{Physical, Simulation};
    pub use crate::job::Job as _;
    pub use crate::predict::running::RunWithoutWorld as _;
}
