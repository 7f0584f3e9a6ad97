//! Forks, saves, predictions, heatmaps, search and replays for any deterministic [`Simulation`].
//!
//! This crate knows no physics. Games depend on `forerun`, which re-exports all of it and adds
//! 2D and 3D worlds.

#![forbid(unsafe_code)]

mod any_world;
mod batch;
mod check;
mod checksum;
pub mod design;
mod fingerprint;
mod heatmap;
#[doc(hidden)]
pub mod internal;
mod interpolator;
pub mod job;
pub mod limits;
mod lineage;
mod lookahead;
pub mod math;
mod no_world;
mod observe;
mod prediction;
mod preview;
mod ranges;
mod replay;
mod rng;
mod rollback;
mod sampler;
mod save;
mod scored;
pub mod search;
mod simulation;
mod timeline;
pub mod turns;

pub use any_world::{AnyWorld, BodyId};
pub use batch::{Batch, Cancelled};
pub use check::{CheckError, Difference, Interruption, check_determinism, first_difference};
pub use checksum::{ChecksumError, checksum, quick_checksum};
pub use fingerprint::{BuildFingerprint, BuildMismatch, level_fingerprint};
pub use heatmap::{Grid, Heatmap, HeatmapError, Image};
pub use interpolator::Interpolator;
pub use lookahead::Lookahead;
pub use no_world::NoWorld;
pub use prediction::{
    Fork, Idle, Listed, Policy, PredictError, Prediction, RunWithoutWorld, Sample, Stop,
    TimedEvent, Trajectory,
};
pub use preview::Preview;
pub use ranges::RangeError;
pub use replay::{InputReplay, InputReplayWriter, Playback, Replay, ReplayError, ReplayWriter};
pub use rng::Rng;
pub use rollback::{BodyChanges, Changes, Nudge, Rollback, RollbackError};
pub use sampler::{Sampler, SamplerError};
pub use save::{
    LoadError, SaveError, SaveInfo, SaveOptions, load, load_against, load_file, save, save_against,
    save_file,
};
pub use scored::Scored;
pub use simulation::{Physical, Simulation, Snapshot};
pub use timeline::{Timeline, TimelineError};

/// The traits whose methods a game calls.
pub mod prelude {
    pub use crate::job::Job as _;
    pub use crate::{Physical, RunWithoutWorld as _, Simulation};
}
