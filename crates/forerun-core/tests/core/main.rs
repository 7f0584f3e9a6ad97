//! Prediction, saves and replays of games with no physics, through the public API.

#[cfg(unix)]
mod files;
mod input_replays;
mod inputs;
mod lookahead;
mod panics;
mod replay_updates;
mod saves;

use forerun_test_support as support;
