//! The determinism checker, rollback and replays, through the public API.

mod audience;
mod check;
mod damage;
mod game;
mod host;
mod input_replay;
mod keyframes;
#[path = "../../../../../examples/online/link.rs"]
mod link;
mod memory;
mod nudges;
mod online;
mod replay;
mod restart;
mod rollback;
