//! The runner and its two games.

mod rules;
mod timeline;
mod turn_based;

use forerun::prelude::*;
use forerun_scenes::runner::{Keys, Runner};

/// The plain path: a new runner, after `track`.
fn played(track: &[Keys]) -> Runner {
    let mut runner = Runner::new();
    track.iter().for_each(|keys| runner.advance(keys));
    runner
}
