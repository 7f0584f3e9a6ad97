//! A solver as a job: how its ticks are shared among turns and rounds.

use std::sync::Arc;

use forerun_core::Rng;
use forerun_core::job::{Job, Meter, Progress};

use super::beam::{Beam, Branch, Position};
use super::round::{Played, Round};
use super::rules::Rules;
use super::solution::Solution;
use super::solver::Solver;
use crate::search::explorer::{GENERATION, Proposal};
use crate::trials::scored::by_score;

impl<R: Rules> Solver<R> {
    /// The best turns from `start` on. The work runs in the caller's rayon pool.
    #[must_use]
    pub fn solve(&self, start: &R::Game) -> Solution<R> {
        self.solve_as_job(start).finish()
    }

    /// [`solve`](Self::solve) as a [`Job`], with a copy of `start`. Its progress counts ticks. An
    /// early answer has only the first turns.
    pub fn solve_as_job(&self, start: &R::Game) -> impl Job<Output = Solution<R>> + use<R> {
        Solving::new(self.clone(), start.clone())
    }
}

/// A *pass* goes from the start to the last turn. Another follows if ticks are left: to shorten a
/// win, or because every state that was found was a dead end.
struct Solving<R: Rules> {
    solver: Solver<R>,
    rng: Rng,
    start: Position<R::Game>,
    best: Solution<R>,
    beam: Beam<R>,
    /// The turns of this pass.
    turns: usize,
    /// Whether this pass has left an action untried, which another may find.
    has_skipped: bool,
    /// The present turn takes no new round once this many ticks are spent in all.
    turn_deadline: u32,
    /// The most ticks that any trial has taken.
    longest_trial: Option<u32>,
    /// What the round is playing. It is empty once the job is done.
    trials: Vec<Proposal<Branch>>,
    round: Round<R, Position<R::Game>>,
}

impl<R: Rules> Solving<R> {
    fn new(solver: Solver<R>, game: R::Game) -> Self {
        let mut rng = Rng::new(solver.seed);
        let start = Position::judge(&*solver.rules, Played { game, ticks: 0 });
        let mut solving = Self {
            best: Solution {
                rules: Arc::clone(&solver.rules),
                start: Arc::clone(&start.game),
                end: Arc::clone(&start.game),
                turns: Vec::new(),
                score: start.score,
                is_won: start.is_won,
                ticks_spent: 0,
            },
            beam: Beam::new(Arc::clone(&solver.space), solver.width, &start, &mut rng),
            turns: solver.turns,
            has_skipped: false,
            turn_deadline: 0,
            longest_trial: None,
            trials: Vec::new(),
            round: Round::new(Vec::new(), 0),
            solver,
            rng,
            start,
        };
        if !solving.start.is_last {
            solving.set_deadline();
            solving.start_round();
        }
        solving
    }

    fn ticks_left(&self) -> u32 {
        self.solver.ticks - self.best.ticks_spent
    }

    fn set_deadline(&mut self) {
        let turns_left = (self.turns - self.beam.depth()) as u32;
        self.turn_deadline = self.best.ticks_spent + self.ticks_left() / turns_left;
    }

    /// Each trial gets an equal part of the ticks left, so that no thread need ask another whether
    /// it may go on. Rounds shrink near a turn's deadline, which keeps that part long enough and
    /// leaves the later turns their share.
    fn start_round(&mut self) {
        let longest = self
            .longest_trial
            .unwrap_or_else(|| self.solver.rules.max_turn_ticks());
        let turn_ticks_left = self.turn_deadline - self.best.ticks_spent;
        let count = (turn_ticks_left / longest).clamp(1, GENERATION as u32);
        self.trials = (0..count)
            .map_while(|_| self.beam.propose(&mut self.rng))
            .collect();
        let tries = self.trials.iter().map(|trial| self.beam.to_try(trial));
        self.round = Round::new(tries.collect(), self.ticks_left() / count);
    }

    fn record(&mut self, trial: Proposal<Branch>, position: Option<Position<R::Game>>) {
        let ticks = position
            .as_ref()
            .map_or(self.round.most_ticks(), |position| position.ticks);
        self.best.ticks_spent += ticks;
        self.longest_trial = self.longest_trial.max(Some(ticks));
        let Some(position) = position else {
            self.has_skipped = true;
            return;
        };
        if self.is_best(&position) {
            self.best.turns = self.beam.turns_to(&trial, &position);
            self.best.end = Arc::clone(&position.game);
            (self.best.score, self.best.is_won) = (position.score, position.is_won);
        }
        self.beam.record(trial, position);
    }

    /// Wins rank by length and then by score, and the rest by score and then by length.
    fn is_best(&self, position: &Position<R::Game>) -> bool {
        let length = (self.beam.depth() + 1).cmp(&self.best.turns.len());
        let score = by_score(position.score, self.best.score);
        match (position.is_won, self.best.is_won) {
            (true, true) => length.then(score).is_lt(),
            (false, false) => self.best.turns.is_empty() || score.then(length).is_lt(),
            (is_won, _) => is_won,
        }
    }

    /// Moves on to another turn or pass if it is time. Returns false if the job is done.
    fn move_on(&mut self) -> bool {
        if self.ticks_left() == 0 {
            return false;
        }
        if self.best.is_won && self.best.turns.len() <= self.turns {
            self.turns = self.best.turns.len() - 1;
            return self.solver.wants_fewest_turns && self.turns > 0 && self.next_pass();
        }
        if self.best.ticks_spent < self.turn_deadline && !self.beam.is_used_up() {
            return true;
        }
        self.has_skipped |= !self.beam.is_used_up();
        if self.beam.depth() + 1 < self.turns && self.beam.next_turn(&mut self.rng) {
            self.set_deadline();
            return true;
        }
        self.next_pass()
    }

    fn next_pass(&mut self) -> bool {
        if !std::mem::take(&mut self.has_skipped) {
            return false;
        }
        let space = Arc::clone(&self.solver.space);
        self.beam = Beam::new(space, self.solver.width, &self.start, &mut self.rng);
        self.set_deadline();
        true
    }
}

impl<R: Rules> Job for Solving<R> {
    type Output = Solution<R>;

    fn resume(&mut self, meter: &Meter) {
        while !self.trials.is_empty() {
            let rules = &*self.solver.rules;
            let judge = |played| Position::judge(rules, played);
            let Some(positions) = self.round.resume(rules, meter, judge) else {
                return;
            };
            for (trial, position) in std::mem::take(&mut self.trials).into_iter().zip(positions) {
                self.record(trial, position);
            }
            if self.move_on() {
                self.start_round();
            }
        }
    }

    fn progress(&self) -> Progress {
        let total = self.solver.ticks;
        let done = if self.trials.is_empty() {
            total
        } else {
            self.best.ticks_spent
        };
        Progress::new(done.into(), total.into())
    }

    fn answer(&self) -> Option<Solution<R>> {
        (self.trials.is_empty() || !self.best.turns.is_empty()).then(|| self.best.clone())
    }
}
