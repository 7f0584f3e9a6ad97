//! The determinism checker, rollback and replays, through the public API.

mod audience;
mod check;
mod damage;
mod game;
mod host;
mod input_replay;
mod keyframes;
mod memory;
mod nudges;
mod replay;
mod restart;
mod rollback;
