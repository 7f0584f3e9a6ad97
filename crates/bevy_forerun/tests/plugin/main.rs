//! The plugin on a real Bevy `App`, with no window.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

mod bake;
mod d2;
mod d3;
mod jobs;
mod support;
