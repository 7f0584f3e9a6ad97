//! A known number of trials, summed up in order.

use std::ops::ControlFlow::Break;
use std::ops::Range;

use forerun_core::internal::complete;
use forerun_core::job::{Job, Meter, Progress};

use super::parallel::Trials;
use super::workers::Watch;

/// Adds to a `Sum` the outcomes of the trials that `start` makes of `0..count`.
pub(crate) struct Series<Start, Trial: Job, Sum> {
    count: usize,
    start: Start,
    trials: Trials<Trial>,
    sum: Sum,
    add: fn(&mut Sum, Trial::Output),
}

impl<Start: Fn(usize) -> Trial, Trial: Job, Sum> Series<Start, Trial, Sum> {
    pub(crate) fn new(
        count: usize,
        start: Start,
        sum: Sum,
        add: fn(&mut Sum, Trial::Output),
    ) -> Self {
        Self {
            count,
            start,
            trials: Trials::default(),
            sum,
            add,
        }
    }
}

impl<Start, Trial, Sum> Job for Series<Start, Trial, Sum>
where
    Start: Fn(usize) -> Trial + Sync,
    Trial: Job<Output: Send> + Send,
    Sum: Clone + Send,
{
    type Output = Sum;

    fn resume(&mut self, meter: &Meter) {
        let take = |outcome| (self.add)(&mut self.sum, outcome);
        self.trials.run(self.count, meter, &self.start, take);
    }

    fn progress(&self) -> Progress {
        Progress::new(self.trials.done() as u64, self.count as u64)
    }

    fn answer(&self) -> Option<Sum> {
        (self.trials.done() > 0 || self.count == 0).then(|| self.sum.clone())
    }

    fn finish(mut self) -> Sum {
        complete(&mut self);
        self.sum
    }
}

/// Works out a cheap value for each cell of a grid, a few cells to a tick.
#[derive(Default)]
pub(crate) struct Scan(Trials<(), Vec<f32>>);

impl Scan {
    /// Enough searches of a heatmap to outweigh the loop's lock, and still under 0.1 ms.
    const CELLS_A_TICK: usize = 64;

    /// Gives `take` the values of the cells `0..count` in order, and returns whether it has had all.
    pub(crate) fn run(
        &mut self,
        count: usize,
        meter: &Meter,
        value: impl Fn(usize) -> f32 + Sync,
        take: impl FnMut(Vec<f32>) + Send,
    ) -> bool {
        let cells = |piece: usize| -> Range<usize> {
            piece * Self::CELLS_A_TICK..count.min((piece + 1) * Self::CELLS_A_TICK)
        };
        let play = |piece, _| Break(cells(piece).map(&value).collect());
        let pieces = count.div_ceil(Self::CELLS_A_TICK);
        self.0.run_with(pieces, meter, Watch::default(), play, take)
    }
}
