//! A solver as a job: how its ticks are shared among turns and rounds.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use forerun_core::Rng;
use forerun_core::job::{Job, Meter, Progress};

use super::actions::Action;
use super::beam::{Beam, Branch, Position};
use super::played::Played;
use super::round::Round;
use super::rules::{Outlook, Rules};
use super::seams::Seams;
use super::solution::Solution;
use super::solver::Solver;
use super::space::Space;
use crate::search::explorer::{GENERATION, Proposal};
use crate::trials::error::SearchError;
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

/// The test of which ranges wrap gets at most this many trials.
const MOST_SEAM_TRIALS: usize = 64;

/// How a trial ends.
enum Ending<Game> {
    Over(Position<Game>),
    /// With a score that is certain, and too low to matter.
    Beaten(f32),
    /// Its ticks ran out.
    GivenUp,
}

/// Each try is a state and an action, and each outcome comes with its ticks.
type Turns<Game, Choice> = Round<(Arc<Game>, Action<Choice>), Played<Game>, (Ending<Game>, u32)>;

/// A *pass* goes from the start to the last turn. Another follows if ticks are left: to shorten a
/// win, or because every state that was found was a dead end.
struct Solving<R: Rules> {
    solver: Solver<R>,
    rng: Rng,
    start: Position<R::Game>,
    first_space: Space<R::Choice>,
    seams: Seams,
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
    /// What the round is playing. It is empty between rounds.
    trials: Vec<Proposal<Branch>>,
    round: Turns<R::Game, R::Choice>,
    /// A trial of this round is given up after this many ticks.
    most_ticks: u32,
    is_done: bool,
}

impl<R: Rules> Solving<R> {
    fn new(solver: Solver<R>, game: R::Game) -> Self {
        let mut rng = Rng::new(solver.seed);
        let start = Position::judge(&*solver.rules, game);
        let own = (!start.is_last).then(|| solver.rules.actions_in(&start.game));
        let own = own.flatten().map(Space::new);
        let error = own.as_ref().and_then(|own| own.as_ref().err().copied());
        let first_space = own.and_then(Result::ok);
        let first_space = first_space.unwrap_or_else(|| Space::clone(&solver.space));
        let mut solving = Self {
            best: Solution {
                rules: Arc::clone(&solver.rules),
                start: Arc::clone(&start.game),
                end: Arc::clone(&start.game),
                turns: Vec::new(),
                score: start.score,
                is_won: start.is_won,
                ticks_spent: 0,
                error,
            },
            beam: Beam::new(first_space.clone(), solver.width, &start, &mut rng),
            seams: Seams::of(&first_space, MOST_SEAM_TRIALS),
            first_space,
            turns: solver.turns,
            has_skipped: false,
            turn_deadline: 0,
            longest_trial: None,
            trials: Vec::new(),
            round: Round::new(Vec::new()),
            most_ticks: 0,
            is_done: start.is_last || error.is_some(),
            solver,
            rng,
            start,
        };
        if !solving.is_done {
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
        let ends = self.seams.untried().iter().take(count as usize);
        self.trials = ends.map(|end| self.beam.proposal(0, end)).collect();
        if self.trials.is_empty() {
            let proposals = (0..count).map_while(|_| self.beam.propose(&mut self.rng));
            self.trials.extend(proposals);
        }
        let tries = self.trials.iter().map(|trial| self.beam.to_try(trial));
        self.round = Round::new(tries.collect());
        self.most_ticks = self.ticks_left() / count;
    }

    /// A trial that does not win and scores less than this is neither kept nor the best.
    fn score_to_beat(&self) -> Option<f32> {
        if self.beam.depth() + 1 < self.turns {
            return self.beam.lowest_kept_score();
        }
        (!self.best.turns.is_empty()).then_some(self.best.score)
    }

    fn play_round(&mut self, meter: &Meter) -> Option<Vec<(Ending<R::Game>, u32)>> {
        let (rules, most_ticks, bar) = (&*self.solver.rules, self.most_ticks, self.score_to_beat());
        self.round.resume(meter, |(start, action), paused| {
            let is_beaten = |game: &R::Game, ticks| {
                rules.outlook(start, game, ticks) == Outlook::Certain
                    && bar.is_some_and(|bar| by_score(bar, rules.score(game)).is_lt())
                    && !rules.is_won(game)
            };
            let is_enough = |game: &R::Game, ticks| ticks >= most_ticks || is_beaten(game, ticks);
            let mut turn = paused.unwrap_or_else(|| Played::from(&**start));
            if !turn.play(rules, action, meter, is_enough) {
                return Continue(turn);
            }
            let ending = if turn.is_over {
                Ending::Over(Position::judge(rules, turn.game))
            } else if turn.ticks < most_ticks {
                Ending::Beaten(rules.score(&turn.game))
            } else {
                Ending::GivenUp
            };
            Break((ending, turn.ticks))
        })
    }

    fn record(&mut self, trial: Proposal<Branch>, ending: Ending<R::Game>, ticks: u32) {
        self.best.ticks_spent += ticks;
        self.longest_trial = self.longest_trial.max(Some(ticks));
        let score = match &ending {
            Ending::Over(position) => Some(position.score),
            Ending::Beaten(score) => Some(*score),
            Ending::GivenUp => None,
        };
        match score {
            Some(score) => self.beam.learn(&trial, score),
            None => self.has_skipped = true,
        }
        if let Ending::Over(position) = ending {
            if self.is_best(&position) {
                self.best.turns = self.beam.turns_to(&trial, ticks, position.score);
                self.best.end = Arc::clone(&position.game);
                (self.best.score, self.best.is_won) = (position.score, position.is_won);
            }
            self.beam.offer(trial, position, ticks);
        }
        if !self.seams.untried().is_empty() {
            self.seams.record(score.unwrap_or(f32::NAN));
            if self.seams.untried().is_empty() {
                self.restart_beam();
            }
        }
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
    fn move_on(&mut self) -> Result<bool, SearchError> {
        if self.ticks_left() == 0 {
            return Ok(false);
        }
        if self.best.is_won && self.best.turns.len() <= self.turns {
            self.turns = self.best.turns.len() - 1;
            return Ok(self.solver.wants_fewest_turns && self.turns > 0 && self.next_pass());
        }
        if self.best.ticks_spent < self.turn_deadline && !self.beam.is_used_up() {
            return Ok(true);
        }
        self.has_skipped |= !self.beam.is_used_up();
        self.seams.give_up();
        if self.beam.depth() + 1 < self.turns && self.next_turn()? {
            self.set_deadline();
            return Ok(true);
        }
        Ok(self.next_pass())
    }

    fn next_turn(&mut self) -> Result<bool, SearchError> {
        // Its own, so that after a panic in the rules it draws the same numbers again.
        let mut shuffler = Rng::for_sample(self.solver.seed, self.best.ticks_spent.into());
        let mut prepare = |space| Arc::new(self.seams.settle(space).shuffled(&mut shuffler));
        let usual = prepare(Space::clone(&self.solver.space));
        let space_of = |game: &R::Game| match self.solver.rules.actions_in(game) {
            Some(actions) => Space::new(actions).map(&mut prepare),
            None => Ok(Arc::clone(&usual)),
        };
        self.beam.next_turn(space_of, &mut self.rng)
    }

    fn next_pass(&mut self) -> bool {
        if !std::mem::take(&mut self.has_skipped) {
            return false;
        }
        self.restart_beam();
        self.set_deadline();
        true
    }

    fn restart_beam(&mut self) {
        let space = self.seams.settle(self.first_space.clone());
        self.beam = Beam::new(space, self.solver.width, &self.start, &mut self.rng);
    }
}

impl<R: Rules> Job for Solving<R> {
    type Output = Solution<R>;

    fn resume(&mut self, meter: &Meter) {
        while !self.is_done {
            if !self.trials.is_empty() {
                let Some(outcomes) = self.play_round(meter) else {
                    return;
                };
                let trials = std::mem::take(&mut self.trials);
                for (trial, (ending, ticks)) in trials.into_iter().zip(outcomes) {
                    self.record(trial, ending, ticks);
                }
            }
            match self.move_on() {
                Ok(true) => self.start_round(),
                end => (self.is_done, self.best.error) = (true, end.err()),
            }
        }
    }

    fn progress(&self) -> Progress {
        let total = self.solver.ticks;
        let done = if self.is_done {
            total
        } else {
            self.best.ticks_spent
        };
        Progress::new(done.into(), total.into())
    }

    fn answer(&self) -> Option<Solution<R>> {
        (self.is_done || !self.best.turns.is_empty()).then(|| self.best.clone())
    }
}
