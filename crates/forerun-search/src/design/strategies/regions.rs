//! Strategies on a heatmap. Their regions are on a grid, which is for drawing and decides nothing.

use std::fmt;
use std::sync::Arc;

use super::strategy::{Strategy, Verdict};
use crate::heatmap::cells::Cells;
use crate::heatmap::sampler::Sampler;
use crate::trials::desk::pause;

/// The cells along each side.
const SIDE: usize = 256;
/// Cells that are worked out between pauses.
const BATCH: usize = 128;
/// Five equally likely misses, in errors.
const MISSES: [f32; 5] = [-1.28, -0.52, 0.0, 0.52, 1.28];
/// A cell is in a region if that has so many of the 25 misses around it.
const LEAST_HITS: usize = 5;
/// Its multiples spread evenly over 0 to 1.
const GOLDEN_STRIDE: f32 = 0.618_034;

#[derive(PartialEq)]
pub(super) struct Regions {
    cells: Cells,
    /// Each cell's cluster.
    clusters: Vec<Option<usize>>,
    /// For each cluster, how many cells its wins fill.
    areas: Vec<u32>,
}

impl Regions {
    /// Gives each cell the cluster of its nearest sample.
    pub(super) async fn scan(sampler: &Sampler, of_samples: &[Option<usize>]) -> Self {
        let cells = Cells {
            bounds: sampler.bounds().clone(),
            size: [SIDE; 2],
        };
        let (mut clusters, mut areas) = (Vec::with_capacity(cells.count()), Vec::new());
        for cell in 0..cells.count() {
            // Not the centres, all of which a band that is narrower than a cell could miss.
            let [column, row] = [cell % SIDE, cell / SIDE].map(|index| index as f32);
            let place = [
                column + (row * GOLDEN_STRIDE).fract(),
                row + (column * GOLDEN_STRIDE).fract(),
            ];
            let nearest = sampler.nearest_sample(&cells.point(place));
            clusters.push(nearest.and_then(|sample| of_samples[sample]));
            if let Some(cluster) = clusters[cell] {
                areas.resize(areas.len().max(cluster + 1), 0);
                areas[cluster] += 1;
            }
            if cell % BATCH == 0 {
                pause().await;
            }
        }
        for (index, &cluster) in of_samples.iter().enumerate() {
            if cluster.is_some() {
                let point = sampler.sample(index).point;
                clusters[cells.index_of([point[0], point[1]])] = cluster;
            }
        }
        Self {
            cells,
            clusters,
            areas,
        }
    }

    /// The cluster's winning actions as a share of all actions.
    pub(super) fn share_of(&self, cluster: usize) -> f32 {
        self.areas
            .get(cluster)
            .map_or(0.0, |&area| area as f32 / self.cells.count() as f32)
    }

    /// Gives each cell the cluster that misses from it mostly land in, which closes up scattered wins.
    pub(super) async fn blur(&mut self, aiming_error: &[f32]) {
        let bounds = &self.cells.bounds;
        // For each axis and each place along it, the places of its misses.
        let [columns, rows] = [0, 1].map(|axis| {
            let error = aiming_error[axis] / bounds.width(axis) as f32 * SIDE as f32;
            let steps = MISSES.map(|miss| (miss * error.clamp(1.0, SIDE as f32)).round() as isize);
            let land = |place: isize| match bounds.wraps(axis) {
                true => place.rem_euclid(SIDE as isize) as usize,
                false => place.clamp(0, SIDE as isize - 1) as usize,
            };
            Vec::from_iter((0..SIDE as isize).map(|place| steps.map(|step| land(place + step))))
        });
        let (mut blurred, mut hits) = (Vec::with_capacity(self.clusters.len()), Vec::new());
        for cell in 0..self.clusters.len() {
            hits.clear();
            for row in rows[cell / SIDE] {
                let around = columns[cell % SIDE].map(|column| self.clusters[row * SIDE + column]);
                hits.extend(around.into_iter().flatten());
            }
            hits.sort_unstable();
            let most = hits.chunk_by(|a, b| a == b).max_by_key(|hits| hits.len());
            let cluster = most
                .filter(|hits| hits.len() >= LEAST_HITS)
                .map(|hits| hits[0]);
            blurred.push(cluster);
            if cell % BATCH == 0 {
                pause().await;
            }
        }
        self.clusters = blurred;
    }
}

/// What a [`StrategyFinder`](crate::design::StrategyFinder) found. It derefs to a slice of
/// strategies, the largest first.
#[derive(Clone, PartialEq)]
pub struct Strategies {
    pub(super) list: Vec<Strategy>,
    pub(super) verdict: Verdict,
    /// Each strategy's cluster.
    pub(super) clusters: Vec<usize>,
    pub(super) regions: Arc<Regions>,
}

impl Strategies {
    /// Whether the level can be won, and in how many ways.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The index of the strategy whose region holds `point`. A region has a margin of near misses.
    /// A point outside a range wraps, or is clamped to it.
    #[must_use]
    pub fn region_at(&self, point: [f32; 2]) -> Option<usize> {
        let cell = self.regions.cells.index_of(point);
        let aimed_here = (0..self.len()).find(|&strategy| self.cell_of(strategy) == Some(cell));
        aimed_here.or_else(|| self.strategy_in(cell))
    }

    /// The border of a strategy's region, as short lines in no order, in the heatmap's units.
    #[must_use]
    pub fn outline(&self, strategy: usize) -> Vec<[[f32; 2]; 2]> {
        let aim = self.cell_of(strategy);
        let has = |cell: usize| aim == Some(cell) || self.strategy_in(cell) == Some(strategy);
        let holds =
            |column: usize, row: usize| column < SIDE && row < SIDE && has(row * SIDE + column);
        let mut lines = Vec::new();
        for (column, row) in (0..=SIDE).flat_map(|row| (0..=SIDE).map(move |c| (c, row))) {
            let line_to =
                |end| [[column, row], end].map(|corner| self.regions.cells.corner(corner));
            if holds(column, row) != holds(column.wrapping_sub(1), row) {
                lines.push(line_to([column, row + 1]));
            }
            if holds(column, row) != holds(column, row.wrapping_sub(1)) {
                lines.push(line_to([column + 1, row]));
            }
        }
        lines
    }

    /// The cell of its most forgiving action, which a region holds however small it is.
    fn cell_of(&self, strategy: usize) -> Option<usize> {
        let aim = self.get(strategy)?.forgiving.point;
        Some(self.regions.cells.index_of(aim))
    }

    fn strategy_in(&self, cell: usize) -> Option<usize> {
        let cluster = self.regions.clusters[cell]?;
        self.clusters.iter().position(|&other| other == cluster)
    }
}

impl std::ops::Deref for Strategies {
    type Target = [Strategy];

    fn deref(&self) -> &[Strategy] {
        &self.list
    }
}

impl fmt::Debug for Strategies {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Strategies")
            .field("list", &self.list)
            .finish_non_exhaustive()
    }
}
