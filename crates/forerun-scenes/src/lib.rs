//! Demo games as plain simulations, with no UI. They use only the public API of `forerun`.

#![forbid(unsafe_code)]

pub mod ball_shooting;
pub mod bike;
pub mod car;
pub mod platformer;
pub mod posing;
pub mod runner;
