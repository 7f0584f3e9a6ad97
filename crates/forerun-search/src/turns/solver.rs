//! The solver and its settings.

use std::sync::Arc;

use derive_where::derive_where;
use forerun_core::limits::MAX_BUDGET_TICKS;

use super::rules::{Rules, check_rules};
use super::space::Space;
use crate::limits::{MAX_POPULATION, MAX_TURNS};
use crate::trials::error::{SearchError, check_count};

/// Finds a sequence of turns that wins a level, or else scores highest. The
/// [module](super) has an example.
///
/// It is a beam search: it keeps the best states after each turn that differ from each other, and
/// continues from those. It finds each turn's actions as a [chaotic
/// search](crate::search::SearchBuilder::chaotic) does.
#[derive_where(Clone, Debug)]
pub struct Solver<R: Rules> {
    #[derive_where(skip)]
    pub(super) rules: Arc<R>,
    #[derive_where(skip)]
    pub(super) space: Arc<Space<R::Choice>>,
    pub(super) turns: usize,
    pub(super) ticks: u32,
    pub(super) width: usize,
    pub(super) wants_fewest_turns: bool,
    pub(super) seed: u64,
}

impl<R: Rules> Solver<R> {
    /// The settings for a solver of the game that `rules` describe.
    pub fn builder(rules: R) -> SolverBuilder<R> {
        SolverBuilder {
            rules,
            turns: 1,
            ticks: 200_000,
            width: None,
            wants_fewest_turns: false,
            seed: 0,
        }
    }
}

/// The settings of a [`Solver`], from [`Solver::builder`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct SolverBuilder<R> {
    rules: R,
    turns: usize,
    ticks: u32,
    width: Option<usize>,
    wants_fewest_turns: bool,
    seed: u64,
}

impl<R: Rules> SolverBuilder<R> {
    /// The most turns in a solution. The default is 1.
    pub fn max_turns(mut self, turns: usize) -> Self {
        self.turns = turns;
        self
    }

    /// The most ticks to simulate in all, which the turns share equally. The default is 200,000.
    pub fn max_ticks(mut self, ticks: u32) -> Self {
        self.ticks = ticks;
        self
    }

    /// How many states are kept after each turn. Raise it if the way to a win starts with turns
    /// that score badly. The default is 16, or 128 if the actions are only a list.
    pub fn width(mut self, states: usize) -> Self {
        self.width = Some(states);
        self
    }

    /// After a win, spends the ticks that are left on looking for a shorter one.
    pub fn fewest_turns(mut self) -> Self {
        self.wants_fewest_turns = true;
        self
    }

    /// Fixes the random draws. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The solver.
    ///
    /// # Errors
    /// If the rules have no actions, an unusable range or an unusable longest turn. Or if a count
    /// is zero or over its limit: [`MAX_TURNS`], [`MAX_BUDGET_TICKS`], [`MAX_POPULATION`] for the
    /// width, or [`MAX_CHOICES`](crate::limits::MAX_CHOICES).
    pub fn build(self) -> Result<Solver<R>, SearchError> {
        let space = check_rules(&self.rules)?;
        check_count("the turns", self.turns, 1..=MAX_TURNS)?;
        let most_ticks = MAX_BUDGET_TICKS as usize;
        check_count("the ticks", self.ticks as usize, 1..=most_ticks)?;
        // A list is soon used up, which leaves ticks for more states.
        let default_width = if space.has_ranges() { 16 } else { 128 };
        let width = self.width.unwrap_or(default_width);
        check_count("the width", width, 1..=MAX_POPULATION)?;
        Ok(Solver {
            rules: Arc::new(self.rules),
            space: Arc::new(space),
            turns: self.turns,
            ticks: self.ticks,
            width,
            wants_fewest_turns: self.wants_fewest_turns,
            seed: self.seed,
        })
    }
}
