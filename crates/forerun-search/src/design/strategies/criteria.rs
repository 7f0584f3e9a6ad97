//! What counts as a strategy, and how that is measured.

use crate::trials::error::{SearchError, check_aiming_error, check_runs};

const DEFAULT_LEAST_CHANCE: f32 = 0.5;
const DEFAULT_RUNS: u32 = 200;
/// Two aims are in one region if the chance between them stays over this share of the least chance.
const PASS: f32 = 0.5;
/// A few shots can read low, so only a chance under this share of the least is taken for noise.
const HOPE: f32 = 0.75;

/// The options that a finder and a mapper share.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Criteria {
    pub(super) threshold: f32,
    /// A standard deviation for each axis.
    pub(super) aiming_error: Vec<f32>,
    pub(super) least_chance: f32,
    pub(super) runs: u32,
    pub(super) seed: u64,
}

impl Criteria {
    pub(super) fn new(threshold: f32, aiming_error: Vec<f32>) -> Self {
        Self {
            threshold,
            aiming_error,
            least_chance: DEFAULT_LEAST_CHANCE,
            runs: DEFAULT_RUNS,
            seed: 0,
        }
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        if self.threshold.is_nan() {
            return Err(SearchError::InvalidThreshold);
        }
        check_aiming_error(&self.aiming_error)?;
        if !(self.least_chance > 0.0 && self.least_chance < 1.0) {
            return Err(SearchError::InvalidProbability(self.least_chance));
        }
        check_runs(self.runs)
    }

    pub(super) fn pass(&self) -> f32 {
        PASS * self.least_chance
    }

    pub(super) fn is_hopeful(&self, chance: f32) -> bool {
        chance >= HOPE * self.least_chance
    }

    pub(super) fn wins(&self, score: f32) -> bool {
        score >= self.threshold
    }
}
