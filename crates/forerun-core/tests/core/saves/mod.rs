//! Saves of games that have no world.

mod against;
mod builds;
mod round_trips;
mod updates;

use forerun_core::{LoadError, SaveOptions};
use serde::de::DeserializeOwned;

fn load_lenient<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, LoadError> {
    SaveOptions::new().lenient().load(bytes)
}

#[track_caller]
fn mismatch<T>(result: Result<T, LoadError>) -> String {
    match result.err() {
        Some(LoadError::Mismatch(reason)) => reason,
        other => panic!("{other:?}"),
    }
}
