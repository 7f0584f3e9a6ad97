//! Test helpers. `d2` and `d3` each hold a dimension's prelude and the same helpers.

#![allow(
    dead_code,
    unused_imports,
    clippy::duplicate_mod,
    reason = "one source serves both dimensions and every test binary"
)]

pub mod d2;
pub mod d3;
pub mod threads;
