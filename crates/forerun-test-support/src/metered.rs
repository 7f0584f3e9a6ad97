//! A simulation that counts the work done on it.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use forerun_core::Simulation;

/// What a [`Metered`] and all its copies have cost.
#[derive(Debug, Default)]
pub struct Meter {
    ticks: AtomicUsize,
    copies: AtomicUsize,
    most_copies: AtomicUsize,
}

impl Meter {
    /// The ticks simulated since the last call.
    pub fn take_ticks(&self) -> usize {
        self.ticks.swap(0, Relaxed)
    }

    /// How many copies exist, besides the original.
    pub fn copies(&self) -> usize {
        self.copies.load(Relaxed)
    }

    /// The most copies that existed at once, besides the original.
    pub fn most_copies(&self) -> usize {
        self.most_copies.load(Relaxed)
    }
}

/// Its state is the list of inputs that it has played.
#[derive(Debug)]
pub struct Metered {
    pub history: Vec<u32>,
    meter: Arc<Meter>,
    is_copy: bool,
}

pub fn metered() -> (Metered, Arc<Meter>) {
    let meter = Arc::<Meter>::default();
    let game = Metered {
        history: Vec::new(),
        meter: meter.clone(),
        is_copy: false,
    };
    (game, meter)
}

impl Simulation for Metered {
    type Input = u32;

    fn advance(&mut self, &input: &u32) {
        self.history.push(input);
        self.meter.ticks.fetch_add(1, Relaxed);
    }
}

impl Clone for Metered {
    fn clone(&self) -> Self {
        let copies = self.meter.copies.fetch_add(1, Relaxed) + 1;
        self.meter.most_copies.fetch_max(copies, Relaxed);
        Self {
            history: self.history.clone(),
            meter: self.meter.clone(),
            is_copy: true,
        }
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        self.meter.copies.fetch_sub(self.is_copy.into(), Relaxed);
    }
}
