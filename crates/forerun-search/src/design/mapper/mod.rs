//! Strategies of an action with any few parameters.
//!
//! A grid fine enough to blur has too many cells in three dimensions or more. So climbers start
//! from winning samples and climb the chance of winning by simulation, and two are in one region if
//! the way between them keeps that chance up.

mod choice;
mod climber;
mod clusters;
pub(crate) mod map;
mod player;

use std::ops::Range;

use forerun_core::Rng;

use super::criteria::Criteria;
use super::finder::StrategyFinder;
use crate::heatmap::adaptive::Heatmap;
use crate::heatmap::sampler::Sampler;
use crate::limits::{MAX_COORDINATES, MAX_PARAMETERS};
use crate::trials::bounds::Bounds;
use crate::trials::error::{SearchError, check_count};
use crate::trials::scored::Scored;
use clusters::Clusters;
use map::StrategyMap;
use player::{Player, in_parallel};

const DEFAULT_SAMPLES: usize = 4096;

/// Finds the distinct ways to win with an action of one to six parameters.
///
/// It samples the actions itself. With two parameters the results are those of a [`Heatmap`] and a
/// [`StrategyFinder`] with the same seed.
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
    ranges: Vec<Range<f32>>,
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
    /// An aim outside the range is clamped to it.
    pub fn parameter(mut self, range: Range<f32>, error: f32) -> Self {
        self.ranges.push(range);
        self.criteria.aiming_error.push(error);
        self
    }

    /// How many actions are sampled before any region is tried. The default is 4,096.
    pub fn samples(mut self, samples: usize) -> Self {
        self.samples = samples;
        self
    }

    /// As [`StrategyFinder::least_chance`].
    pub fn least_chance(mut self, chance: f32) -> Self {
        self.criteria.least_chance = chance;
        self
    }

    /// As [`StrategyFinder::runs`].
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
        let parameters = self.ranges.len();
        check_count("the number of parameters", parameters, 1..=MAX_PARAMETERS)?;
        let bounds = Bounds::new(self.ranges.clone())?;
        check_count(
            "the number of samples",
            self.samples,
            1..=MAX_COORDINATES / parameters,
        )?;
        self.criteria.check()?;
        match parameters {
            2 => self.map_plane(bounds, &score),
            _ => Ok(self.map_space(bounds, &score)),
        }
    }

    fn map_plane(
        &self,
        bounds: Bounds,
        score: &(dyn Fn(&[f32]) -> f32 + Sync),
    ) -> Result<StrategyMap, SearchError> {
        let mut heatmap = Heatmap::within(bounds, self.criteria.seed);
        heatmap.refine(self.samples, |point| score(&point));
        let finder = StrategyFinder {
            criteria: self.criteria.clone(),
        };
        let strategies = finder.find(&heatmap, |point| score(&point))?;
        Ok(StrategyMap::of_plane(heatmap, strategies))
    }

    fn map_space(&self, bounds: Bounds, score: &(dyn Fn(&[f32]) -> f32 + Sync)) -> StrategyMap {
        let mut rng = Rng::new(self.criteria.seed);
        let sampler = Sampler::within(bounds, rng.next_u64());
        let mut sampler = sampler.at_edges().uniform_first(0);
        // The sampler's own even draws favour the corners, which would skew each region's share.
        let (uniform, seed) = (self.samples.div_ceil(2), rng.next_u64());
        let draw = |index: usize| {
            let mut rng = Rng::for_sample(seed, index as u64);
            let point = Vec::from_iter(self.ranges.iter().map(|range| rng.range(range.clone())));
            Scored {
                score: score(&point),
                point,
            }
        };
        for Scored { point, score } in in_parallel(uniform, draw) {
            sampler
                .insert(&point, score)
                .expect("the point is in range, and there is room");
        }
        sampler.refine(self.samples - uniform, score);

        let player = Player::new(&self.criteria, &sampler, score);
        let clusters = Clusters::explore(&player, &sampler, &mut rng);
        let shares = clusters.shares(&player, &Vec::from_iter(sampler.samples().take(uniform)));
        let clusters = clusters.climbers_by_cluster().into_iter();
        let mut list = Vec::from_iter(clusters.filter_map(|(cluster, climbers)| {
            choice::strategy(&player, &climbers, shares[cluster], &mut rng)
        }));
        list.sort_by(|a, b| b.share.total_cmp(&a.share));
        StrategyMap::of_space(sampler, list, self.criteria.threshold)
    }
}
