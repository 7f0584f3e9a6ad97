//! Deterministic predictive physics: what a prediction shows is what then happens, bit for bit.
//!
//! Build a world with rapier's builders, from the prelude in `d2` or `d3`. [`fork`] it, edit the
//! fork and [`run`] it ahead. To have your own rules, forces and hooks in every prediction, put the
//! world in a struct that implements [`Simulation`] and [`Physical`]:
//!
//! ```
//! # #[cfg(feature = "2d")] {
//! use forerun::d2::prelude::*;
//!
//! #[derive(Clone)] // add serde's derives for saves and replays
//! struct Game {
//!     world: World,
//!     grenade: Option<RigidBodyHandle>,
//! }
//!
//! impl Simulation for Game {
//!     /// The velocity of a throw, on the tick when the player throws.
//!     type Input = Option<Vector>;
//!
//!     fn advance(&mut self, &throw: &Option<Vector>) {
//!         if let Some(velocity) = throw {
//!             let body = RigidBodyBuilder::dynamic().translation(Vector::Y).linvel(velocity);
//!             let inserted = self.world.insert(body, ColliderBuilder::ball(0.1));
//!             self.grenade = inserted.ok().map(|(body, _)| body);
//!         }
//!         self.world.step();
//!     }
//! }
//!
//! impl Physical for Game {
//!     type World = World;
//!
//!     fn world(&self) -> &World {
//!         &self.world
//!     }
//! }
//!
//! let mut game = Game { world: World::new(), grenade: None };
//! game.world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(50.0, 0.1))?;
//!
//! // What if I threw now? The grenade exists only in the prediction, which has its handle.
//! let throw = Some(Vector::new(4.0, 6.0));
//! let prediction = game.fork().follow([throw]).then_hold(None).run(120)?;
//! let grenade = prediction.end().grenade.expect("it was thrown");
//! let arc: Vec<Vector> = prediction.trajectory(grenade).expect("it flies").path().collect();
//! assert!(prediction.first_hit(grenade).is_some());
//!
//! // The same inputs make it come true.
//! for (tick, point) in arc.into_iter().enumerate() {
//!     game.advance(if tick == 0 { &throw } else { &None });
//!     assert_eq!(game.world[grenade].translation(), point);
//! }
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Draw the arc of one thrown body, in a level of any size | `World::probe` |
//! | Predict the whole game | [`Fork`], [`Prediction`], [`Trajectory`] |
//! | Show where the player's input leads, on every frame | [`Preview`], [`Lookahead`] |
//! | Draw smoothly between ticks | [`Interpolator`] |
//! | Edit a list of inputs and scrub through it | [`Timeline`] |
//! | Try each of a list of actions | [`Batch`] |
//! | Draw how good every action is | [`Heatmap`] |
//! | Pick the best shot | [`search::Search`] |
//! | Solve a level of several turns, or play as a computer opponent | [`turns`] |
//! | Steer from tick to tick | [`search::Planner`] |
//! | Judge a level | [`design`] |
//! | Spread any of these over frames, or over a thread | [`job`] |
//! | Go back in time | [`Simulation::snapshot`], [`save`], [`load`], [`Replay`] |
//! | Play online | [`Rollback`], `PoseHistory`, and `online` with the feature `ggrs` |
//! | Stay deterministic | [`Rng`], [`math`], [`checksum`], [`check_determinism`] |
//!
//! The page of `World` says what changes from plain rapier. [`AnyWorld`] says what `W::Body` and
//! the like stand for in signatures, and [`limits`] which sizes are too large.
//!
//! The features `2d`, `3d` and `portable-math` are on by default. The last gives `sin`, `exp`, `powf`
//! and similar functions the same bits on every platform, in rapier and in the rest of your program.
//! `ggrs` adds online play, `png` adds PNG export of heatmaps, `web` gives budgets a clock in a browser, and `debug-render`
//! turns on rapier's feature of that name.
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
pub use forerun_search::*;
// A crate that is never named is not linked.
#[cfg(feature = "portable-math")]
use forerun_portable_math as _;

/// Size limits. Past one, forerun returns an error that names it.
///
/// A later release may raise one, but will not lower it.
pub mod limits {
    pub use forerun_core::limits::*;
    pub use forerun_search::limits::*;
}
