//! One action, run many times under the caller's perturbations.

use forerun_core::job::{Budget, Job, ready};
use forerun_core::{Fork, Physical, PredictError, Prediction, Rng, Simulation};

use super::chance::Chance;
use super::counting::Counting;
use super::odds::Odds;
use crate::trials::batch::Batch;
use crate::trials::error::{SearchError, check_runs};
use crate::trials::series::Series;

type Counted<W> = Result<Odds<W>, SearchError>;

impl<S: Simulation> Batch<'_, S> {
    /// Calls `succeeds` `runs` times, each with a new fork and its own random number generator, and
    /// counts the successes.
    ///
    /// Use the generator to vary what you like: the aim, the inputs, or the fork's own seed.
    ///
    /// ```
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
    ///     fork.hold(speed).run(10).is_ok_and(|prediction| prediction.end().height > 9.0)
    /// })?;
    /// assert!(chance.interval().contains(&0.841));
    /// # Ok::<(), forerun::search::SearchError>(())
    /// ```
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS), or the batch is cancelled.
    pub fn chance(
        &self,
        runs: u32,
        seed: u64,
        succeeds: impl Fn(Fork<S>, &mut Rng) -> bool + Sync,
    ) -> Result<Chance, SearchError> {
        check_runs(runs)?;
        let mut chance = Chance::UNCOUNTED;
        let outcome = |fork, run: usize| succeeds(fork, &mut Rng::for_sample(seed, run as u64));
        self.for_each(runs as usize, outcome, |succeeded| chance.add(succeeded))?;
        Ok(chance)
    }

    /// [`chance`](Self::chance) as a [`Job`]. Its answer so far counts the first runs.
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS).
    pub fn chance_as_job<Trial, Start>(
        &self,
        runs: u32,
        seed: u64,
        trial: Start,
    ) -> Result<impl Job<Output = Chance> + use<S, Trial, Start>, SearchError>
    where
        Trial: Job<Output = bool> + Send,
        Start: Fn(Fork<S>, &mut Rng) -> Trial + Sync,
    {
        check_runs(runs)?;
        let state = self.start().clone();
        let start = move |run: usize| trial(state.fork(), &mut Rng::for_sample(seed, run as u64));
        Ok(Series::new(
            runs as usize,
            start,
            Chance::UNCOUNTED,
            Chance::add,
        ))
    }
}

impl<S: Physical> Batch<'_, S> {
    /// As [`chance`](Self::chance), but `predict` makes a prediction and `succeeds` judges it, so
    /// the result also has the spread of each body that the predictions track.
    ///
    /// After a run ends, its bodies count as staying where they are. A body with no trajectory in a
    /// run counts as staying where it is now. Ticks that a stride skips are interpolated.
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
    ) -> Result<Odds<S::World>, SearchError> {
        check_runs(runs)?;
        let trial = |fork, rng: &mut Rng| ready(predict(fork, rng));
        let mut counting =
            Counting::<S, _, _, _, _>::new(self.start(), runs, seed, trial, succeeds);
        counting.count(&Budget::UNLIMITED.start(), self.watch());
        if !counting.progress().is_done() {
            return Err(SearchError::Cancelled);
        }
        counting.finish()
    }

    /// [`odds`](Self::odds) as a [`Job`]. Its answer so far is the odds of the first runs, or the
    /// error that ended it.
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS).
    pub fn odds_as_job<Trial, Start, Succeeds>(
        &self,
        runs: u32,
        seed: u64,
        trial: Start,
        succeeds: Succeeds,
    ) -> Result<impl Job<Output = Counted<S::World>> + use<S, Trial, Start, Succeeds>, SearchError>
    where
        Trial: Job<Output = Result<Prediction<S>, PredictError>> + Send,
        Start: Fn(Fork<S>, &mut Rng) -> Trial + Sync,
        Succeeds: Fn(&Prediction<S>) -> bool + Sync,
    {
        check_runs(runs)?;
        Ok(Counting::<S, _, _, _, _>::new(
            self.start().clone(),
            runs,
            seed,
            trial,
            succeeds,
        ))
    }
}
