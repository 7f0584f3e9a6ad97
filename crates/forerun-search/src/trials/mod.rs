//! What every tool here is built on: batches, the parallel loop, ranges of actions, and the error.

pub(crate) mod batch;
pub(crate) mod bounds;
pub(crate) mod desk;
pub(crate) mod error;
pub(crate) mod parallel;
pub(crate) mod range;
pub(crate) mod scored;
mod seam;
pub(crate) mod series;
pub(crate) mod workers;
