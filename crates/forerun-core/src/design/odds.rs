//! One action, run many times under the caller's perturbations.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use derive_where::derive_where;

use super::error::check_runs;
use super::spread::{Paths, Spreads};
use super::{Chance, DesignError, Spread};
use crate::limits::MAX_SCATTERS;
use crate::{AnyWorld, Batch, Fork, Physical, PredictError, Prediction, Rng, Simulation};

/// The most runs whose paths are in memory at once.
const RUNS_HELD: usize = 64;

/// The chance of an outcome, and where the bodies go.
#[derive_where(Clone, Debug, PartialEq)]
pub struct Odds<W: AnyWorld> {
    chance: Chance,
    spreads: Vec<Spread<W>>,
}

impl<W: AnyWorld> Odds<W> {
    /// How often the outcome came about.
    #[must_use]
    pub fn chance(&self) -> Chance {
        self.chance
    }

    /// A body's spread. `None` if it has a trajectory in no run.
    #[must_use]
    pub fn spread(&self, body: W::Body) -> Option<&Spread<W>> {
        self.spreads.iter().find(|spread| spread.body() == body)
    }

    /// Every spread, in order of handle.
    #[must_use]
    pub fn spreads(&self) -> &[Spread<W>] {
        &self.spreads
    }
}

impl<S: Simulation> Batch<'_, S> {
    /// Gives `succeeds` a new fork and a generator of its own `runs` times, and counts.
    ///
    /// Perturb what you like with the generator: the aim, the inputs, or the fork's own seed.
    ///
    /// ```
    /// # use forerun_core as forerun;
    /// # use forerun::{Batch, prelude::*};
    /// # #[derive(Clone)]
    /// # struct Lift { height: f32 }
    /// # impl Simulation for Lift {
    /// #     type Input = f32;
    /// #     fn advance(&mut self, speed: &f32) { self.height += speed; }
    /// # }
    /// let lift = Lift { height: 0.0 };
    /// let chance = Batch::new(&lift).chance(1000, 7, |fork, rng| {
    ///     let speed = 1.0 + 0.1 * rng.normal();
    ///     fork.hold(speed).run(10).is_ok_and(|future| future.end().height > 9.0)
    /// })?;
    /// assert!(chance.interval().contains(&0.841));
    /// # Ok::<(), forerun::design::DesignError>(())
    /// ```
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS), or the batch is cancelled.
    pub fn chance(
        &self,
        runs: u32,
        seed: u64,
        succeeds: impl Fn(Fork<S>, &mut Rng) -> bool + Sync,
    ) -> Result<Chance, DesignError> {
        check_runs(runs)?;
        let outcomes = self.evaluate_indices(0..runs as usize, |fork, run| {
            succeeds(fork, &mut Rng::for_sample(seed, run as u64))
        })?;
        Ok(Chance::count(outcomes))
    }
}

impl<S: Physical> Batch<'_, S> {
    /// As [`chance`](Self::chance), but `predict` makes a prediction and `succeeds` judges it, so
    /// the result also has the spread of each body that the predictions track.
    ///
    /// A body stays where its run ends, and one that a run has no trajectory for stays where it
    /// is now. Ticks that a stride skips are interpolated.
    ///
    /// # Errors
    /// As for `chance`, with the first error from `predict`, or past
    /// [`MAX_SCATTERS`](crate::limits::MAX_SCATTERS).
    pub fn odds(
        &self,
        runs: u32,
        seed: u64,
        predict: impl Fn(Fork<S>, &mut Rng) -> Result<Prediction<S>, PredictError> + Sync,
        succeeds: impl Fn(&Prediction<S>) -> bool + Sync,
    ) -> Result<Odds<S::World>, DesignError> {
        check_runs(runs)?;
        let runs = runs as usize;
        let mut outcomes = Vec::with_capacity(runs);
        let start_tick = self.start().world().tick();
        let mut spreads = Spreads::new(self.start().world());
        while outcomes.len() < runs {
            let held = outcomes.len()..runs.min(outcomes.len() + RUNS_HELD);
            // Runs are summed in order, so the sums and the error do not depend on where a group
            // ends. It ends early when it is large, or holds a reason to refuse.
            let (scatters, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
            let may_go_on = || scatters.load(Relaxed) <= MAX_SCATTERS && !has_failed.load(Relaxed);
            let results = self.evaluate_while(held, may_go_on, |fork, run| {
                predict(fork, &mut Rng::for_sample(seed, run as u64))
                    .map(|future| (succeeds(&future), Paths::of(&future)))
                    .inspect(|(_, paths)| {
                        _ = scatters.fetch_add(paths.scatters(start_tick), Relaxed)
                    })
                    .inspect_err(|_| has_failed.store(true, Relaxed))
            })?;
            for result in results {
                let (succeeded, paths) = result?;
                outcomes.push(succeeded);
                spreads.add(paths)?;
            }
        }
        Ok(Odds {
            chance: Chance::count(outcomes),
            spreads: spreads.finish(),
        })
    }
}
