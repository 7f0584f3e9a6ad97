//! Strategies of an action with any few parameters.

use forerun_core::job::{Job, ready};

use super::criteria::Criteria;
use super::map::StrategyMap;
use super::mapping::Mapping;
use crate::heatmap::adaptive::Heatmap;
use crate::heatmap::sampler::Sampler;
use crate::limits::{MAX_COORDINATES, MAX_PARAMETERS};
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_count};
use crate::trials::range::ActionRange;

const DEFAULT_SAMPLES: usize = 4096;

/// Finds the distinct ways to win with an action of one to six parameters.
///
/// It samples the actions itself. With two parameters the results are those of a [`Heatmap`] and a
/// [`StrategyFinder`](crate::design::StrategyFinder) with the same seed.
///
/// ```
/// use forerun::design::{StrategyMapper, Verdict};
///
/// // A hard shot wins, if it is early or late.
/// let score = |action: &[f32]| f32::from(action[1] > 8.0 && !(0.5..1.5).contains(&action[2]));
/// let map = StrategyMapper::new(1.0)
///     .parameter(0.0..90.0, 1.0) // angle
///     .parameter(3.0..12.0, 0.2) // power
///     .parameter(0.0..2.0, 0.05) // wait
///     .map(score)?;
/// assert_eq!((map.len(), map.verdict()), (2, Verdict::Several));
/// assert!(map[0].chance.estimate() > 0.9);
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a mapper does nothing until it is asked to map"]
pub struct StrategyMapper {
    criteria: Criteria,
    ranges: Vec<ActionRange>,
    samples: usize,
}

impl StrategyMapper {
    /// A score of `threshold` or more wins.
    pub fn new(threshold: f32) -> Self {
        Self {
            criteria: Criteria::new(threshold, Vec::new()),
            ranges: Vec::new(),
            samples: DEFAULT_SAMPLES,
        }
    }

    /// Adds a parameter to the action. `error` is the standard deviation of a player's aim at it.
    /// A miss goes as far as the [range](ActionRange) allows.
    pub fn parameter(mut self, range: impl Into<ActionRange>, error: f32) -> Self {
        self.ranges.push(range.into());
        self.criteria.aiming_error.push(error);
        self
    }

    /// How many actions are sampled first. The default is 4,096. More follow, to sweep each
    /// parameter at the scale of its error.
    pub fn samples(mut self, samples: usize) -> Self {
        self.samples = samples;
        self
    }

    /// As [`StrategyFinder::least_chance`](crate::design::StrategyFinder::least_chance).
    pub fn least_chance(mut self, chance: f32) -> Self {
        self.criteria.least_chance = chance;
        self
    }

    /// As [`StrategyFinder::runs`](crate::design::StrategyFinder::runs).
    pub fn runs(mut self, runs: u32) -> Self {
        self.criteria.runs = runs;
        self
    }

    /// The seed of the samples and the aiming errors. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.criteria.seed = seed;
        self
    }

    /// Samples `score`, which gets a value for each parameter, and finds its regions, in parallel.
    ///
    /// In a mean, a NaN score counts as the lowest sample's, and an infinite one as the nearest
    /// finite sample's.
    ///
    /// # Errors
    /// If there is no parameter or over [`MAX_PARAMETERS`], or an option is out of range. Nothing
    /// is simulated then.
    pub fn map(&self, score: impl Fn(&[f32]) -> f32 + Sync) -> Result<StrategyMap, SearchError> {
        Ok(self.map_as_job(|action| ready(score(action)))?.finish())
    }

    /// [`map`](Self::map) as a [`Job`]. Its answer so far is the strategies that it has confirmed,
    /// once there is one.
    ///
    /// # Errors
    /// As for `map`.
    pub fn map_as_job<Trial, Start>(
        &self,
        trial: Start,
    ) -> Result<impl Job<Output = StrategyMap> + use<Trial, Start>, SearchError>
    where
        Trial: Job<Output = f32> + Send,
        Start: Fn(&[f32]) -> Trial + Sync,
    {
        let parameters = self.ranges.len();
        check_count("the number of parameters", parameters, 1..=MAX_PARAMETERS)?;
        let bounds = Bounds::new(self.ranges.clone())?;
        check_count(
            "the number of samples",
            self.samples,
            1..=MAX_COORDINATES / parameters,
        )?;
        self.criteria.check()?;
        let sampler = match parameters {
            2 => Heatmap::within(bounds, self.criteria.seed).sampler,
            _ => Sampler::within(bounds, self.criteria.seed)
                .at_edges()
                .uniform_first(0),
        };
        Ok(Mapping::new(
            self.criteria.clone(),
            sampler,
            self.samples,
            trial,
        ))
    }
}
