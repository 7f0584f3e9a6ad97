//! What a mapper found.

use std::fmt;

use crate::design::strategy::{Strategies, Strategy, Verdict};
use crate::heatmap::adaptive::Heatmap;
use crate::heatmap::sampler::Sampler;
use crate::trials::scored::{self, Scored};

/// What a [`StrategyMapper`](super::StrategyMapper) found. It derefs to a slice of strategies, the
/// largest first.
#[derive(Clone)]
pub struct StrategyMap {
    list: Vec<Strategy<Vec<f32>>>,
    verdict: Verdict,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Plane(Heatmap, Strategies),
    Space(Sampler),
}

impl StrategyMap {
    /// Whether the level can be won, and in how many ways.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Each action that was sampled, and its score.
    pub fn samples(&self) -> impl Iterator<Item = Scored<Vec<f32>>> {
        let (plane, space) = match &self.source {
            Source::Plane(heatmap, _) => (Some(heatmap.samples().map(owned)), None),
            Source::Space(sampler) => (None, Some(sampler.samples().map(owned))),
        };
        plane
            .into_iter()
            .flatten()
            .chain(space.into_iter().flatten())
    }

    /// The top-scoring action of the samples and the strategies. `None` if every score is NaN.
    #[must_use]
    pub fn best(&self) -> Option<Scored<Vec<f32>>> {
        scored::best(
            self.samples()
                .chain(self.iter().map(|strategy| strategy.best.clone())),
        )
    }

    /// With two parameters, the heatmap and the regions on it, for drawing.
    #[must_use]
    pub fn heatmap(&self) -> Option<(&Heatmap, &Strategies)> {
        match &self.source {
            Source::Plane(heatmap, strategies) => Some((heatmap, strategies)),
            Source::Space(_) => None,
        }
    }

    pub(super) fn of_plane(heatmap: Heatmap, strategies: Strategies) -> Self {
        let mapped = |strategy: &Strategy| Strategy {
            share: strategy.share,
            best: owned(strategy.best),
            forgiving: owned(strategy.forgiving),
            expected_score: strategy.expected_score,
            chance: strategy.chance,
            safe: owned(strategy.safe),
            safe_chance: strategy.safe_chance,
        };
        Self {
            list: strategies.iter().map(mapped).collect(),
            verdict: strategies.verdict(),
            source: Source::Plane(heatmap, strategies),
        }
    }

    pub(super) fn of_space(
        sampler: Sampler,
        list: Vec<Strategy<Vec<f32>>>,
        threshold: f32,
    ) -> Self {
        let has_a_win = sampler.best().is_some_and(|best| best.score >= threshold);
        let verdict = Verdict::of(list.len(), has_a_win);
        Self {
            list,
            verdict,
            source: Source::Space(sampler),
        }
    }
}

pub(super) fn owned(Scored { point, score }: Scored<impl AsRef<[f32]>>) -> Scored<Vec<f32>> {
    Scored {
        point: point.as_ref().to_vec(),
        score,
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
            .field("verdict", &self.verdict)
            .field("list", &self.list)
            .finish_non_exhaustive()
    }
}
