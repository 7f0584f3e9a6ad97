//! The actions of one position, checked and numbered.

use std::collections::BTreeSet;

use forerun_core::Rng;

use super::actions::{Action, Actions, Group};
use crate::limits::MAX_CHOICES;
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_aiming_error, check_count};

/// An action, with its choice as an index.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Intent {
    pub(super) choice: usize,
    pub(super) values: Vec<f32>,
}

/// What the choices of one group share.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) bounds: Bounds,
    pub(super) aiming_error: Option<Vec<f32>>,
}

#[derive(Clone, Debug)]
pub(super) struct Space<Choice> {
    /// Each with the index of its kind.
    pub(super) choices: Vec<(Choice, usize)>,
    pub(super) kinds: Vec<Kind>,
    /// What is tried just once: the suggestions, and then the choices that have no ranges.
    pub(super) listed: Vec<Intent>,
    pub(super) suggestions: usize,
    /// The choices that have ranges.
    pub(super) ranged: Vec<usize>,
}

impl<Choice: Clone> Space<Choice> {
    pub(super) fn new(actions: Actions<Choice>) -> Result<Self, SearchError> {
        let mut groups = actions.groups;
        groups.retain(|group| !group.choices.is_empty());
        let has_no_range = |group: &Group<_>| group.ranges.as_ref().is_some_and(Vec::is_empty);
        if groups.is_empty() || groups.iter().any(has_no_range) {
            return Err(SearchError::NoActions);
        }
        let choices = groups.iter().map(|group| group.choices.len());
        check_count("the choices", choices.sum(), 1..=MAX_CHOICES)?;
        let suggested =
            |group: &Group<_>| group.suggestions.len().saturating_mul(group.choices.len());
        let suggestions = groups.iter().map(suggested).fold(0, usize::saturating_add);
        check_count("the suggestions", suggestions, 0..=MAX_CHOICES)?;

        let (mut choices, mut kinds) = (Vec::new(), Vec::new());
        let (mut ranked, mut ranged) = (Vec::new(), Vec::new());
        for group in groups {
            let bounds = group.ranges.map_or(Ok(Bounds::NONE), Bounds::new)?;
            if let Some(error) = &group.aiming_error {
                check_error_of(bounds.len(), error)?;
            }
            for value in group.choices {
                let choice = choices.len();
                choices.push((value, kinds.len()));
                if bounds.is_empty() {
                    let values = Vec::new();
                    ranked.push((usize::MAX, Intent { choice, values }));
                } else {
                    ranged.push(choice);
                }
                for (rank, values) in group.suggestions.iter().enumerate() {
                    let values = bounds.admit(values)?;
                    ranked.push((rank, Intent { choice, values }));
                }
            }
            kinds.push(Kind {
                bounds,
                aiming_error: group.aiming_error,
            });
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(Self {
            choices,
            kinds,
            listed: ranked.into_iter().map(|(_, intent)| intent).collect(),
            suggestions,
            ranged,
        })
    }

    pub(super) fn has_ranges(&self) -> bool {
        !self.ranged.is_empty()
    }

    pub(super) fn kind_of(&self, choice: usize) -> usize {
        self.choices[choice].1
    }

    pub(super) fn bounds(&self, choice: usize) -> &Bounds {
        &self.kinds[self.kind_of(choice)].bounds
    }

    pub(super) fn action(&self, choice: usize, values: Vec<f32>) -> Action<Choice> {
        let choice = self.choices[choice].0.clone();
        Action { choice, values }
    }

    /// Drops all but `count` suggestions, and leaves to be sampled only the choices that had none.
    pub(super) fn keep_first_suggestions(&mut self, count: usize) {
        let suggested = self.listed[..self.suggestions].iter();
        let suggested = BTreeSet::from_iter(suggested.map(|intent| intent.choice));
        self.ranged.retain(|choice| !suggested.contains(choice));
        let kept = count.min(self.suggestions);
        self.listed.drain(kept..self.suggestions);
        self.suggestions = kept;
    }

    /// So that a short budget does not favour the first choices. Suggestions keep their order.
    pub(super) fn shuffled(mut self, rng: &mut Rng) -> Self {
        shuffle(&mut self.listed[self.suggestions..], rng);
        shuffle(&mut self.ranged, rng);
        self
    }
}

fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in 1..items.len() {
        items.swap(last, rng.below(last + 1));
    }
}

/// Refuses an aiming error that is not one usable number for each of `expected` ranges.
pub(super) fn check_error_of(expected: usize, deviations: &[f32]) -> Result<(), SearchError> {
    let found = deviations.len();
    if found != expected {
        return Err(SearchError::WrongLength { expected, found });
    }
    check_aiming_error(deviations)
}
