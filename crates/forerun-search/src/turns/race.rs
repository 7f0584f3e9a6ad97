//! Picks the idea with the best mean value, by successive halving.
//!
//! In each heat every aim is missed in the same ways, so that luck favours none. The worse half
//! drops out, and the rest move towards the misses that scored well: away from a cliff's edge.
//!
//! Where a whole trial costs more than a glance, glances sift the ideas first. The best are then
//! played whole, once and with no error, to qualify for the final.

use std::ops::Range;

use super::effort::{Depth, Ledger};
use super::hand::Hand;
use super::outcome::Outcome;
use super::skill::mean;
use super::space::Intent;
use super::trial::{Question, Try};
use crate::trials::scored::by_score;

const MOST_ENTRANTS: usize = 64;
/// Of each entrant in the first heat of a race that is not staged.
const FEWEST_MISSES: usize = 4;
const SIFTING_HEATS: usize = 2;
/// How many go on from the sifting, unless they turn out worse than the rest seem.
const USUAL_QUALIFIERS: usize = 8;
/// The parts of the race's effort that are spent by the end of the sifting and of the qualifying.
const SIFTING_PART: f64 = 0.3;
const QUALIFYING_PART: f64 = 0.65;

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f64,
    count: u32,
}

impl Mean {
    fn of(value: f32) -> Self {
        let total = value.into();
        Self { total, count: 1 }
    }

    fn add(&mut self, value: f32) {
        self.total += f64::from(value);
        self.count += 1;
    }

    fn get(self) -> f32 {
        (self.total / f64::from(self.count.max(1))) as f32
    }
}

pub(super) struct Entrant {
    pub(super) intent: Intent,
    scores: Mean,
    /// What whole trials have added to their glances. Kept apart, it lets every glance count.
    surprises: Mean,
}

impl Entrant {
    pub(super) fn mean_score(&self) -> f32 {
        self.scores.get()
    }

    fn mean_value(&self) -> f32 {
        self.scores.get() + self.surprises.get()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Sifting,
    Qualifying,
    Final(Depth),
    Over,
}

pub(super) struct Race {
    /// Best first.
    entrants: Vec<Entrant>,
    stage: Stage,
    /// The entrants of the present heat, and the numbers of their misses.
    running: Range<usize>,
    misses: Range<usize>,
    heats_left: usize,
    heats_run: usize,
    /// The shares of the whole effort at which the race begins and ends.
    shares: Range<f64>,
    seed: u64,
}

impl Race {
    /// There must be an idea. `is_staged` if a whole trial can show more than a glance.
    pub(super) fn new<Choice: Clone>(
        ideas: Vec<(Intent, f32)>,
        hand: &Hand<Choice>,
        is_staged: bool,
        ledger: &Ledger,
        last_share: f64,
        seed: u64,
    ) -> Self {
        let enter = |(intent, score)| Entrant {
            intent,
            scores: Mean::of(score),
            surprises: Mean::default(),
        };
        let mut race = Self {
            entrants: ideas.into_iter().take(MOST_ENTRANTS).map(enter).collect(),
            stage: Stage::Over,
            running: 0..0,
            misses: 0..0,
            heats_left: 0,
            heats_run: 0,
            shares: ledger.spent().share_of(ledger.limit)..last_share,
            seed,
        };
        match (is_staged, hand.is_exact()) {
            (true, true) => race.stage = Stage::Qualifying,
            (true, false) => race.begin(Stage::Sifting, 2, |_| SIFTING_HEATS, ledger),
            (false, false) => race.begin(Stage::Final(Depth::Glance), FEWEST_MISSES, heats, ledger),
            (false, true) => {}
        }
        race
    }

    pub(super) fn leader(&self) -> &Entrant {
        &self.entrants[0]
    }

    /// Starts a stage with as many entrants as can have `misses` each in its first heat.
    fn begin(
        &mut self,
        stage: Stage,
        misses: usize,
        heats: impl Fn(usize) -> usize,
        ledger: &Ledger,
    ) {
        self.stage = stage;
        let trials = self.affordable(ledger);
        let fits = |&places: &usize| places * misses * heats(places) <= trials;
        let places = (1..=self.entrants.len()).rev().find(fits).unwrap_or(1);
        (self.running, self.heats_left) = (0..places, heats(places));
    }

    fn affordable(&self, ledger: &Ledger) -> usize {
        let (depth, part) = match self.stage {
            Stage::Sifting => (Depth::Glance, SIFTING_PART),
            // With no error there was no sifting, and there will be no final.
            Stage::Qualifying if self.heats_run == 0 => (Depth::Whole, 1.0),
            Stage::Qualifying => (Depth::Whole, QUALIFYING_PART),
            Stage::Final(depth) => (depth, 1.0),
            Stage::Over => return 0,
        };
        let Range { start, end } = self.shares;
        ledger.affordable(depth, start + part * (end - start))
    }

    /// The trials of the next heat, or none when the race is over.
    pub(super) fn next_heat<Choice: Clone>(
        &mut self,
        hand: &Hand<Choice>,
        ledger: &Ledger,
    ) -> Vec<Try<Choice>> {
        let trials = self.affordable(ledger);
        match self.stage {
            Stage::Over => return Vec::new(),
            Stage::Qualifying => {
                // The first two show what a whole trial costs.
                let done = self.running.end;
                let count = if done == 0 { 2 } else { trials.min(2 * done) };
                self.misses.start = self.misses.end;
                self.running = done..self.qualifiers(hand).min(done + count);
                if !self.running.is_empty() {
                    let exact = |one: &Entrant| (hand.exactly(&one.intent), Question::Whole(0));
                    let running = &self.entrants[self.running.clone()];
                    return running.iter().map(exact).collect();
                }
                self.entrants.truncate(done);
                self.stage = Stage::Over;
                if !hand.is_exact() && done > 1 {
                    let halvings = |places| heats(places) - 1;
                    self.begin(Stage::Final(Depth::Whole), 1, halvings, ledger);
                }
            }
            _ if self.heats_left > 0 && trials >= self.running.len() => {
                let each = (trials / self.heats_left / self.running.len()).max(1);
                self.heats_left -= 1;
                // More than one come in whole pairs.
                let group = each.min(2);
                let first = self.misses.end.next_multiple_of(group);
                self.misses = first..first + each / group * group;
                return self.tries(hand);
            }
            Stage::Sifting => {
                self.hold_back_the_rest();
                (self.stage, self.running) = (Stage::Qualifying, 0..0);
            }
            Stage::Final(_) => self.stage = Stage::Over,
        }
        self.next_heat(hand, ledger)
    }

    /// An idea that was never sifted has its score with no error. That must not lift it past those
    /// that were ahead of it.
    fn hold_back_the_rest(&mut self) {
        let usual = USUAL_QUALIFIERS.min(self.entrants.len());
        let (usual, rest) = self.entrants.split_at_mut(usual);
        let scores = usual.iter().map(Entrant::mean_score);
        let ceiling = scores.fold(f32::INFINITY, f32::min);
        for entrant in rest.iter_mut().filter(|one| one.mean_score() > ceiling) {
            entrant.scores = Mean::of(ceiling);
        }
    }

    /// How many entrants are worth a whole trial. When the next turn punishes all the tempting ideas,
    /// that reaches down to the safe ones.
    fn qualifiers<Choice: Clone>(&self, hand: &Hand<Choice>) -> usize {
        let (done, best) = (self.running.end, self.leader().mean_value());
        let may_win = |one: &Entrant| hand.is_exact() || by_score(one.mean_score(), best).is_lt();
        let hopeful = self.entrants[done..].iter().rposition(may_win);
        let hopeful = hopeful.map_or(done, |last| done + last + 1);
        hopeful.max(USUAL_QUALIFIERS).min(self.entrants.len())
    }

    fn tries<Choice: Clone>(&self, hand: &Hand<Choice>) -> Vec<Try<Choice>> {
        let mut tries = Vec::new();
        for Entrant { intent, .. } in &self.entrants[self.running.clone()] {
            for index in self.misses.clone() {
                let miss = hand.nth_miss(intent.choice, self.seed, index);
                let is_whole = self.stage == Stage::Final(Depth::Whole);
                let question = if is_whole {
                    Question::Whole(index)
                } else {
                    Question::Glance
                };
                tries.push((hand.missed(intent, &miss), question));
            }
        }
        tries
    }

    /// Takes the outcomes of a heat's trials.
    pub(super) fn record<Choice: Clone>(&mut self, hand: &Hand<Choice>, outcomes: &[Outcome]) {
        let is_qualifying = self.stage == Stage::Qualifying;
        self.heats_run += usize::from(!is_qualifying);
        let each = outcomes.chunks(outcomes.len() / self.running.len());
        for (entrant, outcomes) in self.entrants[self.running.clone()].iter_mut().zip(each) {
            for &Outcome { score, value, .. } in outcomes {
                if !is_qualifying {
                    entrant.scores.add(score);
                }
                if is_qualifying || self.stage == Stage::Final(Depth::Whole) {
                    // Two infinite scores have no difference.
                    entrant
                        .surprises
                        .add(if value == score { 0.0 } else { value - score });
                }
            }
            let choice = entrant.intent.choice;
            let misses = self
                .misses
                .clone()
                .map(|index| hand.nth_miss(choice, self.seed, index));
            if let Some(mut step) = uphill(&Vec::from_iter(misses), outcomes) {
                // Steps shrink, or the last one, which no heat checks, would overshoot to the edge.
                step.iter_mut()
                    .for_each(|part| *part /= self.heats_run as f32);
                let (bounds, moved) = (
                    hand.space.bounds(choice),
                    hand.missed(&entrant.intent, &step),
                );
                let confine = |(axis, value)| bounds.confine(axis, value);
                entrant.intent.values = moved.values.into_iter().enumerate().map(confine).collect();
            }
        }
        let ranked = &mut self.entrants[..self.running.end];
        ranked.sort_by(|left, right| by_score(left.mean_value(), right.mean_value()));
        if !is_qualifying {
            self.running.end = self.running.end.div_ceil(2);
        }
    }
}

/// The last heat only moves the winner.
fn heats(entrants: usize) -> usize {
    entrants.next_power_of_two().ilog2() as usize + 1
}

/// The way that the mean score rises, in deviations: about one on a clear slope, less in noise.
fn uphill(misses: &[Vec<f32>], outcomes: &[Outcome]) -> Option<Vec<f32>> {
    let scores = Vec::from_iter(outcomes.iter().map(|outcome| outcome.score));
    let middle = mean(&scores);
    let spread: f32 = scores.iter().map(|score| (score - middle).abs()).sum();
    let along = |axis: usize| {
        let pull = |(miss, score): (&Vec<f32>, &f32)| miss[axis] * ((score - middle) / spread);
        misses.iter().zip(&scores).map(pull).sum()
    };
    spread
        .is_normal()
        .then(|| (0..misses[0].len()).map(along).collect())
}
