//! What an opponent found.

use std::sync::Arc;

use forerun_core::Rng;

use super::actions::Action;
use super::skill::{Hand, Intent, SkillCurve};
use crate::trials::error::SearchError;

/// What an [`Opponent`](super::Opponent) means to do in one turn.
#[derive(Clone, Debug)]
pub struct Aim<Choice = ()> {
    pub(super) hand: Arc<Hand<Choice>>,
    pub(super) intent: Intent,
    pub(super) expected_score: f32,
    pub(super) curve: SkillCurve,
}

impl<Choice: Clone> Aim<Choice> {
    /// The action that it aims for, with no error.
    #[must_use]
    pub fn action(&self) -> Action<Choice> {
        self.hand
            .space
            .action(self.intent.choice, self.intent.values.clone())
    }

    /// An estimate of the mean score at full skill. It comes from a sixteenth of the trials, which
    /// were not used to choose the aim. Until the job is done it comes from the trials that were,
    /// and is too high.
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
    /// If `skill` is not from 0 to 1.
    pub fn attempt(&self, skill: f32, rng: &mut Rng) -> Result<Action<Choice>, SearchError> {
        if !(0.0..=1.0).contains(&skill) {
            return Err(SearchError::InvalidSkill(skill));
        }
        Ok(self
            .hand
            .attempt(&self.intent, self.curve.level(skill), rng))
    }
}
