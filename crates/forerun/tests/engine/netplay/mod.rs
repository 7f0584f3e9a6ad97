//! The determinism checker, rollback and replays, through the public API.

mod check;
mod damage;
mod game;
mod keyframes;
mod memory;
mod replay;
mod rollback;
