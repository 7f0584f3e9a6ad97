//! What a mapper found.

use std::fmt;
use std::sync::Arc;

use super::regions::{Regions, Strategies};
use super::strategy::{Strategy, Verdict};
use crate::heatmap::adaptive::Heatmap;
use crate::heatmap::sampler::Sampler;
use crate::trials::range::ActionRange;
use crate::trials::scored::{self, Scored, owned};

/// What a [`StrategyMapper`](crate::design::StrategyMapper) found. It derefs to a slice of
/// strategies, the largest first.
#[derive(Clone)]
pub struct StrategyMap {
    list: Vec<Strategy<Vec<f32>>>,
    /// Each strategy's cluster.
    clusters: Vec<usize>,
    has_a_win: bool,
    sampler: Arc<Sampler>,
    /// Each sample's cluster.
    of_samples: Arc<[Option<usize>]>,
    regions: Option<Arc<Regions>>,
}

impl StrategyMap {
    /// Whether the level can be won, and in how many ways.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.list.len(), self.has_a_win)
    }

    /// The range of each parameter. A full turn whose ends played alike now wraps.
    pub fn ranges(&self) -> impl ExactSizeIterator<Item = ActionRange> {
        let bounds = self.sampler.bounds();
        (0..bounds.len()).map(|axis| bounds.range(axis))
    }

    /// Each action that was sampled, and its score.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = Scored<Vec<f32>>> {
        self.sampler.samples().map(owned)
    }

    /// The winning samples in the region of the strategy with this index.
    pub fn wins_of(&self, strategy: usize) -> impl Iterator<Item = Scored<Vec<f32>>> {
        let cluster = self.clusters.get(strategy).into_iter();
        cluster.flat_map(|&cluster| self.samples_of(cluster).map(owned))
    }

    /// The top-scoring action of the samples and the strategies. `None` if every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<Scored<Vec<f32>>> {
        let of_strategies = self.iter().map(|strategy| strategy.best.clone());
        scored::best(
            self.sampler
                .best()
                .map(owned)
                .into_iter()
                .chain(of_strategies),
        )
    }

    /// With two parameters, a heatmap of the samples and the regions on it, for drawing.
    #[must_use]
    pub fn heatmap(&self) -> Option<(Heatmap, Strategies)> {
        let (strategies, sampler) = (self.on_plane()?, Sampler::clone(&self.sampler));
        Some((Heatmap { sampler }, strategies))
    }

    /// `None` unless there are two parameters.
    pub(super) fn on_plane(&self) -> Option<Strategies> {
        let regions = self.regions.clone()?;
        let pair = |action: &Scored<Vec<f32>>| Scored {
            point: [action.point[0], action.point[1]],
            score: action.score,
        };
        let on_plane = |strategy: &Strategy<Vec<f32>>| Strategy {
            share: strategy.share,
            best: pair(&strategy.best),
            forgiving: pair(&strategy.forgiving),
            expected_score: strategy.expected_score,
            chance: strategy.chance,
            stopped: strategy.stopped,
            safe: pair(&strategy.safe),
            safe_chance: strategy.safe_chance,
        };
        Some(Strategies {
            list: self.iter().map(on_plane).collect(),
            verdict: self.verdict(),
            clusters: self.clusters.clone(),
            regions,
        })
    }

    /// A map with no strategies yet.
    pub(super) fn new(
        sampler: Arc<Sampler>,
        of_samples: &[Option<usize>],
        regions: Option<Regions>,
        has_a_win: bool,
    ) -> Self {
        Self {
            list: Vec::new(),
            clusters: Vec::new(),
            has_a_win,
            sampler,
            of_samples: of_samples.into(),
            regions: regions.map(Arc::new),
        }
    }

    pub(super) fn add(&mut self, strategy: Strategy<Vec<f32>>, cluster: usize) {
        self.list.push(strategy);
        self.clusters.push(cluster);
    }

    pub(super) fn samples_of(&self, cluster: usize) -> impl Iterator<Item = Scored<&[f32]>> {
        let samples = self.sampler.samples().zip(self.of_samples.iter());
        samples.filter_map(move |(sample, &other)| (other == Some(cluster)).then_some(sample))
    }
}

impl std::ops::Deref for StrategyMap {
    type Target = [Strategy<Vec<f32>>];

    fn deref(&self) -> &[Strategy<Vec<f32>>] {
        &self.list
    }
}

impl fmt::Debug for StrategyMap {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("StrategyMap")
            .field("verdict", &self.verdict())
            .field("list", &self.list)
            .finish_non_exhaustive()
    }
}
