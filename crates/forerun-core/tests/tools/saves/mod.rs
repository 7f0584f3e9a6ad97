//! Saves of games that have no world.

mod against;
mod builds;
mod round_trips;
mod updates;

use forerun_core::LoadError;

#[track_caller]
fn mismatch<T>(result: Result<T, LoadError>) -> String {
    match result.err() {
        Some(LoadError::Mismatch(reason)) => reason,
        other => panic!("{other:?}"),
    }
}
