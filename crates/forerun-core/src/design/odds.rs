//! One action, run many times under the caller's perturbations.

use derive_where::derive_where;

use super::counting::Counting;
use super::error::check_runs;
use super::{Chance, DesignError, Spread};
use crate::job::{Budget, Job, Series, ready};
use crate::{
    AnyWorld, Batch, Cancelled, Fork, Physical, PredictError, Prediction, Rng, Simulation,
};

type Counted<W> = Result<Odds<W>, DesignError>;

/// The chance of an outcome, and where the bodies go.
#[derive_where(Clone, Debug, PartialEq)]
pub struct Odds<W: AnyWorld> {
    pub(super) chance: Chance,
    pub(super) spreads: Vec<Spread<W>>,
}

impl<W: AnyWorld> Odds<W> {
    /// How often the outcome happened.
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
    /// Calls `succeeds` `runs` times, each with a new fork and its own random number generator, and
    /// counts the successes.
    ///
    /// Use the generator to vary what you like: the aim, the inputs, or the fork's own seed.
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
    ///     fork.hold(speed).run(10).is_ok_and(|prediction| prediction.end().height > 9.0)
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
    ) -> Result<impl Job<Output = Chance> + use<S, Trial, Start>, DesignError>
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
    ) -> Result<Odds<S::World>, DesignError> {
        check_runs(runs)?;
        let trial = |fork, rng: &mut Rng| ready(predict(fork, rng));
        let mut counting =
            Counting::<S, _, _, _, _>::new(self.start(), runs, seed, trial, succeeds);
        counting.count(&Budget::UNLIMITED.start(), self.watch());
        if !counting.progress().is_done() {
            return Err(Cancelled.into());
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
    ) -> Result<impl Job<Output = Counted<S::World>> + use<S, Trial, Start, Succeeds>, DesignError>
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
