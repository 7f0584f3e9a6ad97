//! Many predictions of one state, in parallel.

use std::fmt;
use std::ops::ControlFlow::Break;
use std::sync::atomic::AtomicBool;

use forerun_core::job::{Budget, Job};
use forerun_core::{Fork, Simulation};

use super::error::SearchError;
use super::parallel::Trials;
use super::range::ActionRange;
use super::series::Series;
use super::workers::Watch;
use crate::heatmap::cells::Cells;
use crate::heatmap::grid::Grid;

/// Tries many actions from one state, each on its own fork.
///
/// Results come in the order of the actions and do not depend on the number of threads. The work
/// runs in the caller's rayon pool: wrap the call in `ThreadPool::install` to choose one. A thread
/// holds one fork at a time.
///
/// Each blocking method has an `_as_job` version that returns a [`Job`]. The job has its own copy
/// of the state and its own progress, and is cancelled by dropping it.
///
/// ```
/// # use forerun::{Batch, prelude::*};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
/// let lift = Lift { height: 5 };
/// let heights = Batch::new(&lift).evaluate(&[1, 2, 3], |fork, &speed| {
///     fork.hold(speed).run(10).map(|prediction| prediction.end().height)
/// })?;
/// assert_eq!(heights, [Ok(15), Ok(25), Ok(35)]);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[must_use = "a batch does nothing until it is evaluated"]
pub struct Batch<'a, S> {
    start: &'a S,
    on_progress: Option<Box<dyn Fn(usize) + Send + Sync + 'a>>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a, S: Simulation> Batch<'a, S> {
    /// A batch whose forks all start from `start`.
    pub fn new(start: &'a S) -> Self {
        Self {
            start,
            on_progress: None,
            cancel: None,
        }
    }

    /// Calls `report` after each action with how many are done: 1, 2, 3 and so on, one call at a
    /// time, on the worker threads. It may use rayon itself.
    pub fn on_progress(mut self, report: impl Fn(usize) + Send + Sync + 'a) -> Self {
        self.on_progress = Some(Box::new(report));
        self
    }

    /// Starts no more actions once `flag` is true.
    pub fn cancel_on(mut self, flag: &'a AtomicBool) -> Self {
        self.cancel = Some(flag);
        self
    }

    /// Gives `outcome` a new fork for each action, and collects what it returns.
    ///
    /// # Errors
    /// If the batch is cancelled before its last action starts.
    pub fn evaluate<Action: Sync, Outcome: Send>(
        &self,
        actions: &[Action],
        outcome: impl Fn(Fork<S>, &Action) -> Outcome + Sync,
    ) -> Result<Vec<Outcome>, SearchError> {
        self.collect(actions.len(), |fork, index| outcome(fork, &actions[index]))
    }

    /// [`evaluate`](Self::evaluate) as a [`Job`]. Its answer so far is the outcomes of the first
    /// actions.
    pub fn evaluate_as_job<Action, Trial, Start>(
        &self,
        actions: Vec<Action>,
        trial: Start,
    ) -> impl Job<Output = Vec<Trial::Output>> + use<S, Action, Trial, Start>
    where
        Action: Sync,
        Trial: Job<Output: Clone + Send> + Send,
        Start: Fn(Fork<S>, &Action) -> Trial + Sync,
    {
        let (state, count) = (self.start.clone(), actions.len());
        let start = move |index| trial(state.fork(), &actions[index]);
        Series::new(count, start, Vec::with_capacity(count), Vec::push)
    }

    /// Scores the centre of every cell of a grid of `[columns, rows]` over two ranges of action.
    ///
    /// # Errors
    /// If a range is empty or not finite, the grid has no cells or over
    /// [`MAX_CELLS`](crate::limits::MAX_CELLS), or the batch is cancelled.
    pub fn grid(
        &self,
        x_range: impl Into<ActionRange>,
        y_range: impl Into<ActionRange>,
        size: [usize; 2],
        score: impl Fn(Fork<S>, [f32; 2]) -> f32 + Sync,
    ) -> Result<Grid, SearchError> {
        let cells = Cells::new([x_range.into(), y_range.into()], size)?;
        let scores = self.collect(cells.count(), |fork, index| {
            score(fork, cells.centre(index))
        })?;
        Ok(Grid::new(cells, scores))
    }

    /// [`grid`](Self::grid) as a [`Job`]. In its answer so far, the cells that are not scored yet
    /// are NaN.
    ///
    /// # Errors
    /// If a range or the size is one that `grid` refuses.
    pub fn grid_as_job<X: Into<ActionRange>, Y: Into<ActionRange>, Trial, Start>(
        &self,
        x_range: X,
        y_range: Y,
        size: [usize; 2],
        trial: Start,
    ) -> Result<impl Job<Output = Grid> + use<S, X, Y, Trial, Start>, SearchError>
    where
        Trial: Job<Output = f32> + Send,
        Start: Fn(Fork<S>, [f32; 2]) -> Trial + Sync,
    {
        let cells = Cells::new([x_range.into(), y_range.into()], size)?;
        let (state, places, count) = (self.start.clone(), cells.clone(), cells.count());
        let start = move |index| trial(state.fork(), places.centre(index));
        let scores = Series::new(count, start, Vec::with_capacity(count), Vec::push);
        Ok(scores.map(move |mut scores| {
            scores.resize(count, f32::NAN);
            Grid::new(cells.clone(), scores)
        }))
    }

    pub(crate) fn start(&self) -> &S {
        self.start
    }

    pub(crate) fn watch(&self) -> Watch<'_> {
        Watch {
            is_cancelled: self.cancel,
            may_start: None,
            report: self.on_progress.as_deref().map(|report| report as _),
        }
    }

    /// Gives `take` the outcomes of `count` forks in order.
    pub(crate) fn for_each<Outcome: Send>(
        &self,
        count: usize,
        outcome: impl Fn(Fork<S>, usize) -> Outcome + Sync,
        take: impl FnMut(Outcome) + Send,
    ) -> Result<(), SearchError> {
        let play = |index, _: Option<()>| Break(outcome(self.start.fork(), index));
        let meter = Budget::UNLIMITED.start();
        let is_done = Trials::default().run_with(count, &meter, self.watch(), play, take);
        is_done.then_some(()).ok_or(SearchError::Cancelled)
    }

    fn collect<Outcome: Send>(
        &self,
        count: usize,
        outcome: impl Fn(Fork<S>, usize) -> Outcome + Sync,
    ) -> Result<Vec<Outcome>, SearchError> {
        let mut outcomes = Vec::with_capacity(count);
        self.for_each(count, outcome, |outcome| outcomes.push(outcome))?;
        Ok(outcomes)
    }
}

impl<S> fmt::Debug for Batch<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Batch")
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}
