//! The search for one action's parameters: CMA-ES, restarted whenever it stops gaining.

use std::ops::Range;

use rayon::prelude::*;

use super::cma::{Cma, Draw};
use super::search_builder::Settings;
use super::{SearchBuilder, SearchError, by_score};
use crate::limits::MAX_POPULATION;
use crate::{Fork, Rng, Scored, Simulation};

/// A descent starts from the best of this many generations' worth of uniform trials.
const SCATTERED_GENERATIONS: usize = 4;
/// With distinct solutions wanted, a descent ends at this deviation, to leave budget for others.
const DISTINCT_PRECISION: f64 = 1e-4;

type Solution = Scored<Vec<f32>>;

/// Finds the point in some ranges with the highest score, by CMA-ES with restarts.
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
///     let future = fork.hold(speed[0]).run(10);
///     future.map_or(f32::NAN, |future| -(future.end().height - 12.0).abs())
/// })?;
/// assert!((best.point[0] - 1.2).abs() < 0.001);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Search {
    settings: Settings,
    rng: Rng,
    population: usize,
    /// `None` while a starting point is being chosen.
    descent: Option<Descent>,
    /// The present generation, and the scores of as much of it as has been tried.
    generation: Vec<Vec<f32>>,
    scores: Vec<f32>,
    /// The best trial since the last restart.
    leader: Option<Solution>,
    /// What the finished descents found: distinct, and best first.
    found: Vec<Solution>,
    best: Option<Solution>,
    trials: u64,
}

#[derive(Clone, Debug)]
struct Descent {
    cma: Cma,
    draws: Vec<Draw>,
    /// The best middle score of any generation. One lucky trial says little about progress.
    best_median: f32,
    generations_without_gain: usize,
}

impl Search {
    /// The settings for a search with one parameter in each of `ranges`.
    pub fn builder(ranges: impl IntoIterator<Item = Range<f32>>) -> SearchBuilder {
        SearchBuilder::new(ranges.into_iter().collect())
    }

    pub(super) fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        let mut search = Self {
            population: settings.population,
            settings,
            rng: Rng::new(seed),
            descent: None,
            generation: Vec::new(),
            scores: Vec::new(),
            leader: None,
            found: Vec::new(),
            best: None,
            trials: 0,
        };
        match start {
            Some(start) => search.generation.push(start),
            None => search.scatter(),
        }
        search
    }

    /// Scores `budget` more trials, each on its own fork of `start`, and returns the best so far.
    ///
    /// Call it again, with the same state and score, to go on. How the budget is split between
    /// calls does not change the result, so a game can spend a little on each frame.
    ///
    /// # Errors
    /// If `budget` is zero.
    pub fn run<S: Simulation>(
        &mut self,
        start: &S,
        budget: usize,
        score: impl Fn(Fork<S>, &[f32]) -> f32 + Sync,
    ) -> Result<Scored<Vec<f32>>, SearchError> {
        let mut left = budget;
        while left > 0 {
            let waiting = &self.generation[self.scores.len()..];
            let scores: Vec<f32> = waiting[..left.min(waiting.len())]
                .par_iter()
                .with_max_len(1)
                .map(|parameters| score(start.fork(), parameters))
                .collect();
            left -= scores.len();
            scores.into_iter().for_each(|score| self.record(score));
        }
        let best = self.best.clone().filter(|_| budget > 0);
        best.ok_or(SearchError::ZeroBudget)
    }

    /// The best trial so far, if any has run.
    #[must_use]
    pub fn best(&self) -> Option<&Scored<Vec<f32>>> {
        self.best.as_ref()
    }

    /// The best trial of each hill climbed so far, best first: only one without
    /// [`distinct`](SearchBuilder::distinct). A low hill is listed too, so check the scores.
    #[must_use]
    pub fn solutions(&self) -> Vec<Scored<Vec<f32>>> {
        let mut solutions = self.found.clone();
        if let Some(leader) = self.leader.as_ref().filter(|leader| !self.is_known(leader)) {
            solutions.retain(|known| !self.is_near(known, &leader.point));
            let rank =
                solutions.partition_point(|known| by_score(known.score, leader.score).is_le());
            solutions.insert(rank, leader.clone());
        }
        solutions
    }

    /// How many trials have run.
    #[must_use]
    pub fn trials(&self) -> u64 {
        self.trials
    }

    fn is_near(&self, solution: &Solution, parameters: &[f32]) -> bool {
        let distance = (self.settings.bounds).distance(&solution.point, parameters);
        (self.settings.separation).is_none_or(|separation| distance < separation)
    }

    /// Whether a finished descent found one nearby that is at least as good.
    fn is_known(&self, solution: &Solution) -> bool {
        self.found.iter().any(|known| {
            self.is_near(known, &solution.point) && by_score(known.score, solution.score).is_le()
        })
    }

    fn record(&mut self, score: f32) {
        let parameters = &self.generation[self.scores.len()];
        for holder in [&mut self.leader, &mut self.best] {
            if (holder.as_ref()).is_none_or(|held| by_score(score, held.score).is_lt()) {
                let point = parameters.clone();
                *holder = Some(Scored { point, score });
            }
        }
        self.trials += 1;
        self.scores.push(score);
        if self.scores.len() == self.generation.len() {
            self.next_generation();
        }
    }

    fn next_generation(&mut self) {
        let scores = std::mem::take(&mut self.scores);
        let mut order: Vec<usize> = (0..scores.len()).collect();
        order.sort_by(|&left, &right| by_score(scores[left], scores[right]));
        let mut descent = match self.descent.take() {
            None => self.start_descent(order[0]),
            Some(mut descent) => {
                let is_alive = descent.learn(&order, scores[order[order.len() / 2]]);
                if !is_alive || self.is_spent(&descent) {
                    return self.restart();
                }
                descent
            }
        };
        descent.draws = (0..self.population)
            .map(|_| descent.cma.draw(&mut self.rng))
            .collect();
        let parameters = |draw| {
            (descent.cma.point(draw).enumerate())
                .map(|(index, fraction)| self.settings.bounds.value(index, fraction))
                .collect()
        };
        self.generation = descent.draws.iter().map(parameters).collect();
        self.descent = Some(descent);
    }

    fn start_descent(&self, best_trial: usize) -> Descent {
        let mean = (self.settings.bounds).fractions(&self.generation[best_trial]);
        Descent {
            cma: Cma::new(mean, self.settings.step_size, self.population),
            draws: Vec::new(),
            best_median: f32::NAN,
            generations_without_gain: 0,
        }
    }

    /// Whether the budget is better spent on a new descent.
    fn is_spent(&self, descent: &Descent) -> bool {
        let patience = 10 + 30 * self.settings.bounds.len() / self.population;
        descent.generations_without_gain > patience
            || self.settings.separation.is_some()
                && (descent.cma.deviation() < DISTINCT_PRECISION
                    || (self.leader.as_ref()).is_some_and(|leader| self.is_known(leader)))
    }

    fn restart(&mut self) {
        self.found = self.solutions();
        self.leader = None;
        if self.settings.separation.is_none() {
            // A larger population sees past the bumps that trapped the last one.
            self.population = (2 * self.population).min(MAX_POPULATION);
        }
        self.scatter();
    }

    fn scatter(&mut self) {
        let bounds = &self.settings.bounds;
        let mut uniform = |index| bounds.value(index, self.rng.unit().into());
        self.generation = (0..SCATTERED_GENERATIONS * self.population)
            .map(|_| (0..bounds.len()).map(&mut uniform).collect())
            .collect();
    }
}

impl Descent {
    /// Learns from the draws' ranking. Returns false once it can go no further.
    fn learn(&mut self, order: &[usize], median: f32) -> bool {
        self.generations_without_gain += 1;
        if by_score(median, self.best_median).is_lt() {
            (self.best_median, self.generations_without_gain) = (median, 0);
        }
        let ranked: Vec<&Draw> = order.iter().map(|&index| &self.draws[index]).collect();
        self.cma.learn(&ranked)
    }
}
