//! What a heatmap suggests, cell by cell, before anything more is simulated.

use forerun_core::job::Meter;

use super::basins::Basins;
use super::criteria::Criteria;
use super::field::{Blur, SIDE};
use crate::heatmap::adaptive::Heatmap;
use crate::heatmap::cells::Cells;
use crate::heatmap::image::Span;
use crate::trials::scored::Scored;
use crate::trials::series::Scan;

/// However exact the aim, wins this many cells apart are blurred together.
const LEAST_BLUR_CELLS: f32 = 2.0;

pub(super) struct Survey {
    threshold: f32,
    pub(super) cells: Cells,
    pub(super) span: Span,
    scan: Scan,
    /// The nearest sample's score, made finite.
    scores: Vec<f32>,
    /// 1 where the nearest sample wins, and otherwise 0.
    wins: Vec<f32>,
    expected_scores: Blur,
    chances: Blur,
    /// The winning samples with their cells, from the best expected score down.
    winners: Option<Vec<(usize, Scored)>>,
    basins: Basins,
}

impl Survey {
    pub(super) fn new(criteria: &Criteria, map: &Heatmap) -> Self {
        let cells = Cells {
            bounds: map.bounds().clone(),
            size: [SIDE; 2],
        };
        let error_cells = [0, 1].map(|axis| {
            let range = &cells.bounds[axis];
            criteria.aiming_error[axis] / (range.end - range.start) * SIDE as f32
        });
        // A map with few samples has gaps that the level does not.
        let spacing_cells = SIDE as f32 / (map.len() as f32).sqrt();
        let least_blur = LEAST_BLUR_CELLS.max(spacing_cells / 2.0);
        let blur_cells = error_cells.map(|error| error.max(least_blur));
        Self {
            threshold: criteria.threshold,
            span: Span::of(map.samples().map(|sample| sample.score)),
            scan: Scan::default(),
            scores: Vec::with_capacity(cells.count()),
            wins: Vec::with_capacity(cells.count()),
            expected_scores: Blur::new(blur_cells),
            chances: Blur::new(blur_cells),
            winners: None,
            basins: Basins::new(criteria.least_chance),
            cells,
        }
    }

    /// The sorted cells of each region, once the survey is done. They are given once.
    pub(super) fn resume(&mut self, map: &Heatmap, meter: &Meter) -> Option<Vec<Vec<usize>>> {
        // Not the map's median, which would hide sparse wins and fill in sparse misses.
        let nearest = |cell| map.nearest_score(self.cells.centre(cell));
        let take = |scores: Vec<f32>| {
            for score in scores {
                self.wins.push(f32::from(score >= self.threshold));
                self.scores.push(self.span.make_finite(score));
            }
        };
        self.scan
            .run(self.cells.count(), meter, nearest, take)
            .then_some(())?;
        let expected_scores = self.expected_scores.resume(&self.scores, meter)?;
        if self.winners.is_none() {
            meter.take_tick().then_some(())?;
            let mut winners: Vec<(usize, Scored)> = map
                .samples()
                .filter(|sample| sample.score >= self.threshold)
                .map(|sample| (self.cells.index_of(sample.point), sample))
                .collect();
            winners.sort_by(|a, b| expected_scores[b.0].total_cmp(&expected_scores[a.0]));
            self.winners = Some(winners);
        }
        let chances = self.chances.resume(&self.wins, meter)?;
        self.basins.resume(chances, meter)
    }

    pub(super) fn winners(&self) -> &[(usize, Scored)] {
        self.winners.as_deref().unwrap_or_default()
    }

    /// The estimated chance of winning when aiming at a cell.
    pub(super) fn chance_at(&self, cell: usize) -> f32 {
        self.chances.blurred()[cell]
    }

    /// The winning actions in `cells` as a share of all actions.
    pub(super) fn share_of(&self, cells: &[usize]) -> f32 {
        cells.iter().map(|&cell| self.wins[cell]).sum::<f32>() / self.wins.len() as f32
    }
}
