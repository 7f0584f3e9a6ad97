//! Forks, saves, predictions, heatmaps, search and replays for any deterministic [`Simulation`].
//!
//! This crate knows no physics. Games depend on `forerun`, which re-exports all of it and adds
//! 2D and 3D worlds.

#![forbid(unsafe_code)]

mod batch;
mod check;
mod checksum;
pub mod design;
mod heatmap;
mod lookahead;
pub mod math;
mod observe;
mod prediction;
mod replay;
mod rng;
mod rollback;
mod sampler;
mod save;
pub mod search;
mod simulation;
mod stage;
mod timeline;

pub use batch::{Batch, Cancelled};
pub use check::{CheckError, Difference, Interruption, check_determinism, first_difference};
pub use checksum::{ChecksumError, checksum};
pub use heatmap::{Grid, Heatmap, HeatmapError, Image, MAX_CELLS};
pub use lookahead::{Forecast, Lookahead};
#[doc(hidden)]
pub use observe::is_observing;
pub use prediction::{
    Fork, Idle, MAX_HORIZON, MAX_SAMPLES, Policy, PredictError, Prediction, RunWithoutWorld,
    Sample, Stop, TimedEvent, Trajectory,
};
pub use replay::{Replay, ReplayError, ReplayWriter};
pub use rng::Rng;
pub use rollback::{BodyChanges, Changes, MAX_ROLLBACK_TICKS, Rollback, RollbackError};
pub use sampler::{Sampler, SamplerError};
pub use save::{LoadError, MAX_SAVE_BYTES, SaveError, load, load_file, save, save_file};
pub use simulation::{Simulation, Snapshot};
pub use stage::{BodyId, Physical, Stage};
pub use timeline::{Timeline, TimelineError};

/// The traits whose methods a game calls.
pub mod prelude {
    pub use crate::{Physical, RunWithoutWorld as _, Simulation};
}
