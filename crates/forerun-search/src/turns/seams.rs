//! Finding out which full turns among the ranges wrap, by playing their ends.

use super::space::{Intent, Space};
use crate::trials::bounds::Bounds;

/// The test of one position's ranges. Its results hold for the same ranges in later positions.
#[derive(Clone, Default)]
pub(super) struct Seams {
    /// Each box as it was given, with its number of trials.
    tested: Vec<(Bounds, usize)>,
    trials: Vec<Intent>,
    scores: Vec<f32>,
}

impl Seams {
    /// A test of as many boxes as `most_trials` allow. The others keep their ends as limits.
    pub(super) fn of<Choice: Clone>(space: &Space<Choice>, most_trials: usize) -> Self {
        let mut seams = Self::default();
        let mut choices = space.ranged.clone();
        choices.sort_unstable();
        choices.dedup_by_key(|choice| space.kind_of(*choice));
        for choice in choices {
            let bounds = space.bounds(choice);
            let trials = bounds.seam_trials();
            if (1..=most_trials - seams.trials.len()).contains(&trials.len())
                && seams.tested.iter().all(|(tested, _)| tested != bounds)
            {
                seams.tested.push((bounds.clone(), trials.len()));
                let intents = trials.into_iter().map(|values| Intent { choice, values });
                seams.trials.extend(intents);
            }
        }
        seams
    }

    /// The trials that have no score yet.
    pub(super) fn untried(&self) -> &[Intent] {
        &self.trials[self.scores.len()..]
    }

    /// Takes the score of the first of those.
    pub(super) fn record(&mut self, score: f32) {
        self.scores.push(score);
    }

    /// Leaves the rest of the trials untried.
    pub(super) fn give_up(&mut self) {
        self.trials.truncate(self.scores.len());
    }

    /// `space` with the results of the boxes whose trials all have scores.
    pub(super) fn settle<Choice>(&self, mut space: Space<Choice>) -> Space<Choice> {
        let mut scores = &self.scores[..];
        for (bounds, count) in &self.tested {
            let Some(own) = scores.split_off(..*count) else {
                break;
            };
            for kind in space.kinds.iter_mut().filter(|kind| kind.bounds == *bounds) {
                kind.bounds.settle_seams(own);
            }
        }
        space
    }
}
