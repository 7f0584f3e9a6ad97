//! The tools that need no physics, through the public API.

mod batches;
mod design;
#[cfg(unix)]
mod files;
mod heatmap;
mod input_replays;
mod inputs;
mod jobs;
mod lookahead;
mod panics;
mod saves;
mod search;
mod turns;

use forerun_test_support as support;
