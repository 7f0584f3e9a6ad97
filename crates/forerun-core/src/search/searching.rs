//! A search as a job.

use std::borrow::BorrowMut;

use super::Search;
use crate::job::{Job, Meter, Progress, Trials};

/// Runs some more trials of a search that it owns or borrows.
pub(super) struct Searching<Held, MakeTrial, Trial: Job> {
    search: Held,
    trial: MakeTrial,
    total: usize,
    recorded: usize,
    /// The points that `trials` is trying: a generation, or what the total allows of one.
    points: Vec<Vec<f32>>,
    trials: Trials<Trial>,
    /// Scores that the search has not had yet. They wait here, so a trial's panic loses none.
    scores: Vec<f32>,
}

impl<Held, MakeTrial, Trial> Searching<Held, MakeTrial, Trial>
where
    MakeTrial: Fn(&[f32]) -> Trial,
    Trial: Job,
{
    pub(super) fn new(search: Held, total: usize, trial: MakeTrial) -> Self {
        Self {
            search,
            trial,
            total,
            recorded: 0,
            points: Vec::new(),
            trials: Trials::default(),
            scores: Vec::new(),
        }
    }
}

impl<Held, MakeTrial, Trial> Job for Searching<Held, MakeTrial, Trial>
where
    Held: BorrowMut<Search>,
    MakeTrial: Fn(&[f32]) -> Trial + Sync,
    Trial: Job<Output = f32> + Send,
{
    type Output = Search;

    fn resume(&mut self, meter: &Meter) {
        let search = self.search.borrow_mut();
        while self.recorded < self.total {
            if self.points.is_empty() {
                let waiting = (0..self.total - self.recorded).map_while(|at| search.waiting(at));
                self.points = waiting.map(<[f32]>::to_vec).collect();
                self.trials = Trials::default();
            }
            let start = |index: usize| (self.trial)(&self.points[index]);
            let take = |score| self.scores.push(score);
            let has_all = self.trials.run(self.points.len(), meter, start, take);
            self.recorded += self.scores.len();
            self.scores.drain(..).for_each(|score| search.record(score));
            if !has_all {
                return;
            }
            self.points.clear();
        }
    }

    fn progress(&self) -> Progress {
        Progress::new(self.recorded as u64, self.total as u64)
    }

    fn answer(&self) -> Option<Search> {
        let search = self.search.borrow();
        search.best().map(|_| search.clone())
    }
}
