//! A list of actions, tried a little at a time.

use crate::job::{Job, Meter, Progress, Trials};

/// Collects the outcomes of the trials that `start` makes of `0..count`.
pub(super) struct List<Start, Trial: Job> {
    start: Start,
    count: usize,
    trials: Trials<Trial>,
    outcomes: Vec<Trial::Output>,
}

impl<Start: Fn(usize) -> Trial, Trial: Job> List<Start, Trial> {
    pub(super) fn new(count: usize, start: Start) -> Self {
        Self {
            start,
            count,
            trials: Trials::default(),
            outcomes: Vec::new(),
        }
    }
}

impl<Start, Trial> Job for List<Start, Trial>
where
    Start: Fn(usize) -> Trial + Sync,
    Trial: Job<Output: Clone + Send> + Send,
{
    type Output = Vec<Trial::Output>;

    fn resume(&mut self, meter: &Meter) {
        let take = |outcome| self.outcomes.push(outcome);
        self.trials.run(self.count, meter, &self.start, take);
    }

    fn progress(&self) -> Progress {
        Progress::new(self.trials.done() as u64, self.count as u64)
    }

    fn answer(&self) -> Option<Self::Output> {
        Some(self.outcomes.clone())
    }

    fn finish(mut self) -> Self::Output {
        crate::job::complete(&mut self);
        self.outcomes
    }
}
