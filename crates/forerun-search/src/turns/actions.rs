//! What a player may do in one turn.

use std::ops::Range;

use forerun_core::Rng;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CHOICES, MAX_RANGES};
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_count};

/// What a player may do in one turn: a number from each of some ranges, a choice from a list, or
/// both.
///
/// ```
/// # use forerun::turns::Actions;
/// let shots = Actions::ranges([0.0..90.0, 5.0..20.0]);
/// let moves = Actions::list(["left", "right"]);
/// let strokes = Actions::list(["driver", "putter"]).with_ranges([0.0..1.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Actions<Choice = ()> {
    choices: Vec<Choice>,
    ranges: Option<Vec<Range<f32>>>,
}

impl Actions {
    /// A number from each of `ranges`.
    pub fn ranges(ranges: impl IntoIterator<Item = Range<f32>>) -> Self {
        Self::list([()]).with_ranges(ranges)
    }
}

impl<Choice> Actions<Choice> {
    /// One of `choices`.
    pub fn list(choices: impl IntoIterator<Item = Choice>) -> Self {
        Self {
            // One past the limit is enough to refuse the list, which may have no end.
            choices: choices.into_iter().take(MAX_CHOICES + 1).collect(),
            ranges: None,
        }
    }

    /// Each choice comes with a number from each of `ranges`.
    #[must_use]
    pub fn with_ranges(mut self, ranges: impl IntoIterator<Item = Range<f32>>) -> Self {
        self.ranges = Some(ranges.into_iter().take(MAX_RANGES + 1).collect());
        self
    }

    pub(super) fn check(self) -> Result<Space<Choice>, SearchError> {
        if self.choices.is_empty() || self.ranges.as_ref().is_some_and(Vec::is_empty) {
            return Err(SearchError::NoActions);
        }
        check_count("the choices", self.choices.len(), 1..=MAX_CHOICES)?;
        Ok(Space {
            choices: self.choices,
            bounds: self.ranges.map_or(Ok(Bounds::NONE), Bounds::new)?,
        })
    }
}

/// What a player does in one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action<Choice = ()> {
    /// The choice from the list, or `()` if there is none.
    pub choice: Choice,
    /// A value for each range.
    pub values: Vec<f32>,
}

/// Checked actions.
#[derive(Clone, Debug)]
pub(super) struct Space<Choice> {
    pub(super) choices: Vec<Choice>,
    pub(super) bounds: Bounds,
}

impl<Choice: Clone> Space<Choice> {
    pub(super) fn has_ranges(&self) -> bool {
        !self.bounds.is_empty()
    }

    pub(super) fn action(&self, choice: usize, values: Vec<f32>) -> Action<Choice> {
        let choice = self.choices[choice].clone();
        Action { choice, values }
    }

    /// The index of each choice, shuffled, so that a short budget does not favour the first ones.
    pub(super) fn shuffled_choices(&self, rng: &mut Rng) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.choices.len()).collect();
        for last in 1..order.len() {
            order.swap(last, rng.below(last + 1));
        }
        order
    }
}
