//! The settings of a one-shot search.

use std::ops::Range;

use super::bounds::Bounds;
use super::cma::Cma;
use super::error::{check_count, check_fraction};
use super::explorer::{FIRST_STEP, GENERATION};
use super::{Search, SearchError};
use crate::limits::MAX_POPULATION;

/// The settings of a [`Search`], from [`Search::builder`].
#[derive(Clone, Debug)]
#[must_use = "a builder does nothing until it is built"]
pub struct SearchBuilder {
    ranges: Vec<Range<f32>>,
    seed: u64,
    start: Option<Vec<f32>>,
    step_size: Option<f32>,
    population: Option<usize>,
    separation: Option<f32>,
    is_chaotic: bool,
}

/// Checked settings, with lengths as fractions of the ranges.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) bounds: Bounds,
    pub(super) step_size: f64,
    pub(super) population: usize,
    pub(super) separation: Option<f64>,
    pub(super) is_chaotic: bool,
}

impl SearchBuilder {
    pub(super) fn new(ranges: Vec<Range<f32>>) -> Self {
        Self {
            ranges,
            seed: 0,
            start: None,
            step_size: None,
            population: None,
            separation: None,
            is_chaotic: false,
        }
    }

    /// Fixes the random draws. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// For a score that a tiny change of the action can change greatly, as in pinball, or that is
    /// mostly flat. The search samples the ranges evenly, and varies its best trials only while
    /// that scores better than sampling does. On a smooth score it is less precise than the default.
    pub fn chaotic(mut self) -> Self {
        self.is_chaotic = true;
        self
    }

    /// Tries `point` first and searches around it, so the result is never worse.
    pub fn start_from(mut self, point: &[f32]) -> Self {
        self.start = Some(point.to_vec());
        self
    }

    /// The standard deviation of the first steps of each climb, as a fraction of each range. The
    /// default is 0.25, or 0.05 with [`distinct`](Self::distinct), or 0.002 with
    /// [`chaotic`](Self::chaotic).
    pub fn step_size(mut self, fraction: f32) -> Self {
        self.step_size = Some(fraction);
        self
    }

    /// The trials in a generation, which run in parallel. More cope better with a score that has
    /// many small peaks. The default is `4 + 3 ln(parameters)`, or 8 with
    /// [`chaotic`](Self::chaotic).
    pub fn population(mut self, trials: usize) -> Self {
        self.population = Some(trials);
        self
    }

    /// Looks for several [`solutions`](Search::solutions). Two are distinct if they differ in
    /// some parameter by at least `separation`, as a fraction of its range.
    pub fn distinct(mut self, separation: f32) -> Self {
        self.separation = Some(separation);
        self
    }

    /// The search, with nothing tried yet.
    ///
    /// # Errors
    /// If there are no ranges or over [`MAX_RANGES`](crate::limits::MAX_RANGES), one is empty or
    /// not finite, the starting point is outside them, a fraction is not in (0, 1], or the
    /// population is under 4 or over [`MAX_POPULATION`].
    pub fn build(self) -> Result<Search, SearchError> {
        let bounds = Bounds::new(self.ranges)?;
        let (default_population, default_step_size) = if self.is_chaotic {
            (GENERATION, FIRST_STEP as f32)
        } else {
            // Narrow descents stay on the hill where they start, and wide ones find the highest.
            let step_size = self.separation.map_or(0.25, |_| 0.05);
            (Cma::default_population(bounds.len()), step_size)
        };
        let population = self.population.unwrap_or(default_population);
        check_count("the population", population, 4..=MAX_POPULATION)?;
        let step_size = self.step_size.unwrap_or(default_step_size);
        check_fraction("the step size", step_size)?;
        if let Some(separation) = self.separation {
            check_fraction("the separation", separation)?;
        }
        if let Some(start) = &self.start {
            bounds.check_start(start)?;
        }
        let settings = Settings {
            bounds,
            step_size: step_size.into(),
            population,
            separation: self.separation.map(f64::from),
            is_chaotic: self.is_chaotic,
        };
        Ok(Search::new(settings, self.start, self.seed))
    }
}
