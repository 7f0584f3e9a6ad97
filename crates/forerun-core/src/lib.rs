//! Forks, saves, predictions and heatmaps for any deterministic [`Simulation`].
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
pub use check::*;
pub use checksum::{ChecksumError, checksum};
pub use heatmap::*;
pub use lookahead::*;
#[doc(hidden)]
pub use observe::is_observing;
pub use prediction::{
    Fork, Idle, MAX_HORIZON, MAX_SAMPLES, Policy, PredictError, Prediction, RunWithoutWorld,
    Sample, Stop, TimedEvent, Trajectory,
};
pub use replay::*;
pub use rng::Rng;
pub use rollback::*;
pub use sampler::*;
pub use save::{LoadError, MAX_SAVE_BYTES, SaveError, load, load_file, save, save_file};
pub use simulation::{Simulation, Snapshot};
pub use stage::{BodyId, Physical, Stage};
pub use timeline::*;

/// The traits whose methods a game calls.
pub mod prelude {
    pub use crate::{Physical, RunWithoutWorld as _, Simulation};
}
