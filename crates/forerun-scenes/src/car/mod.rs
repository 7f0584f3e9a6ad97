//! Driving through traffic: reach the finish in time without touching anything.
//!
//! [`Race`] is the game, [`road`] its geometry and [`Autopilot`] a planner that plays it.

mod autopilot;
mod race;
pub mod road;
mod traffic;
mod vehicle;

pub use autopilot::Autopilot;
pub use race::{Crash, Outcome, Race, TIME_LIMIT_TICKS};
pub use vehicle::{Car, Controls, WHEEL_RADIUS, WHEEL_WIDTH};
