//! One-shot search and the planner, through the public API.

#![allow(
    clippy::single_range_in_vec_init,
    reason = "bounds are lists of ranges"
)]

mod one_shot;
mod planner;
mod refusals;
mod two_bounces;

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

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build().unwrap().install(job)
}
