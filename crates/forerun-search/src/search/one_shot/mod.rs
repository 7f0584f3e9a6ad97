//! The search for one action's parameters.

mod chaotic;
mod cma;
mod descents;
mod seams;
mod settings;

use std::borrow::BorrowMut;

use forerun_core::internal::complete;
use forerun_core::job::{Job, Meter, Progress, ready};
use forerun_core::{Fork, Simulation};

use super::explorer::{FIRST_STEP, GENERATION};
use crate::limits::{MAX_POPULATION, MAX_RUNS};
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_count, check_fraction};
use crate::trials::parallel::Trials;
use crate::trials::range::ActionRange;
use crate::trials::scored::{Scored, by_score};
use chaotic::Chaotic;
use cma::Cma;
use descents::Descents;
use seams::Seams;
use settings::Settings;

/// Finds the point in some ranges with the highest score.
///
/// By default it climbs, by CMA-ES with restarts. If a tiny change of the action can change the
/// score greatly, as after many bounces, ask for [`chaotic`](SearchBuilder::chaotic).
///
/// Only the order of scores matters, and NaN ranks last. Give a miss a score that rises as it
/// gets closer: a flat score leaves only luck.
///
/// ```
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
    Seams(Box<Seams>),
    Smooth(Box<Descents>),
    Chaotic(Box<Chaotic>),
}

impl Method {
    fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        if settings.bounds.untested().next().is_some() {
            Self::Seams(Box::new(Seams::new(settings, start, seed)))
        } else if settings.is_chaotic {
            Self::Chaotic(Box::new(Chaotic::new(settings, start, seed)))
        } else {
            Self::Smooth(Box::new(Descents::new(settings, start, seed)))
        }
    }

    fn record(&mut self, score: f32) {
        match self {
            Self::Smooth(descents) => descents.record(score),
            Self::Chaotic(chaotic) => chaotic.record(score),
            Self::Seams(seams) => {
                seams.record(score);
                if seams.waiting().is_empty() {
                    let known = seams.score_of_start();
                    *self = Self::new(seams.settings.clone(), seams.start.take(), seams.seed);
                    known.into_iter().for_each(|score| self.record(score));
                }
            }
        }
    }
}

impl Search {
    /// The settings for a search with one parameter in each of `ranges`.
    pub fn builder(ranges: impl IntoIterator<Item: Into<ActionRange>>) -> SearchBuilder {
        SearchBuilder::new(ranges.into_iter().map(Into::into).collect())
    }

    fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        Self {
            method: Method::new(settings, start, seed),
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
        let trial = |point: &[f32]| ready(score(start.fork(), point));
        complete(&mut Searching::new(&mut *self, budget, trial));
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
            Method::Seams(_) => Vec::from_iter(self.best.clone()),
            Method::Smooth(descents) => descents.solutions(),
            Method::Chaotic(chaotic) => chaotic.solutions(),
        }
    }

    /// How many trials have run.
    #[must_use]
    pub fn trials(&self) -> u64 {
        self.trials
    }

    /// A point that can be tried now: 0 is the next to be recorded.
    fn waiting(&self, index: usize) -> Option<&[f32]> {
        match &self.method {
            Method::Seams(seams) => seams.waiting().get(index).map(Vec::as_slice),
            Method::Smooth(descents) => descents.waiting().get(index).map(Vec::as_slice),
            Method::Chaotic(chaotic) => chaotic.waiting(index),
        }
    }

    /// Takes the score of the first waiting point.
    fn record(&mut self, score: f32) {
        if self
            .best
            .as_ref()
            .is_none_or(|best| by_score(score, best.score).is_lt())
        {
            let point = self.waiting(0).expect("a point is always waiting").to_vec();
            self.best = Some(Scored { point, score });
        }
        self.trials += 1;
        self.method.record(score);
    }
}

/// The settings of a [`Search`], from [`Search::builder`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct SearchBuilder {
    ranges: Vec<ActionRange>,
    seed: u64,
    start: Option<Vec<f32>>,
    step_size: Option<f32>,
    population: Option<usize>,
    separation: Option<f32>,
    is_chaotic: bool,
}

impl SearchBuilder {
    fn new(ranges: Vec<ActionRange>) -> Self {
        Self {
            ranges,
            seed: 0,
            start: None,
            step_size: None,
            population: None,
            separation: None,
            is_chaotic: false,
        }
    }

    /// Fixes the random draws. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// For a score that a tiny change of the action can change greatly, as in pinball, or that is
    /// mostly flat. The search samples the ranges evenly, and varies its best trials only while
    /// that scores better than sampling does. On a smooth score it is less precise than the
    /// default.
    pub fn chaotic(mut self) -> Self {
        self.is_chaotic = true;
        self
    }

    /// Tries `point` first and searches around it, so the result is never worse.
    pub fn start_from(mut self, point: &[f32]) -> Self {
        self.start = Some(point.to_vec());
        self
    }

    /// The standard deviation of the first steps of each climb, as a fraction of each range. The
    /// default is 0.25, or 0.05 with [`distinct`](Self::distinct), or 0.002 with
    /// [`chaotic`](Self::chaotic).
    pub fn step_size(mut self, fraction: f32) -> Self {
        self.step_size = Some(fraction);
        self
    }

    /// The trials in a generation, which run in parallel. More cope better with a score that has
    /// many small peaks. The default is `4 + 3 ln(parameters)`, or 8 with
    /// [`chaotic`](Self::chaotic).
    pub fn population(mut self, trials: usize) -> Self {
        self.population = Some(trials);
        self
    }

    /// Looks for several [`solutions`](Search::solutions). Two are distinct if they differ in
    /// some parameter by at least `separation`, as a fraction of its range.
    pub fn distinct(mut self, separation: f32) -> Self {
        self.separation = Some(separation);
        self
    }

    /// The search, with nothing tried yet.
    ///
    /// # Errors
    /// If there are no ranges or over [`MAX_RANGES`](crate::limits::MAX_RANGES), one is empty or
    /// not finite, the starting point is outside them, a fraction is not in (0, 1], or the
    /// population is under 4 or over [`MAX_POPULATION`].
    pub fn build(self) -> Result<Search, SearchError> {
        let bounds = Bounds::new(self.ranges)?;
        let (default_population, default_step_size) = if self.is_chaotic {
            (GENERATION, FIRST_STEP as f32)
        } else {
            // Narrow descents stay on the hill where they start, and wide ones find the highest.
            let step_size = self.separation.map_or(0.25, |_| 0.05);
            (Cma::default_population(bounds.len()), step_size)
        };
        let population = self.population.unwrap_or(default_population);
        check_count("the population", population, 4..=MAX_POPULATION)?;
        let step_size = self.step_size.unwrap_or(default_step_size);
        check_fraction("the step size", step_size)?;
        if let Some(separation) = self.separation {
            check_fraction("the separation", separation)?;
        }
        let start = self.start.map(|start| bounds.admit(&start)).transpose()?;
        let settings = Settings {
            bounds,
            step_size: step_size.into(),
            population,
            separation: self.separation.map(f64::from),
            is_chaotic: self.is_chaotic,
        };
        Ok(Search::new(settings, start, self.seed))
    }
}

/// Runs some more trials of a search that it owns or borrows.
struct Searching<Held, MakeTrial, Trial: Job> {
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
    fn new(search: Held, total: usize, trial: MakeTrial) -> Self {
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
