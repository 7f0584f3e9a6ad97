//! Runs the trials behind [`Odds`], and sums them up in order.

use std::borrow::Borrow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use forerun_core::job::{Job, Meter, Progress};
use forerun_core::{Fork, Physical, PredictError, Prediction, Rng};

use super::chance::Chance;
use super::odds::Odds;
use super::spread::{Paths, Spreads};
use crate::limits::MAX_SCATTERS;
use crate::trials::error::SearchError;
use crate::trials::parallel::{Trials, play};
use crate::trials::workers::Watch;

/// The most runs whose paths are in memory at once.
const RUNS_HELD: usize = 64;

type Outcome<W> = Result<(bool, Paths<W>), PredictError>;

/// `Start` is the state or a reference to it.
pub(super) struct Counting<S: Physical, Start, Predict, Trial, Succeeds> {
    start: Start,
    runs: usize,
    seed: u64,
    predict: Predict,
    succeeds: Succeeds,
    trials: Trials<Trial, Outcome<S::World>>,
    /// The scatters of the runs that wait for earlier ones.
    held_scatters: AtomicUsize,
    /// Whether some run was refused, which makes later ones useless.
    has_failed: AtomicBool,
    sum: Result<(Chance, Spreads<S::World>), SearchError>,
}

impl<S, Start, Predict, Trial, Succeeds> Counting<S, Start, Predict, Trial, Succeeds>
where
    S: Physical,
    Start: Borrow<S>,
    Predict: Fn(Fork<S>, &mut Rng) -> Trial + Sync,
    Trial: Job<Output = Result<Prediction<S>, PredictError>> + Send,
    Succeeds: Fn(&Prediction<S>) -> bool + Sync,
{
    pub(super) fn new(
        start: Start,
        runs: u32,
        seed: u64,
        predict: Predict,
        succeeds: Succeeds,
    ) -> Self {
        Self {
            sum: Ok((Chance::UNCOUNTED, Spreads::new(start.borrow().world()))),
            start,
            runs: runs as usize,
            seed,
            predict,
            succeeds,
            trials: Trials::default(),
            held_scatters: AtomicUsize::new(0),
            has_failed: AtomicBool::new(false),
        }
    }

    /// Works until it is done, `meter` runs out or `watch` cancels it.
    pub(super) fn count(&mut self, meter: &Meter, watch: Watch<'_>) {
        let mut done = None;
        while done.replace(self.trials.done()) != Some(self.trials.done())
            && self.count_until_full(meter, watch)
        {}
    }

    /// Returns whether it stopped because too many runs were waiting for an earlier one.
    fn count_until_full(&mut self, meter: &Meter, watch: Watch<'_>) -> bool {
        let (start, held, has_failed) =
            (self.start.borrow(), &self.held_scatters, &self.has_failed);
        let start_tick = self
            .sum
            .as_ref()
            .map_or(0, |(_, spreads)| spreads.start_tick());
        let is_refused = AtomicBool::new(self.sum.is_err());
        // A worker that is refused leaves, so the rest leave too, or the last would go on alone.
        let is_full = AtomicBool::new(false);
        let may_start = |ahead: usize| {
            let has_room = ahead < RUNS_HELD && held.load(Relaxed) <= MAX_SCATTERS;
            // The earliest run needs no room, as those that are held wait for it.
            if ahead > 0 && (!has_room || has_failed.load(Relaxed)) {
                is_full.store(true, Relaxed);
            }
            !is_refused.load(Relaxed) && !is_full.load(Relaxed)
        };
        let play = |run: usize, paused: Option<Trial>| {
            let begin =
                || (self.predict)(start.fork(), &mut Rng::for_sample(self.seed, run as u64));
            play(paused.unwrap_or_else(begin), meter).map_break(|prediction| {
                let prediction = prediction.inspect_err(|_| has_failed.store(true, Relaxed))?;
                let (succeeded, paths) = ((self.succeeds)(&prediction), Paths::of(&prediction));
                held.fetch_add(paths.scatters(start_tick), Relaxed);
                Ok((succeeded, paths))
            })
        };
        let take = |outcome: Outcome<S::World>| {
            let Ok((chance, spreads)) = &mut self.sum else {
                return;
            };
            let added = outcome
                .map_err(SearchError::from)
                .and_then(|(succeeded, paths)| {
                    chance.add(succeeded);
                    let scatters = paths.scatters(start_tick);
                    spreads.add(paths)?;
                    held.fetch_sub(scatters, Relaxed);
                    Ok(())
                });
            if let Err(error) = added {
                self.sum = Err(error);
                is_refused.store(true, Relaxed);
            }
        };
        let watch = Watch {
            may_start: Some(&may_start),
            ..watch
        };
        self.trials.run_with(self.runs, meter, watch, play, take);
        is_full.into_inner()
    }
}

impl<S, Start, Predict, Trial, Succeeds> Job for Counting<S, Start, Predict, Trial, Succeeds>
where
    S: Physical,
    Start: Borrow<S>,
    Predict: Fn(Fork<S>, &mut Rng) -> Trial + Sync,
    Trial: Job<Output = Result<Prediction<S>, PredictError>> + Send,
    Succeeds: Fn(&Prediction<S>) -> bool + Sync,
{
    type Output = Result<Odds<S::World>, SearchError>;

    fn resume(&mut self, meter: &Meter) {
        self.count(meter, Watch::default());
    }

    fn progress(&self) -> Progress {
        let done = if self.sum.is_ok() {
            self.trials.done()
        } else {
            self.runs
        };
        Progress::new(done as u64, self.runs as u64)
    }

    fn answer(&self) -> Option<Self::Output> {
        let odds = |(chance, spreads): &(Chance, Spreads<S::World>)| Odds {
            chance: *chance,
            spreads: spreads.so_far(self.start.borrow().world()),
        };
        (self.trials.done() > 0).then(|| self.sum.as_ref().map(odds).map_err(|error| *error))
    }
}
