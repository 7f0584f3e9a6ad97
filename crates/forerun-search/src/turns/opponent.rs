//! The opponent and its settings.

use std::sync::Arc;

use derive_where::derive_where;

use super::rules::{Rules, check_rules};
use super::skill::Hand;
use crate::limits::{MAX_AIMING_TRIALS, MAX_RANGES};
use crate::trials::error::{SearchError, check_aiming_error, check_count};

/// With fewer, some step of the search would get no trial.
const FEWEST_TRIALS: usize = 64;

/// Finds the turn with the best mean score under an aiming error, for a player that takes the shots
/// that a person would: a wide gap, not a lucky fluke. It looks one turn ahead, at
/// [`Rules::score`] alone.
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
    pub(super) hand: Arc<Hand<R::Choice>>,
    pub(super) trials: usize,
    pub(super) seed: u64,
}

impl<R: Rules> Opponent<R> {
    /// The settings for an opponent in the game that `rules` describe.
    pub fn builder(rules: R) -> OpponentBuilder<R> {
        OpponentBuilder {
            rules,
            aiming_error: None,
            trials: 600,
            seed: 0,
        }
    }
}

/// The settings of an [`Opponent`], from [`Opponent::builder`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct OpponentBuilder<R> {
    rules: R,
    aiming_error: Option<Vec<f32>>,
    trials: usize,
    seed: u64,
}

impl<R: Rules> OpponentBuilder<R> {
    /// The standard deviation of each value at full skill, in its range's own unit. A value that
    /// the error takes out of its range is clamped. The default is no error.
    pub fn aiming_error(mut self, deviations: impl IntoIterator<Item = f32>) -> Self {
        // One past the limit is enough to refuse the list, which may have no end.
        self.aiming_error = Some(deviations.into_iter().take(MAX_RANGES + 1).collect());
        self
    }

    /// The most turns to try for one aim. The default is 600.
    pub fn trials(mut self, trials: usize) -> Self {
        self.trials = trials;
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
    /// If the rules have no actions, an unusable range or an unusable longest turn; if the aiming
    /// error is not one finite number, zero or more, for each range; or if the trials are under 64
    /// or over [`MAX_AIMING_TRIALS`].
    pub fn build(self) -> Result<Opponent<R>, SearchError> {
        let space = check_rules(&self.rules)?;
        check_count("the trials", self.trials, FEWEST_TRIALS..=MAX_AIMING_TRIALS)?;
        let expected = space.bounds.len();
        let error = self.aiming_error.unwrap_or(vec![0.0; expected]);
        let found = error.len();
        if found != expected {
            return Err(SearchError::WrongLength { expected, found });
        }
        check_aiming_error(&error)?;
        Ok(Opponent {
            rules: Arc::new(self.rules),
            hand: Arc::new(Hand { space, error }),
            trials: self.trials,
            seed: self.seed,
        })
    }
}
