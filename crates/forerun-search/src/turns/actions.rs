//! What a player may do in one turn.

use serde::{Deserialize, Serialize};

use crate::limits::{MAX_CHOICES, MAX_RANGES};
use crate::trials::range::ActionRange;

/// What a player may do in one turn: a number from each of some ranges, a choice from a list, or
/// both. A range is a plain one or an [`ActionRange`].
///
/// ```
/// # use forerun::turns::Actions;
/// let shots = Actions::ranges([0.0..90.0, 5.0..20.0]).suggest([[45.0, 12.0]]);
/// let moves = Actions::list(["left", "right"]);
/// let weapons = Actions::list(["bazooka", "mortar"])
///     .with_ranges([0.0..180.0, 0.0..1.0])
///     .or(Actions::list(["teleport"]).with_ranges([0.0..500.0]).with_aiming_error([4.0]))
///     .or(Actions::list(["pass"]));
/// ```
#[derive(Clone, Debug)]
pub struct Actions<Choice = ()> {
    pub(super) groups: Vec<Group<Choice>>,
}

/// Choices that share their ranges.
#[derive(Clone, Debug)]
pub(super) struct Group<Choice> {
    pub(super) choices: Vec<Choice>,
    pub(super) ranges: Option<Vec<ActionRange>>,
    pub(super) suggestions: Vec<Vec<f32>>,
    pub(super) aiming_error: Option<Vec<f32>>,
}

impl Actions {
    /// A number from each of `ranges`.
    pub fn ranges(ranges: impl IntoIterator<Item: Into<ActionRange>>) -> Self {
        Self::list([()]).with_ranges(ranges)
    }
}

impl<Choice> Actions<Choice> {
    /// One of `choices`.
    pub fn list(choices: impl IntoIterator<Item = Choice>) -> Self {
        let groups = vec![Group {
            choices: up_to(MAX_CHOICES, choices),
            ranges: None,
            suggestions: Vec::new(),
            aiming_error: None,
        }];
        Self { groups }
    }

    /// Each choice comes with a number from each of `ranges`.
    #[must_use]
    pub fn with_ranges(self, ranges: impl IntoIterator<Item: Into<ActionRange>>) -> Self {
        let ranges = up_to(MAX_RANGES, ranges.into_iter().map(Into::into));
        self.for_each(|group| group.ranges = Some(ranges.clone()))
    }

    /// These choices have this aiming error, whoever plays them, in place of the
    /// [opponent's](super::OpponentBuilder::aiming_error).
    #[must_use]
    pub fn with_aiming_error(self, deviations: impl IntoIterator<Item = f32>) -> Self {
        let deviations = up_to(MAX_RANGES, deviations);
        self.for_each(|group| group.aiming_error = Some(deviations.clone()))
    }

    /// Values that look promising, the best first, with one for each range. They are tried first,
    /// with each choice, and then refined. The search still looks elsewhere too.
    #[must_use]
    pub fn suggest(self, suggestions: impl IntoIterator<Item: Into<Vec<f32>>>) -> Self {
        let suggestions = up_to(MAX_CHOICES, suggestions.into_iter().map(Into::into));
        self.for_each(|group| group.suggestions.extend_from_slice(&suggestions))
    }

    /// These actions or the `others`. Each keeps its own ranges, aiming error and suggestions.
    #[must_use]
    pub fn or(mut self, others: Self) -> Self {
        self.groups.extend(others.groups);
        self
    }

    fn for_each(mut self, change: impl FnMut(&mut Group<Choice>)) -> Self {
        self.groups.iter_mut().for_each(change);
        self
    }
}

/// One item past the limit is enough to refuse a list, which may have no end.
pub(super) fn up_to<T>(limit: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().take(limit + 1).collect()
}

/// What a player does in one turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Action<Choice = ()> {
    /// The choice from the list, or `()` if there is none.
    pub choice: Choice,
    /// A value for each of that choice's ranges.
    pub values: Vec<f32>,
}
