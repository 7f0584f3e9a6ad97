//! What an opponent found.

use std::sync::Arc;

use forerun_core::Rng;

use super::actions::Action;
use super::hand::Hand;
use super::skill::{SkillCurve, attempt};
use super::space::Intent;
use crate::trials::error::SearchError;

/// What an [`Opponent`](super::Opponent) means to do in one turn.
#[derive(Clone, Debug)]
pub struct Aim<Choice = ()> {
    pub(super) hand: Arc<Hand<Choice>>,
    pub(super) intent: Intent,
    pub(super) expected_score: f32,
    pub(super) curve: SkillCurve,
    pub(super) error: Option<SearchError>,
}

impl<Choice: Clone> Aim<Choice> {
    /// The action that it aims for, with no miss. After an [`error`](Self::error) it may be one
    /// that the position does not allow.
    #[must_use]
    pub fn action(&self) -> Action<Choice> {
        self.hand.exactly(&self.intent)
    }

    /// Why the opponent stopped early, if it did: the position has no actions, its
    /// [actions](super::Rules::actions_in) or those of a next turn are unusable, or the prediction
    /// for a near miss failed.
    #[must_use]
    pub fn error(&self) -> Option<SearchError> {
        self.error
    }

    /// An estimate of the mean score for its player at full skill, after this turn alone, taken
    /// when that is [likely](super::Outlook). It comes from fresh trials, which were not used to
    /// choose the aim. Until the job is done it comes from the trials that were, and is too high.
    #[must_use]
    pub fn expected_score(&self) -> f32 {
        self.expected_score
    }

    /// The action to play: the aim plus a random error.
    ///
    /// At `skill` 1 the miss is the stated aiming error, and at 0 the action is random. In between,
    /// the miss is sized so that the mean score rises about in proportion to the skill. The sizes
    /// are measured last, so an unfinished job's answer has only a guess at them.
    ///
    /// # Errors
    /// If `skill` is not from 0 to 1, or the opponent met an [`error`](Self::error).
    pub fn attempt(&self, skill: f32, rng: &mut Rng) -> Result<Action<Choice>, SearchError> {
        if !(0.0..=1.0).contains(&skill) {
            return Err(SearchError::InvalidSkill(skill));
        }
        match self.error {
            Some(error) => Err(error),
            None => Ok(attempt(
                &self.hand,
                &self.intent,
                self.curve.level(skill),
                rng,
            )),
        }
    }
}
