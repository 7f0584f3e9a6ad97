//! The search for one action's parameters.

use std::ops::Range;

use super::descents::Descents;
use super::exploring::Exploring;
use super::search_builder::Settings;
use super::searching::Searching;
use super::{SearchBuilder, SearchError, by_score, check_count};
use crate::job::{self, Job};
use crate::limits::MAX_RUNS;
use crate::{Fork, Scored, Simulation};

/// Finds the point in some ranges with the highest score.
///
/// By default it climbs, by CMA-ES with restarts. If a tiny change of the action can change the
/// score greatly, as after many bounces, ask for [`chaotic`](SearchBuilder::chaotic).
///
/// Only the order of scores matters, and NaN ranks last. Give a miss a score that rises as it
/// gets closer: a flat score leaves only luck.
///
/// ```
/// # use forerun_core as forerun;
/// # use forerun::{prelude::*, search::Search};
/// # #[derive(Clone)]
/// # struct Lift { height: f32 }
/// # impl Simulation for Lift {
/// #     type Input = f32;
/// #     fn advance(&mut self, speed: &f32) { self.height += speed; }
/// # }
/// let lift = Lift { height: 0.0 };
/// let mut search = Search::builder([0.0..5.0]).seed(7).build()?;
/// let best = search.run(&lift, 300, |fork, speed| {
///     let prediction = fork.hold(speed[0]).run(10);
///     prediction.map_or(f32::NAN, |prediction| -(prediction.end().height - 12.0).abs())
/// })?;
/// assert!((best.point[0] - 1.2).abs() < 0.001);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    method: Method,
    best: Option<Scored<Vec<f32>>>,
    trials: u64,
}

#[derive(Clone, Debug)]
enum Method {
    Smooth(Box<Descents>),
    Chaotic(Box<Exploring>),
}

impl Search {
    /// The settings for a search with one parameter in each of `ranges`.
    pub fn builder(ranges: impl IntoIterator<Item = Range<f32>>) -> SearchBuilder {
        SearchBuilder::new(ranges.into_iter().collect())
    }

    pub(super) fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        let method = if settings.is_chaotic {
            Method::Chaotic(Box::new(Exploring::new(settings, start, seed)))
        } else {
            Method::Smooth(Box::new(Descents::new(settings, start, seed)))
        };
        Self {
            method,
            best: None,
            trials: 0,
        }
    }

    /// Scores `budget` more trials, each on its own fork of `start`, and returns the best so far.
    ///
    /// Call it again, with the same state and score, to continue. How the budget is split between
    /// calls does not change the result. To spend a little on each frame, see
    /// [`run_as_job`](Self::run_as_job).
    ///
    /// # Errors
    /// If `budget` is zero.
    pub fn run<S: Simulation>(
        &mut self,
        start: &S,
        budget: usize,
        score: impl Fn(Fork<S>, &[f32]) -> f32 + Sync,
    ) -> Result<Scored<Vec<f32>>, SearchError> {
        let trial = |point: &[f32]| job::ready(score(start.fork(), point));
        job::complete(&mut Searching::new(&mut *self, budget, trial));
        let best = self.best.clone().filter(|_| budget > 0);
        best.ok_or(SearchError::ZeroBudget)
    }

    /// [`run`](Self::run) as a [`Job`], with a copy of `start`. `trial` makes the job that scores
    /// one point. The answer is the search itself: read its [`best`](Self::best), or run it
    /// further.
    ///
    /// # Errors
    /// If `trials` is zero or over [`MAX_RUNS`].
    pub fn run_as_job<S, Trial, MakeTrial>(
        self,
        start: &S,
        trials: usize,
        trial: MakeTrial,
    ) -> Result<impl Job<Output = Self> + use<S, Trial, MakeTrial>, SearchError>
    where
        S: Simulation,
        Trial: Job<Output = f32> + Send,
        MakeTrial: Fn(Fork<S>, &[f32]) -> Trial + Sync,
    {
        if trials == 0 {
            return Err(SearchError::ZeroBudget);
        }
        check_count("the trials", trials, 1..=MAX_RUNS as usize)?;
        let start = start.clone();
        let trial = move |point: &[f32]| trial(start.fork(), point);
        Ok(Searching::new(self, trials, trial))
    }

    /// The best trial so far, if any has run.
    #[must_use]
    pub fn best(&self) -> Option<&Scored<Vec<f32>>> {
        self.best.as_ref()
    }

    /// The best trial of each local maximum found so far, best first. There is only one without
    /// [`distinct`](SearchBuilder::distinct). A low maximum is listed too, so check the scores.
    #[must_use]
    pub fn solutions(&self) -> Vec<Scored<Vec<f32>>> {
        match &self.method {
            Method::Smooth(descents) => descents.solutions(),
            Method::Chaotic(exploring) => exploring.solutions(),
        }
    }

    /// How many trials have run.
    #[must_use]
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// A point that can be tried now: 0 is the next to be recorded.
    pub(super) fn waiting(&self, index: usize) -> Option<&[f32]> {
        match &self.method {
            Method::Smooth(descents) => descents.waiting().get(index).map(Vec::as_slice),
            Method::Chaotic(exploring) => exploring.waiting(index),
        }
    }

    /// Takes the score of the first waiting point.
    pub(super) fn record(&mut self, score: f32) {
        if (self.best.as_ref()).is_none_or(|best| by_score(score, best.score).is_lt()) {
            let point = self.waiting(0).expect("a point is always waiting").to_vec();
            self.best = Some(Scored { point, score });
        }
        self.trials += 1;
        match &mut self.method {
            Method::Smooth(descents) => descents.record(score),
            Method::Chaotic(exploring) => exploring.record(score),
        }
    }
}
