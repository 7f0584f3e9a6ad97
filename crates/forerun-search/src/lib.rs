//! Batches, heatmaps, search, turn-based opponents and level design tools for any deterministic
//! [`Simulation`](forerun_core::Simulation).
//!
//! This crate knows no physics. Games depend on `forerun`, which re-exports all of it.

#![forbid(unsafe_code)]

pub mod design;
mod heatmap;
pub mod limits;
pub mod search;
mod trials;
pub mod turns;

pub use heatmap::adaptive::Heatmap;
pub use heatmap::grid::Grid;
pub use heatmap::image::Image;
pub use heatmap::sampler::Sampler;
pub use trials::batch::Batch;
pub use trials::range::ActionRange;
pub use trials::scored::Scored;
