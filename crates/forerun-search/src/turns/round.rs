//! Some trials that run together, and can pause after any tick.

use std::mem;
use std::ops::ControlFlow;

use forerun_core::job::Meter;

use crate::trials::parallel::Trials;
use crate::trials::workers::Watch;

/// `Paused` is a trial in mid-run.
pub(super) struct Round<Try, Paused, Outcome> {
    tries: Vec<Try>,
    trials: Trials<Paused, Outcome>,
    outcomes: Vec<Outcome>,
}

impl<Try: Sync, Paused: Send, Outcome: Send> Round<Try, Paused, Outcome> {
    pub(super) fn new(tries: Vec<Try>) -> Self {
        Self {
            tries,
            trials: Trials::default(),
            outcomes: Vec::new(),
        }
    }

    /// Those of the trials that have ended.
    pub(super) fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// Has `play` start or go on with each trial. Once all have ended, returns their outcomes.
    pub(super) fn resume(
        &mut self,
        meter: &Meter,
        play: impl Fn(&Try, Option<Paused>) -> ControlFlow<Outcome, Paused> + Sync,
    ) -> Option<Vec<Outcome>> {
        let play = |index: usize, paused| play(&self.tries[index], paused);
        let take = |outcome| self.outcomes.push(outcome);
        let has_all = self
            .trials
            .run_with(self.tries.len(), meter, Watch::default(), play, take);
        has_all.then(|| mem::take(&mut self.outcomes))
    }
}
