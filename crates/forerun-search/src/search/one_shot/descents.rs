//! The search for a smooth score: CMA-ES, restarted whenever it stops gaining.

use forerun_core::Rng;

use super::cma::{Cma, Draw};
use super::settings::Settings;
use crate::limits::MAX_POPULATION;
use crate::trials::scored::{Scored, by_score};

/// A descent starts from the best of this many generations' worth of uniform trials.
const SCATTERED_GENERATIONS: usize = 4;
/// With distinct solutions wanted, a descent ends at this deviation, to leave budget for others.
const DISTINCT_PRECISION: f64 = 1e-4;

type Solution = Scored<Vec<f32>>;

#[derive(Clone, Debug)]
pub(super) struct Descents {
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
}

#[derive(Clone, Debug)]
struct Descent {
    cma: Cma,
    draws: Vec<Draw>,
    /// The best middle score of any generation. One lucky trial says little about progress.
    best_median: f32,
    generations_without_gain: usize,
}

impl Descents {
    pub(super) fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        let mut descents = Self {
            population: settings.population,
            settings,
            rng: Rng::new(seed),
            descent: None,
            generation: Vec::new(),
            scores: Vec::new(),
            leader: None,
            found: Vec::new(),
        };
        match start {
            Some(start) => descents.generation.push(start),
            None => descents.scatter(),
        }
        descents
    }

    /// The points of the present generation that have no score yet. There is always one.
    pub(super) fn waiting(&self) -> &[Vec<f32>] {
        &self.generation[self.scores.len()..]
    }

    /// Takes the score of the first waiting point.
    pub(super) fn record(&mut self, score: f32) {
        if self
            .leader
            .as_ref()
            .is_none_or(|leader| by_score(score, leader.score).is_lt())
        {
            let point = self.waiting()[0].clone();
            self.leader = Some(Scored { point, score });
        }
        self.scores.push(score);
        if self.scores.len() == self.generation.len() {
            self.next_generation();
        }
    }

    /// The best trial of each hill, best first.
    pub(super) fn solutions(&self) -> Vec<Solution> {
        let mut solutions = self.found.clone();
        if let Some(leader) = self.leader.as_ref().filter(|leader| !self.is_known(leader)) {
            solutions.retain(|known| !self.is_near(known, &leader.point));
            let rank =
                solutions.partition_point(|known| by_score(known.score, leader.score).is_le());
            solutions.insert(rank, leader.clone());
        }
        solutions
    }

    fn is_near(&self, solution: &Solution, parameters: &[f32]) -> bool {
        let distance = self.settings.bounds.distance(&solution.point, parameters);
        self.settings
            .separation
            .is_none_or(|separation| distance < separation)
    }

    /// Whether a finished descent found one nearby that is at least as good.
    fn is_known(&self, solution: &Solution) -> bool {
        self.found.iter().any(|known| {
            self.is_near(known, &solution.point) && by_score(known.score, solution.score).is_le()
        })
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
            descent
                .cma
                .point(draw)
                .enumerate()
                .map(|(index, fraction)| self.settings.bounds.folded_value(index, fraction))
                .collect()
        };
        self.generation = descent.draws.iter().map(parameters).collect();
        self.descent = Some(descent);
    }

    fn start_descent(&self, best_trial: usize) -> Descent {
        let mean = self.settings.bounds.fractions(&self.generation[best_trial]);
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
                    || self
                        .leader
                        .as_ref()
                        .is_some_and(|leader| self.is_known(leader)))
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
