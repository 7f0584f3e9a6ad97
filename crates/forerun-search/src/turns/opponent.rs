//! The opponent and its settings.

use std::sync::Arc;

use derive_where::derive_where;
use forerun_core::limits::MAX_BUDGET_TICKS;
use forerun_core::{Physical, Prediction};

use super::actions::up_to;
use super::effort::Effort;
use super::rules::{Rules, check_rules};
use super::space::{Space, check_error_of};
use super::tracer::{Tracer, tracer};
use crate::limits::{MAX_AIMING_TRIALS, MAX_POPULATION, MAX_RANGES};
use crate::trials::error::{SearchError, check_count};

/// With fewer, some step of the search would get no trial.
const FEWEST_TRIALS: usize = 64;

/// Finds the turn with the best mean score under an aiming error, for a player that takes the shots
/// that a person would: a wide gap, not a lucky fluke. If the rules have
/// [players](Rules::player), it also weighs its own next turn or the other's best reply.
///
/// ```
/// # use forerun::{Rng, prelude::*, turns::*};
/// # #[derive(Clone)]
/// # struct Puck(f32);
/// # impl Simulation for Puck {
/// #     type Input = f32;
/// #     fn advance(&mut self, slide: &f32) { self.0 += slide; }
/// # }
/// # struct Shuffleboard;
/// # impl Rules for Shuffleboard {
/// #     type Game = Puck;
/// #     type Choice = ();
/// #     fn actions(&self) -> Actions { Actions::ranges([0.0..12.0]) }
/// #     fn input(&self, _: &Puck, action: &Action, _: u32) -> f32 { action.values[0] }
/// #     fn is_turn_over(&self, _: &Puck, _: u32) -> bool { true }
/// #     fn score(&self, puck: &Puck) -> f32 { if puck.0 < 10.0 { puck.0 } else { 0.0 } }
/// # }
/// // A puck scores the metres that it slides, but nothing if it falls off the table at 10.
/// let opponent = Opponent::builder(Shuffleboard).aiming_error([0.5]).build()?;
/// let aim = opponent.aim(&Puck(0.0));
/// assert!((8.0..9.5).contains(&aim.action().values[0]));
///
/// let mut puck = Puck(0.0);
/// aim.attempt(0.7, &mut Rng::new(7))?.play(&Shuffleboard, &mut puck);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive_where(Clone, Debug)]
pub struct Opponent<R: Rules> {
    #[derive_where(skip)]
    pub(super) rules: Arc<R>,
    #[derive_where(skip)]
    pub(super) usual: Arc<Space<R::Choice>>,
    #[derive_where(skip)]
    pub(super) tracer: Option<Tracer<R>>,
    pub(super) own_error: Vec<f32>,
    pub(super) others_error: Vec<f32>,
    pub(super) replies: Option<usize>,
    pub(super) limit: Effort,
    pub(super) seed: u64,
}

impl<R: Rules> Opponent<R> {
    /// The settings for an opponent in the game that `rules` describe.
    pub fn builder(rules: R) -> OpponentBuilder<R> {
        OpponentBuilder {
            rules,
            tracer: None,
            own_error: None,
            others_error: None,
            replies: None,
            trials: None,
            ticks: None,
            seed: 0,
        }
    }

    pub(super) fn space_in(&self, game: &R::Game) -> Result<Space<R::Choice>, SearchError> {
        let own = self.rules.actions_in(game);
        own.map_or_else(|| Ok(Space::clone(&self.usual)), Space::new)
    }
}

/// The settings of an [`Opponent`], from [`Opponent::builder`].
#[derive_where(Debug; R)]
#[derive(Clone)]
#[must_use = "a builder does nothing until it is built"]
pub struct OpponentBuilder<R: Rules> {
    rules: R,
    #[derive_where(skip)]
    tracer: Option<Tracer<R>>,
    own_error: Option<Vec<f32>>,
    others_error: Option<Vec<f32>>,
    replies: Option<usize>,
    trials: Option<usize>,
    ticks: Option<u32>,
    seed: u64,
}

impl<R: Rules> OpponentBuilder<R> {
    /// The standard deviation of each value at full skill, in its range's own unit. It can carry a
    /// value as far as is [legal](crate::ActionRange). The default is no error.
    ///
    /// Give as many as the usual choice with the most ranges has. A choice with fewer takes the
    /// first ones, and any further value has no error.
    pub fn aiming_error(mut self, deviations: impl IntoIterator<Item = f32>) -> Self {
        self.own_error = Some(up_to(MAX_RANGES, deviations));
        self
    }

    /// The aiming error that it expects of the other player. The default is its own.
    pub fn other_players_error(mut self, deviations: impl IntoIterator<Item = f32>) -> Self {
        self.others_error = Some(up_to(MAX_RANGES, deviations));
        self
    }

    /// How far a turn was from a success, as a distance. The search follows it downhill, and so
    /// finds wins that are too narrow to hit by chance. It has no part in the score.
    ///
    /// `distance` gets the start and the prediction of a turn, as far as that was
    /// [played](Rules::outlook). It is usually [`Prediction::closest_to_point`], or the least of
    /// several. Give infinity for a turn that leads nowhere.
    pub fn near_miss(
        mut self,
        distance: impl Fn(&R::Game, &Prediction<R::Game>) -> f32 + Send + Sync + 'static,
    ) -> Self
    where
        R: Rules<Game: Physical> + 'static,
    {
        self.tracer = Some(tracer(distance));
        self
    }

    /// How many actions to try in the next turn, if the rules have [players](Rules::player). With 0
    /// it does not look that far. The default is the first 2 suggestions, and 12 actions of the choices
    /// that have none.
    pub fn replies(mut self, actions: usize) -> Self {
        self.replies = Some(actions);
        self
    }

    /// The most turns to try for one aim. The default is 600, unless the ticks are limited.
    pub fn trials(mut self, trials: usize) -> Self {
        self.trials = Some(trials);
        self
    }

    /// About the most ticks to simulate for one aim. A trial that has begun is finished.
    pub fn max_ticks(mut self, ticks: u32) -> Self {
        self.ticks = Some(ticks);
        self
    }

    /// Fixes the random draws of the search. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The opponent.
    ///
    /// # Errors
    /// If the rules have no usual actions, an unusable range or an unusable longest turn; if an
    /// aiming error is not one finite number, zero or more, for each range; if the trials are under
    /// 64 or over [`MAX_AIMING_TRIALS`], or the replies over [`MAX_POPULATION`]; or if the ticks are
    /// zero or over [`MAX_BUDGET_TICKS`].
    pub fn build(self) -> Result<Opponent<R>, SearchError> {
        let usual = check_rules(&self.rules)?;
        let usual_trials = self.ticks.map_or(600, |_| MAX_AIMING_TRIALS);
        let trials = self.trials.unwrap_or(usual_trials);
        check_count("the trials", trials, FEWEST_TRIALS..=MAX_AIMING_TRIALS)?;
        if let Some(ticks) = self.ticks {
            check_count("the ticks", ticks as usize, 1..=MAX_BUDGET_TICKS as usize)?;
        }
        check_count("the replies", self.replies.unwrap_or(0), 0..=MAX_POPULATION)?;
        let ranges = usual.kinds.iter().map(|kind| kind.bounds.len()).max();
        for error in [&self.own_error, &self.others_error].into_iter().flatten() {
            check_error_of(ranges.unwrap_or(0), error)?;
        }
        let own_error = self.own_error.unwrap_or_default();
        Ok(Opponent {
            rules: Arc::new(self.rules),
            usual: Arc::new(usual),
            tracer: self.tracer,
            others_error: self.others_error.unwrap_or_else(|| own_error.clone()),
            own_error,
            replies: self.replies,
            limit: Effort {
                turns: trials as u64,
                ticks: self.ticks.map_or(u64::MAX, u64::from),
            },
            seed: self.seed,
        })
    }
}
