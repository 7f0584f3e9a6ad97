//! The one parallel loop: numbered trials that can pause, whose outcomes come out in order.

use std::collections::VecDeque;
use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Mutex;

use forerun_core::internal::lock;
use forerun_core::job::{Job, Meter};

use super::workers::{Watch, Workers};

/// The state of a loop over trials `0..count` between budgets. `Paused` is a trial in mid-run.
///
/// Each `run` method gives `take` the outcomes in order, and returns whether it has had them all.
/// Starting a trial costs a tick. A trial that panics starts again in the next call, so it must
/// depend on its index alone. `take` runs under a lock: it must not wait or call the game's code.
pub(crate) struct Trials<Paused, Outcome = <Paused as Job>::Output> {
    /// How many outcomes have been taken.
    done: usize,
    /// The trials from `done` on, up to the last that has started.
    open: VecDeque<TrialState<Paused, Outcome>>,
}

enum TrialState<Paused, Outcome> {
    /// Not started, or in a worker's hands.
    Empty,
    Paused(Box<Paused>),
    /// Waiting for earlier trials.
    Done(Outcome),
}

impl<Paused, Outcome> Default for Trials<Paused, Outcome> {
    fn default() -> Self {
        Self {
            done: 0,
            open: VecDeque::new(),
        }
    }
}

impl<Paused, Outcome> Trials<Paused, Outcome> {
    /// How many outcomes have been taken.
    pub(crate) fn done(&self) -> usize {
        self.done
    }
}

impl<J: Job<Output: Send> + Send> Trials<J> {
    /// Runs the job that `start` makes of each index.
    pub(crate) fn run(
        &mut self,
        count: usize,
        meter: &Meter,
        start: impl Fn(usize) -> J + Sync,
        take: impl FnMut(J::Output) + Send,
    ) -> bool {
        let play = |index, paused: Option<J>| play(paused.unwrap_or_else(|| start(index)), meter);
        self.run_with(count, meter, Watch::default(), play, take)
    }
}

/// Resumes a trial, and gives its outcome if that ends it.
pub(crate) fn play<J: Job>(mut trial: J, meter: &Meter) -> ControlFlow<J::Output, J> {
    trial.resume(meter);
    if trial.progress().is_done() {
        Break(trial.finish())
    } else {
        Continue(trial)
    }
}

impl<Paused: Send, Outcome: Send> Trials<Paused, Outcome> {
    /// `play` starts the trial of an index or goes on with a paused one, and ends it or pauses it.
    pub(crate) fn run_with(
        &mut self,
        count: usize,
        meter: &Meter,
        watch: Watch<'_>,
        play: impl Fn(usize, Option<Paused>) -> ControlFlow<Outcome, Paused> + Sync,
        take: impl FnMut(Outcome) + Send,
    ) -> bool {
        let done = self.done;
        let may_start = |ahead: usize| {
            !watch.is_cancelled()
                && watch.may_start.is_none_or(|may| may(ahead))
                && meter.take_tick()
        };
        let queue = Mutex::new(Queue {
            trials: self,
            next: done,
            count,
            take,
        });
        // Each worker takes one trial at a time, as they differ greatly in cost.
        let work = |count_one: &dyn Fn()| {
            let mut next = lock(&queue).hand_out(may_start);
            while let Some((index, paused)) = next {
                match play(index, paused) {
                    Continue(paused) => return lock(&queue).pause(index, paused),
                    Break(outcome) => {
                        count_one();
                        let mut queue = lock(&queue);
                        queue.hand_in(index, outcome);
                        next = queue.hand_out(may_start);
                    }
                }
            }
        };
        let left = count.saturating_sub(done);
        let run = || Workers::run(meter.threads().min(left), watch, done, &work);
        if meter.is_unlimited() && left > 1 {
            // A blocking call's closure may need a thread of the pool: its index, or its stack size.
            rayon::scope(|_| run());
        } else {
            run();
        }
        self.done >= count
    }
}

/// The trials during one call, as the workers share them.
struct Queue<'a, Paused, Outcome, Take> {
    trials: &'a mut Trials<Paused, Outcome>,
    /// Earlier trials are done or have been handed out.
    next: usize,
    count: usize,
    take: Take,
}

impl<Paused, Outcome, Take: FnMut(Outcome)> Queue<'_, Paused, Outcome, Take> {
    fn hand_out(&mut self, may_start: impl Fn(usize) -> bool) -> Option<(usize, Option<Paused>)> {
        let Trials { done, open } = &mut *self.trials;
        self.next = self.next.max(*done);
        while let Some(TrialState::Done(_)) = open.get(self.next - *done) {
            self.next += 1;
        }
        let (index, place) = (self.next, self.next - *done);
        let is_paused = matches!(open.get(place), Some(TrialState::Paused(_)));
        if index >= self.count || !(is_paused || may_start(place)) {
            return None;
        }
        self.next += 1;
        if place == open.len() {
            open.push_back(TrialState::Empty);
        }
        match mem::replace(&mut open[place], TrialState::Empty) {
            TrialState::Paused(paused) => Some((index, Some(*paused))),
            _ => Some((index, None)),
        }
    }

    fn pause(&mut self, index: usize, paused: Paused) {
        self.trials.open[index - self.trials.done] = TrialState::Paused(Box::new(paused));
    }

    fn hand_in(&mut self, index: usize, outcome: Outcome) {
        let Trials { done, open } = &mut *self.trials;
        open[index - *done] = TrialState::Done(outcome);
        let is_done = |slot: &mut TrialState<Paused, Outcome>| matches!(slot, TrialState::Done(_));
        while let Some(TrialState::Done(outcome)) = open.pop_front_if(is_done) {
            *done += 1;
            (self.take)(outcome);
        }
    }
}
