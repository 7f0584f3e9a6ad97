//! Deterministic predictive physics: what a prediction shows is what then happens, bit for bit.
//!
//! Build a world with rapier's builders, from the prelude in `d2` or `d3`. [`fork`] it, edit the
//! fork and [`run`] it ahead. To have your own rules and state in every prediction, put the world
//! in a struct that implements [`Simulation`] and [`Physical`].
//!
//! | To | Use |
//! |---|---|
//! | See one future | [`Fork`], [`Prediction`], [`Trajectory`] |
//! | Predict on every frame | [`Lookahead`], [`Timeline`] |
//! | Try many actions at once | [`Batch`], [`Heatmap`] |
//! | Find a good action | [`search`] |
//! | Judge a level | [`design`] |
//! | Go back in time | [`Simulation::snapshot`], [`save`], [`load`], [`Rollback`], [`Replay`] |
//! | Stay deterministic | [`Rng`], [`math`], [`checksum`], [`check_determinism`] |
//!
//! The features `2d` and `3d` are on by default. `png` adds PNG export of heatmaps.
//!
//! [`fork`]: Simulation::fork
//! [`run`]: Fork::run

#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

#[cfg(feature = "2d")]
pub mod d2;
#[cfg(feature = "3d")]
pub mod d3;

pub use forerun_core::*;
