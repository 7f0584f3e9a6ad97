//! Some turns that are tried together, and can pause after any tick.

use std::mem;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use forerun_core::job::Meter;

use super::actions::Action;
use super::rules::{Rules, play_tick};
use crate::trials::parallel::Trials;
use crate::trials::workers::Watch;

/// An action, and the state to try it from.
pub(super) type Try<R> = (Arc<<R as Rules>::Game>, Action<<R as Rules>::Choice>);

/// A copy of a game, and how many ticks of a turn it has played.
pub(super) struct Played<Game> {
    pub(super) game: Game,
    pub(super) ticks: u32,
}

pub(super) struct Round<R: Rules, Outcome> {
    tries: Vec<Try<R>>,
    /// A turn that is not over after this many ticks is given up.
    most_ticks: u32,
    trials: Trials<Played<R::Game>, Option<Outcome>>,
    outcomes: Vec<Option<Outcome>>,
}

impl<R: Rules, Outcome: Send> Round<R, Outcome> {
    pub(super) fn new(tries: Vec<Try<R>>, most_ticks: u32) -> Self {
        Self {
            tries,
            most_ticks,
            trials: Trials::default(),
            outcomes: Vec::new(),
        }
    }

    pub(super) fn most_ticks(&self) -> u32 {
        self.most_ticks
    }

    /// How many of its turns have been played.
    pub(super) fn done(&self) -> usize {
        self.outcomes.len()
    }

    /// Plays on. Once every turn has ended, returns what `judge` made of each, or `None` for one
    /// that was given up.
    pub(super) fn resume(
        &mut self,
        rules: &R,
        meter: &Meter,
        judge: impl Fn(Played<R::Game>) -> Outcome + Sync,
    ) -> Option<Vec<Option<Outcome>>> {
        let play = |index: usize, paused: Option<Played<R::Game>>| {
            let (start, action) = &self.tries[index];
            let mut turn = paused.unwrap_or_else(|| Played {
                game: R::Game::clone(start),
                ticks: 0,
            });
            while meter.take_tick() {
                if play_tick(rules, &mut turn.game, action, &mut turn.ticks) {
                    return Break(Some(judge(turn)));
                }
                if turn.ticks >= self.most_ticks {
                    return Break(None);
                }
            }
            Continue(turn)
        };
        let take = |outcome| self.outcomes.push(outcome);
        let has_all = self
            .trials
            .run_with(self.tries.len(), meter, Watch::default(), play, take);
        has_all.then(|| mem::take(&mut self.outcomes))
    }
}
