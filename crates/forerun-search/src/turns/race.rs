//! Picks the aim with the best mean score, by successive halving.
//!
//! In each heat every aim is missed in the same ways, so that luck favours none. The worse half
//! drops out, and the rest move towards the misses that scored well: away from a cliff's edge.

use forerun_core::Rng;

use super::actions::Action;
use super::skill::{Hand, Intent, mean};
use crate::trials::scored::by_score;

const MOST_ENTRANTS: usize = 64;
/// Of each entrant in the first heat.
const FEWEST_MISSES: usize = 4;

pub(super) struct Entrant {
    pub(super) intent: Intent,
    pub(super) mean_score: f32,
    attempts: usize,
}

impl Entrant {
    /// The `score` that got it here was chosen for being high, so the first heat replaces it.
    pub(super) fn new(intent: Intent, score: f32) -> Self {
        Self {
            intent,
            mean_score: score,
            attempts: 0,
        }
    }

    fn count(&mut self, scores: &[f32]) {
        let earlier = if self.attempts == 0 {
            0.0
        } else {
            f64::from(self.mean_score) * self.attempts as f64
        };
        self.attempts += scores.len();
        let total = earlier + f64::from(mean(scores)) * scores.len() as f64;
        self.mean_score = (total / self.attempts as f64) as f32;
    }
}

pub(super) struct Race {
    /// Best first.
    entrants: Vec<Entrant>,
    trials_left: usize,
    heats_left: usize,
    heats_run: usize,
    misses: Vec<Vec<f32>>,
}

impl Race {
    /// How many entrants `trials` can tell apart.
    pub(super) fn places(trials: usize) -> usize {
        let mut places = MOST_ENTRANTS;
        while places > 1 && places * FEWEST_MISSES * heats(places) > trials {
            places /= 2;
        }
        places
    }

    /// There must be from one to [`places`](Self::places) entrants, best first.
    pub(super) fn new(entrants: Vec<Entrant>, trials: usize) -> Self {
        Self {
            heats_left: if trials == 0 {
                0
            } else {
                heats(entrants.len())
            },
            entrants,
            heats_run: 0,
            trials_left: trials,
            misses: Vec::new(),
        }
    }

    pub(super) fn leader(&self) -> &Entrant {
        &self.entrants[0]
    }

    /// The actions of the next heat, if there is one.
    pub(super) fn next_heat<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        rng: &mut Rng,
    ) -> Option<Vec<Action<Choice>>> {
        let each = self.trials_left.checked_div(self.heats_left)? / self.entrants.len();
        // In opposite pairs, whose luck cancels.
        self.misses.clear();
        for _ in 0..each / 2 {
            let miss = hand.draw_miss(rng);
            self.misses.push(miss.iter().map(|part| -part).collect());
            self.misses.push(miss);
        }
        self.heats_left -= 1;
        self.trials_left -= self.misses.len() * self.entrants.len();
        let mut actions = Vec::new();
        for Entrant { intent, .. } in &self.entrants {
            let missed = self
                .misses
                .iter()
                .map(|miss| hand.missed(&intent.values, miss));
            actions.extend(missed.map(|values| hand.space.action(intent.choice, values)));
        }
        Some(actions)
    }

    /// Takes the scores of a heat's actions.
    pub(super) fn record<Choice: Clone>(&mut self, hand: &Hand<Choice>, scores: &[f32]) {
        self.heats_run += 1;
        for (entrant, scores) in self
            .entrants
            .iter_mut()
            .zip(scores.chunks(self.misses.len()))
        {
            entrant.count(scores);
            if let Some(mut step) = uphill(&self.misses, scores) {
                // Steps shrink, or the last one, which no heat checks, would overshoot to the edge.
                step.iter_mut()
                    .for_each(|part| *part /= self.heats_run as f32);
                entrant.intent.values = hand.missed(&entrant.intent.values, &step);
            }
        }
        self.entrants
            .sort_by(|left, right| by_score(left.mean_score, right.mean_score));
        self.entrants.truncate(self.entrants.len().div_ceil(2));
    }
}

/// The last heat only moves the winner.
fn heats(entrants: usize) -> usize {
    entrants.next_power_of_two().ilog2() as usize + 1
}

/// The way that the mean score rises, in deviations: about one on a clear slope, less in noise.
fn uphill(misses: &[Vec<f32>], scores: &[f32]) -> Option<Vec<f32>> {
    let middle = mean(scores);
    let spread: f32 = scores.iter().map(|score| (score - middle).abs()).sum();
    let along = |axis: usize| {
        let pull = |(miss, score): (&Vec<f32>, &f32)| miss[axis] * ((score - middle) / spread);
        misses.iter().zip(scores).map(pull).sum()
    };
    spread
        .is_normal()
        .then(|| (0..misses[0].len()).map(along).collect())
}
