//! The search tools and their jobs, on games with no physics, through the public API.

mod batches;
mod design;
mod heatmap;
mod jobs;
mod panics;
mod search;
mod turns;
mod wrapping;

use forerun::search::SearchError;
use forerun_test_support as support;

/// The error for a count that must be from 1 to `max`.
fn invalid_count(setting: &'static str, value: usize, max: usize) -> SearchError {
    SearchError::InvalidCount {
        setting,
        value,
        min: 1,
        max,
    }
}
