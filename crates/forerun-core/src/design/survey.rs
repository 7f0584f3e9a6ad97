//! Estimates from a heatmap, and the simulations that confirm them.

use std::ops::Range;

use rayon::prelude::*;

use super::field::{SIDE, blur};
use super::{Chance, Strategy, StrategyFinder};
use crate::heatmap::Cells;
use crate::{Heatmap, Rng, Scored};

/// However exact the aim, wins this many cells apart are blurred together.
const LEAST_BLUR_CELLS: f32 = 2.0;
/// How many of a region's actions compete to be the most forgiving, each with its share of the runs.
const CANDIDATES: usize = 4;

/// What the heatmap suggests, cell by cell, before anything more is simulated.
pub(super) struct Survey<'a> {
    options: &'a StrategyFinder,
    pub(super) cells: Cells,
    /// The lowest and highest finite score.
    scale: [f32; 2],
    /// 1 where the nearest sample wins, and otherwise 0.
    pub(super) wins: Vec<f32>,
    pub(super) chances: Vec<f32>,
    /// The winning samples with their cells, from the best expected score down.
    pub(super) winners: Vec<(usize, Scored)>,
}

impl<'a> Survey<'a> {
    pub(super) fn new(options: &'a StrategyFinder, map: &Heatmap) -> Self {
        let cells = Cells {
            ranges: map.ranges(),
            size: [SIDE; 2],
        };
        let finite = || {
            map.samples()
                .map(|sample| sample.score)
                .filter(|score| score.is_finite())
        };
        let scale = [finite().reduce(f32::min), finite().reduce(f32::max)];
        let scale = scale.map(Option::unwrap_or_default);
        // Not the map's median, which would hide sparse wins and fill in sparse misses.
        let scores: Vec<f32> = (0..cells.count())
            .into_par_iter()
            .map(|cell| map.nearest_score(cells.centre(cell)))
            .collect();
        let wins: Vec<f32> = scores
            .iter()
            .map(|&score| f32::from(score >= options.threshold))
            .collect();
        let scores: Vec<f32> = scores
            .into_iter()
            .map(|score| finite_score(score, scale))
            .collect();

        let error_cells = [0, 1].map(|axis| {
            let range = &cells.ranges[axis];
            options.aiming_error[axis] / (range.end - range.start) * SIDE as f32
        });
        // A map with few samples has gaps that the level does not.
        let spacing_cells = SIDE as f32 / (map.len() as f32).sqrt();
        let least_blur = LEAST_BLUR_CELLS.max(spacing_cells / 2.0);
        let blur_cells = error_cells.map(|error| error.max(least_blur));
        let expected_scores = blur(&scores, blur_cells);
        let mut winners: Vec<(usize, Scored)> = map
            .samples()
            .filter(|sample| sample.score >= options.threshold)
            .map(|sample| (cells.index_of(sample.point), sample))
            .collect();
        winners.sort_by(|a, b| expected_scores[b.0].total_cmp(&expected_scores[a.0]));
        Self {
            options,
            cells,
            scale,
            chances: blur(&wins, blur_cells),
            wins,
            winners,
        }
    }

    /// The strategy in these sorted cells, unless simulation shows that they are speckle.
    pub(super) fn try_region(
        &self,
        cells: &[usize],
        share: f32,
        score: &(impl Fn([f32; 2]) -> f32 + Sync),
    ) -> Option<Strategy> {
        let inside = |(cell, _): &&(usize, Scored)| cells.binary_search(cell).is_ok();
        let winners = || self.winners.iter().filter(inside);
        let &(_, best) = first_best(winners(), |(_, action)| action.score)?;
        let &(_, safest) = first_best(winners(), |&&(cell, _)| self.chances[cell])?;

        let mut candidates = vec![safest];
        for &(_, action) in winners() {
            if candidates.len() < CANDIDATES
                && candidates
                    .iter()
                    .all(|other| self.are_apart(&action, other))
            {
                candidates.push(action);
            }
        }
        // The candidates meet the same errors, which makes a few runs enough to rank them.
        let runs = self.options.runs;
        let heat = runs..runs + runs.div_ceil(CANDIDATES as u32);
        let means = candidates
            .into_iter()
            .map(|action| (action, self.aim_at(action, heat.clone(), score).0));
        let (forgiving, _) = first_best(means, |&(_, mean)| mean)?;
        // Fresh errors, because the winner of the heats was partly lucky.
        let (expected_score, chance) = self.aim_at(forgiving, 0..runs, score);

        let is_enough = |chance: Chance| chance.estimate() >= self.options.least_chance;
        // The best mean score can come from a gamble, beside a safe way to win less.
        let is_strategy = is_enough(chance)
            || (safest != forgiving && is_enough(self.aim_at(safest, 0..runs, score).1));
        is_strategy.then_some(Strategy {
            share,
            best,
            forgiving,
            expected_score,
            chance,
        })
    }

    /// Whether a player could tell the two aims apart.
    fn are_apart(&self, a: &Scored, b: &Scored) -> bool {
        (0..2).any(|axis| {
            (a.point[axis] - b.point[axis]).abs() > self.options.aiming_error[axis] / 2.0
        })
    }

    /// The mean score and the chance of a win, with the errors of these runs.
    fn aim_at(
        &self,
        action: Scored,
        runs: Range<u32>,
        score: &(impl Fn([f32; 2]) -> f32 + Sync),
    ) -> (f32, Chance) {
        let shoot = |run: u32| {
            let mut rng = Rng::for_sample(self.options.seed, run.into());
            score([0, 1].map(|axis| {
                let range = &self.cells.ranges[axis];
                let aim = action.point[axis] + self.options.aiming_error[axis] * rng.normal();
                aim.clamp(range.start, range.end.next_down())
            }))
        };
        let scores: Vec<f32> = runs.into_par_iter().with_max_len(1).map(shoot).collect();
        let finite = scores
            .iter()
            .map(|&score| f64::from(finite_score(score, self.scale)));
        let mean = finite.sum::<f64>() / scores.len() as f64;
        let wins = scores.iter().map(|&score| score >= self.options.threshold);
        (mean as f32, Chance::count(wins))
    }
}

fn finite_score(score: f32, [lowest, highest]: [f32; 2]) -> f32 {
    if score.is_finite() {
        score
    } else {
        score.max(lowest).min(highest)
    }
}

fn first_best<T>(items: impl Iterator<Item = T>, merit: impl Fn(&T) -> f32) -> Option<T> {
    items.reduce(|best, item| {
        if merit(&item) > merit(&best) {
            item
        } else {
            best
        }
    })
}
