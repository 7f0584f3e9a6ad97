//! One of an opponent's trials, which can pause after any tick.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use forerun_core::Rng;
use forerun_core::job::Meter;

use super::actions::Action;
use super::effort::Effort;
use super::hand::Hand;
use super::opponent::Opponent;
use super::outcome::Outcome;
use super::played::Played;
use super::reply::Reply;
use super::rules::{Outlook, Rules, players_score};
use super::seams::Seams;
use super::tracer::Trace;
use crate::trials::error::SearchError;
use crate::trials::parallel::play;

/// What a trial is to find out about its action.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    /// Its likely score, and its near miss if that can be measured.
    Scout,
    Glance,
    /// Its value. The next turn is tried with the pair of misses of this number.
    Whole(usize),
}

pub(super) type Try<Choice> = (Action<Choice>, Question);

pub(super) enum Paused<R: Rules> {
    Tracing(Trace),
    Glancing(Played<R::Game>),
    Finishing(Played<R::Game>, Outcome),
    /// With 1 if the next turn is its own, and -1 if not.
    Replying(Box<Reply<R>>, f32, Outcome),
}

/// What all the trials of one aim share.
pub(super) struct Setting<R: Rules> {
    pub(super) opponent: Opponent<R>,
    pub(super) start: Arc<R::Game>,
    /// Whose turn it is, if the next turn is to be tried too.
    pub(super) planner: Option<usize>,
    pub(super) seams: Seams,
}

impl<R: Rules> Setting<R> {
    pub(super) fn play(
        &self,
        (action, question): &Try<R::Choice>,
        paused: Option<Paused<R>>,
        meter: &Meter,
    ) -> ControlFlow<Result<Outcome, SearchError>, Paused<R>> {
        let (rules, start) = (&*self.opponent.rules, &*self.start);
        let outlook = |game: &R::Game, ticks| rules.outlook(start, game, ticks);
        let mut stage = paused.unwrap_or_else(|| match &self.opponent.tracer {
            Some(trace) if *question == Question::Scout => {
                Paused::Tracing(trace(&self.opponent.rules, &self.start, action.clone()))
            }
            _ => Paused::Glancing(Played::from(start)),
        });
        loop {
            stage = match stage {
                Paused::Tracing(trace) => {
                    let traced = play(trace, meter).map_continue(Paused::Tracing);
                    return traced.map_break(|outcome| Ok(outcome?));
                }
                Paused::Glancing(mut turn) => {
                    let is_likely = |game: &R::Game, ticks| outlook(game, ticks) >= Outlook::Likely;
                    if !turn.play(rules, action, meter, is_likely) {
                        return Continue(Paused::Glancing(turn));
                    }
                    let is_guess =
                        !turn.is_over && outlook(&turn.game, turn.ticks) == Outlook::Likely;
                    let score = players_score(rules, start, &turn.game);
                    Paused::Finishing(turn, Outcome::of_glance(score, is_guess, 0))
                }
                Paused::Finishing(mut turn, mut outcome) => {
                    let Question::Whole(pair) = *question else {
                        outcome.effort = Effort::of_turn(turn.ticks);
                        return Break(Ok(outcome));
                    };
                    let is_enough = |game: &R::Game, ticks| {
                        self.planner.is_none() && outlook(game, ticks) == Outlook::Certain
                    };
                    if !turn.play(rules, action, meter, is_enough) {
                        return Continue(Paused::Finishing(turn, outcome));
                    }
                    outcome.value = players_score(rules, start, &turn.game);
                    outcome.effort = Effort::of_turn(turn.ticks);
                    match self.reply_to(turn.game, pair) {
                        Ok(Some((reply, side))) => Paused::Replying(Box::new(reply), side, outcome),
                        Ok(None) | Err(SearchError::NoActions) => return Break(Ok(outcome)),
                        Err(error) => return Break(Err(error)),
                    }
                }
                Paused::Replying(mut reply, side, mut outcome) => {
                    let Some(score) = reply.resume(rules, meter) else {
                        return Continue(Paused::Replying(reply, side, outcome));
                    };
                    if !score.is_nan() {
                        // A score of the whole position includes the first turn, and a gain does not.
                        let first_gain = rules.turn_score(start, &reply.start).unwrap_or(0.0);
                        outcome.value = first_gain + side * score;
                    }
                    outcome.effort = outcome.effort + reply.effort;
                    return Break(Ok(outcome));
                }
            };
        }
    }

    fn reply_to(&self, game: R::Game, pair: usize) -> Result<Option<(Reply<R>, f32)>, SearchError> {
        let (opponent, rules) = (&self.opponent, &*self.opponent.rules);
        if self.planner.is_none() || rules.is_won(&game) || rules.is_over(&game) {
            return Ok(None);
        }
        let (side, error) = match rules.player(&game) {
            None => return Ok(None),
            player if player == self.planner => (1.0, &opponent.own_error),
            Some(_) => (-1.0, &opponent.others_error),
        };
        let mut rng = Rng::for_sample(opponent.seed, pair as u64);
        let space = self.seams.settle(opponent.space_in(&game)?);
        let hand = Hand::new(space.shuffled(&mut rng), error);
        let reply = Reply::new(game, hand, opponent.replies, (rng.next_u64(), 2 * pair));
        Ok(Some((reply, side)))
    }
}
