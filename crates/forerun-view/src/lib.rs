//! Pictures, a replay viewer and level reports for any `forerun` game, with no GPU, display or
//! system package.
//!
//! ```
//! # #[cfg(feature = "2d")] {
//! use forerun::d2::prelude::*;
//! use forerun_view::{Picture, Viewer};
//!
//! let mut world = World::new();
//! world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(8.0, 0.1))?;
//! let thrown = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(Vector::new(3.0, 6.0));
//! world.insert(thrown, ColliderBuilder::ball(0.3))?;
//! let prediction = world.fork().run(120)?;
//!
//! # let folder = tempfile::tempdir()?;
//! # let out = folder.path();
//! Picture::of(&world, &prediction)?.save(out.join("throw.png"))?;
//! Viewer::prediction(&world, &prediction)?.save(out.join("throw.html"))?;
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Draw a world with predictions, probes and cones | [`Picture::of`], or a [`Scene`] for more |
//! | Draw a heatmap or curves, with labelled axes | [`Chart`] |
//! | Draw colliders with your own renderer | [`outlines`] |
//! | Play a prediction, a replay or many predictions in a browser | [`Viewer`] |
//! | Judge a level | [`LevelJudge`], [`Report`] |
//!
//! The features `2d` and `3d` are on by default. [`limits`] says what is thinned out or refused.

#![forbid(unsafe_code)]
#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]
#![cfg_attr(
    not(all(feature = "2d", feature = "3d")),
    allow(
        dead_code,
        unused,
        reason = "each dimension uses its own part of the geometry"
    )
)]

mod axes;
mod chart;
mod colour;
mod error;
mod geometry;
pub mod limits;
mod outline;
mod picture;
mod report;
mod scene;
mod viewer;
mod world;

pub use chart::Chart;
pub use colour::Colour;
pub use error::ViewError;
pub use outline::{Outline, outlines};
pub use picture::Picture;
pub use report::{Judgeable, LevelJudge, LevelReport, Report};
pub use scene::Scene;
pub use viewer::Viewer;
pub use world::Drawable;
