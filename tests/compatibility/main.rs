//! What earlier releases recorded must still open, and still play out the same.
//!
//! `docs/saves.md` says when and how these files are recorded.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

mod events;
mod level_1;
mod parts;
mod shots;

#[path = "."]
mod d2 {
    use forerun::d2::prelude as dimension;
    const DIMENSION: &str = "2d";
    mod format_1;
}

#[path = "."]
mod d3 {
    use forerun::d3::prelude as dimension;
    const DIMENSION: &str = "3d";
    mod format_1;
}

use std::path::PathBuf;

fn path_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "compatibility", name]
        .iter()
        .collect()
}
