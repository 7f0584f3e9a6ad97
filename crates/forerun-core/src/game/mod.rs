//! What a game is made of: its traits, its world, and random numbers and maths that are
//! deterministic.

pub(crate) mod any_world;
pub(crate) mod baseline;
pub(crate) mod lineage;
pub mod math;
pub(crate) mod no_world;
pub(crate) mod rng;
pub(crate) mod sealed;
pub(crate) mod simulation;
pub(crate) mod step_log;
pub(crate) mod timed_event;
pub(crate) mod watch;
