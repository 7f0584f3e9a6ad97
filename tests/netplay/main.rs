//! The determinism checker, rollback and replays, through the public API.

#[path = "../support/mod.rs"]
mod support;

mod check;
mod damage;
mod game;
mod memory;
mod replay;
mod rollback;
