//! What earlier releases recorded must still open, and still play out the same.
//!
//! `CONTRIBUTING.md` says when and how these files are recorded.

#![allow(clippy::duplicate_mod, reason = "one source serves both dimensions")]

mod data;
mod events;
mod level_1;
mod parts;
mod shots;

#[path = "."]
mod d2 {
    use forerun::d2::prelude as dimension;
    const DIMENSION: &str = "2d";
    mod corrected;
    mod saves;
}

#[path = "."]
mod d3 {
    use forerun::d3::prelude as dimension;
    const DIMENSION: &str = "3d";
    mod corrected;
    mod saves;
}

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

fn record(path: &Path, bytes: &[u8]) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    File::create_new(path).unwrap().write_all(bytes).unwrap();
}

fn path_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "compatibility", name]
        .iter()
        .collect()
}
