//! The first trials of a search over a full turn, which show whether that wraps.

use super::settings::Settings;

#[derive(Clone, Debug)]
pub(super) struct Seams {
    pub(super) settings: Settings,
    pub(super) start: Option<Vec<f32>>,
    pub(super) seed: u64,
    /// The start, if there is one, and then the seam trials.
    points: Vec<Vec<f32>>,
    scores: Vec<f32>,
}

impl Seams {
    pub(super) fn new(settings: Settings, start: Option<Vec<f32>>, seed: u64) -> Self {
        let trials = settings.bounds.seam_trials();
        Self {
            points: start.iter().cloned().chain(trials).collect(),
            scores: Vec::new(),
            settings,
            start,
            seed,
        }
    }

    pub(super) fn waiting(&self) -> &[Vec<f32>] {
        &self.points[self.scores.len()..]
    }

    /// Takes the score of the first waiting point. The last one settles the seams.
    pub(super) fn record(&mut self, score: f32) {
        self.scores.push(score);
        if self.waiting().is_empty() {
            let scores = &self.scores[self.start.iter().len()..];
            self.settings.bounds.settle_seams(scores);
        }
    }

    pub(super) fn score_of_start(&self) -> Option<f32> {
        self.start.as_ref().and(self.scores.first().copied())
    }
}
