//! What a solver found.

use std::fmt;
use std::sync::Arc;

use derive_where::derive_where;
use forerun_core::{Physical, PredictError, Prediction, Simulation};

use super::actions::Action;
use super::rules::Rules;
use crate::trials::error::SearchError;

/// One turn of a [`Solution`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn<Choice = ()> {
    /// What to do.
    pub action: Action<Choice>,
    /// How many ticks it takes.
    pub ticks: u32,
    /// The score after it.
    pub score: f32,
}

/// The best sequence of turns that a [`Solver`](super::Solver) found: the shortest win, or else the
/// highest score.
///
/// It is exact if each turn starts on the tick after the last one ended.
#[derive_where(Clone)]
pub struct Solution<R: Rules> {
    pub(super) rules: Arc<R>,
    pub(super) start: Arc<R::Game>,
    pub(super) end: Arc<R::Game>,
    pub(super) turns: Vec<Turn<R::Choice>>,
    pub(super) score: f32,
    pub(super) is_won: bool,
    pub(super) ticks_spent: u32,
    pub(super) error: Option<SearchError>,
}

impl<R: Rules> Solution<R> {
    /// Whether it wins. If not, no win was found, which does not prove that there is none.
    #[must_use]
    pub fn is_won(&self) -> bool {
        self.is_won
    }

    /// The turns, in order. There are none if the level was won or over from the start, or if the
    /// solver's ticks ran out before any turn ended.
    #[must_use]
    pub fn turns(&self) -> &[Turn<R::Choice>] {
        &self.turns
    }

    /// The score of the [`end`](Self::end).
    #[must_use]
    pub fn score(&self) -> f32 {
        self.score
    }

    /// The game after the last turn.
    #[must_use]
    pub fn end(&self) -> &R::Game {
        &self.end
    }

    /// How many ticks the solver has simulated.
    #[must_use]
    pub fn ticks_spent(&self) -> u32 {
        self.ticks_spent
    }

    /// Why the solver stopped early, if it did: the start has no actions, or some position's
    /// [actions](Rules::actions_in) are unusable. The solution is then the best found before that.
    #[must_use]
    pub fn error(&self) -> Option<SearchError> {
        self.error
    }

    /// The prediction of each turn, with its trajectories and events. The solver records none, so
    /// this plays the turns once more.
    ///
    /// # Errors
    /// As for [`Fork::run`](forerun_core::Fork::run).
    pub fn predictions(&self) -> Result<Vec<Prediction<R::Game>>, PredictError>
    where
        R::Game: Physical,
    {
        let mut predictions: Vec<Prediction<R::Game>> = Vec::new();
        for turn in &self.turns {
            let start = predictions.last().map_or(&*self.start, Prediction::end);
            let mut played = 0;
            let fork = start.fork().policy(|game| {
                played += 1;
                self.rules.input(game, &turn.action, played - 1)
            });
            predictions.push(fork.run(turn.ticks)?);
        }
        Ok(predictions)
    }
}

impl<R: Rules<Choice: fmt::Debug>> fmt::Debug for Solution<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Solution")
            .field("is_won", &self.is_won)
            .field("score", &self.score)
            .field("turns", &self.turns)
            .field("ticks_spent", &self.ticks_spent)
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}
