//! The demo games, through the public API.

mod ball_shooting;
mod bike;
mod car;
mod design;
mod grenade;
mod pegs;
mod platformer;
mod pool;
mod posing;
mod runner;

use forerun_test_support as support;
