//! Jobs: budgets, threads, and the blocking call's result from any split of the work.

mod answers;
mod background;
mod budgets;
mod splits;

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use forerun::Fork;
use forerun::job::{Budget, Job};
use forerun::prelude::*;

/// A cart with drag, which counts the ticks that all its copies play.
#[derive(Clone, Debug, Default)]
struct Cart {
    place: f32,
    speed: f32,
    all_ticks: Arc<AtomicU32>,
}

impl Simulation for Cart {
    type Input = f32;

    fn advance(&mut self, push: &f32) {
        self.all_ticks.fetch_add(1, Relaxed);
        self.speed = 0.9 * self.speed + push;
        self.place += self.speed;
    }
}

/// Where the cart ends. The harder the push, the fewer ticks that takes.
fn roll(fork: Fork<Cart>, push: f32) -> impl Job<Output = f32> {
    let rolling = fork.hold(push).until(|cart| cart.place > 40.0);
    rolling
        .run_as_job(20)
        .map(|future| future.unwrap().end().place)
}

fn ticks(count: u32) -> Budget {
    Budget::ticks(count).unwrap()
}
