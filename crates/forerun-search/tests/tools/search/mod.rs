//! One-shot search and the planner, through the public API.

#![allow(
    clippy::single_range_in_vec_init,
    reason = "bounds are lists of ranges"
)]

mod chaotic;
mod jobs;
mod one_shot;
mod planner;
pub mod refusals;

use forerun::prelude::*;
use serde::{Deserialize, Serialize};

/// A mass on a line, pushed by the input.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Cart {
    position: f32,
    velocity: f32,
}

impl Simulation for Cart {
    type Input = f32;

    fn advance(&mut self, push: &f32) {
        self.velocity += 0.1 * push;
        self.position += 0.1 * self.velocity;
    }
}
