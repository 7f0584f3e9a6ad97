//! From a heatmap to strategies.

use forerun_core::job::{Job, ready};

use super::criteria::Criteria;
use super::mapping::Mapping;
use super::regions::Strategies;
use crate::heatmap::adaptive::Heatmap;
use crate::trials::error::SearchError;

/// Finds the distinct regions of a heatmap that reach a score.
///
/// A region is a hill in the chance of winning under an aiming error, as shots with that error
/// measure it. So scattered wins, as after many bounces, count as one region where they are dense,
/// and as noise where they are not. The map only says where to look.
///
/// ```
/// use forerun::Heatmap;
/// use forerun::design::{StrategyFinder, Verdict};
///
/// let score = |[x, _]: [f32; 2]| f32::from((1.0..3.0).contains(&x) || (6.0..7.0).contains(&x));
/// let mut map = Heatmap::new(0.0..10.0, 0.0..10.0, 7)?;
/// map.refine(2000, score);
///
/// let strategies = StrategyFinder::new(1.0, [0.2, 0.2]).find(&map, score)?;
/// assert_eq!(strategies.verdict(), Verdict::Several);
/// assert!((strategies[0].share - 0.2).abs() < 0.01);
/// assert!(strategies[0].chance.estimate() > 0.95);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use = "a finder does nothing until it is asked to find"]
pub struct StrategyFinder {
    criteria: Criteria,
}

impl StrategyFinder {
    /// A score of `threshold` or more wins. `aiming_error` is the standard deviation of a player's
    /// aim on each axis, in the heatmap's units. A miss goes as far as the map's
    /// [ranges](crate::ActionRange) allow.
    pub fn new(threshold: f32, aiming_error: [f32; 2]) -> Self {
        Self {
            criteria: Criteria::new(threshold, aiming_error.into()),
        }
    }

    /// A region is noise unless some aim in it wins this often. The default is 0.5.
    pub fn least_chance(mut self, chance: f32) -> Self {
        self.criteria.least_chance = chance;
        self
    }

    /// How many runs measure each strategy's chance. Up to twice as many choose its most
    /// forgiving action. The default is 200.
    pub fn runs(mut self, runs: u32) -> Self {
        self.criteria.runs = runs;
        self
    }

    /// The seed of the aiming errors. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.criteria.seed = seed;
        self
    }

    /// Finds the regions of `map`, and tries each with `score`: the function that refined the map.
    ///
    /// In a mean, a NaN score counts as the map's lowest, and an infinite one as the map's nearest
    /// finite score.
    ///
    /// # Errors
    /// If the map has no samples, or an option is out of range.
    pub fn find(
        &self,
        map: &Heatmap,
        score: impl Fn([f32; 2]) -> f32 + Sync,
    ) -> Result<Strategies, SearchError> {
        Ok(self.find_as_job(map, |point| ready(score(point)))?.finish())
    }

    /// [`find`](Self::find) as a [`Job`], with its own copy of the map. Its answer so far is the
    /// strategies that it has confirmed, once there is one.
    ///
    /// # Errors
    /// As for `find`.
    pub fn find_as_job<Trial, Start>(
        &self,
        map: &Heatmap,
        trial: Start,
    ) -> Result<impl Job<Output = Strategies> + use<Trial, Start>, SearchError>
    where
        Trial: Job<Output = f32> + Send,
        Start: Fn([f32; 2]) -> Trial + Sync,
    {
        self.criteria.check()?;
        if map.is_empty() {
            return Err(SearchError::EmptyHeatmap);
        }
        let trial = move |action: &[f32]| trial([action[0], action[1]]);
        let mapping = Mapping::new(self.criteria.clone(), map.sampler.clone(), map.len(), trial);
        Ok(mapping.map(|map| map.on_plane().expect("a heatmap has two ranges")))
    }
}
