//! Trajectory prediction for Bevy games: what a prediction shows is what then happens, bit for bit.
//!
//! Import the prelude of `d2` or of `d3`. Neither clashes with Bevy's.
//!
//! | To | Use |
//! |---|---|
//! | Run a new game, with an entity for each body | `ForerunPlugin`, `Live`, `Body`, `TickEvent` |
//! | Run a game that rolls back | `RollbackPlugin`, `LiveRollback`, `EventUpdate` |
//! | Add an aim preview to a bevy_rapier game | `RapierPredictor` and `DriftCheck`, with the feature `bevy_rapier2d` or `bevy_rapier3d` |
//! | Draw paths, ghosts and colliders | `PhysicsGizmos`, with the feature `gizmos` |
//! | Make colliders of meshes and glTF scenes | `bake_mesh` and `bake_scene`, with the feature `mesh` |
//! | Spread a search or a heatmap over frames | [`RunningJob`] |
//!
//! The manual's page, `docs/bevy.md`, goes from an empty project to a drawn trajectory.

#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

#[cfg(feature = "2d")]
pub mod d2;
#[cfg(feature = "3d")]
pub mod d3;
mod jobs;
mod systems;
#[cfg(all(feature = "mesh", any(feature = "2d", feature = "3d")))]
mod triangles;
#[cfg(any(feature = "2d", feature = "3d"))]
mod warning;

pub use forerun;
pub use jobs::{JobDone, JobPlugin, RunningJob};
pub use systems::ForerunSystems;
#[cfg(all(feature = "mesh", any(feature = "2d", feature = "3d")))]
pub use triangles::{BakeError, Fit};

/// Has `cargo test` compile the code in the manual.
#[cfg(all(
    doctest,
    feature = "2d",
    feature = "bevy_rapier3d",
    feature = "ggrs",
    feature = "gizmos",
    feature = "mesh"
))]
#[doc = include_str!("../../../docs/bevy.md")]
mod manual {}
