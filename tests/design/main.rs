//! The design tools, on cases with known answers and on the demo games.

#[path = "../support/threads.rs"]
mod threads;

mod levels;
mod odds;
mod report;
mod spread;
mod strategies;
mod timing;

#[path = "../../examples/level_report"]
mod level_report {
    pub mod command;
    pub mod options;
    mod page;
    mod pictures;
    mod report;
}

use std::path::{Path, PathBuf};

fn level_path(name: &str) -> PathBuf {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/forerun-scenes/levels");
    levels.join(name).with_extension("toml")
}
