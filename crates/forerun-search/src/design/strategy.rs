//! The distinct ways to win a level.

use std::fmt;

use super::chance::Chance;
use crate::heatmap::cells::Cells;
use crate::trials::scored::Scored;

/// One region of winning actions.
///
/// On a heatmap an action is `[f32; 2]`. A [`StrategyMapper`](super::StrategyMapper) gives it a
/// value for each parameter, and estimates the share and the best action from samples.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strategy<Point = [f32; 2]> {
    /// Its winning actions' share of the whole action space, from 0 to 1.
    pub share: f32,
    /// Its top-scoring action. Of several, the one with the best surroundings.
    pub best: Scored<Point>,
    /// The winning action with the best mean score under the aiming error.
    pub forgiving: Scored<Point>,
    /// The mean score of aiming at `forgiving`.
    pub expected_score: f32,
    /// The chance of reaching the threshold when aiming at `forgiving`.
    pub chance: Chance,
    /// An action that wins at least as often as the option `least_chance` asks. It is `forgiving`,
    /// unless that is a gamble on a high score.
    pub safe: Scored<Point>,
    /// The chance of reaching the threshold when aiming at `safe`.
    pub safe_chance: Chance,
}

/// Whether a level can be won, and in how many ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No sample of the heatmap wins. A win may still hide between them.
    Unsolvable,
    /// Some samples win, but no aim wins often enough under the aiming error.
    PixelPerfect,
    /// There is one strategy.
    OneSolution,
    /// There are two or more.
    Several,
}

impl Verdict {
    pub(super) fn of(strategies: usize, has_a_win: bool) -> Self {
        match strategies {
            0 if has_a_win => Self::PixelPerfect,
            0 => Self::Unsolvable,
            1 => Self::OneSolution,
            _ => Self::Several,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Unsolvable => "unsolvable",
            Self::PixelPerfect => "pixel-perfect",
            Self::OneSolution => "one solution",
            Self::Several => "several",
        })
    }
}

/// What a [`StrategyFinder`](super::StrategyFinder) found. It derefs to a slice of strategies,
/// the largest first.
#[derive(Clone, PartialEq)]
pub struct Strategies {
    pub(super) list: Vec<Strategy>,
    pub(super) has_a_win: bool,
    pub(super) cells: Cells,
    /// Each cell's index in `list`.
    pub(super) regions: Vec<Option<usize>>,
}

impl Strategies {
    /// Whether the level can be won, and in how many ways.
    #[must_use]
    pub fn verdict(&self) -> Verdict {
        Verdict::of(self.list.len(), self.has_a_win)
    }

    /// The index of the strategy whose region holds `point`. A region has a margin of near misses.
    /// A point outside a range is clamped to it.
    #[must_use]
    pub fn region_at(&self, point: [f32; 2]) -> Option<usize> {
        self.regions[self.cells.index_of(point)]
    }

    /// The border of a strategy's region, as short lines in no order, in the heatmap's units.
    #[must_use]
    pub fn outline(&self, strategy: usize) -> Vec<[[f32; 2]; 2]> {
        let [columns, rows] = self.cells.size;
        let holds = |column: usize, row: usize| {
            column < columns && row < rows && self.regions[row * columns + column] == Some(strategy)
        };
        let mut lines = Vec::new();
        for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |c| (c, row))) {
            let line_to = |end| [[column, row], end].map(|corner| self.cells.corner(corner));
            if holds(column, row) != holds(column.wrapping_sub(1), row) {
                lines.push(line_to([column, row + 1]));
            }
            if holds(column, row) != holds(column, row.wrapping_sub(1)) {
                lines.push(line_to([column + 1, row]));
            }
        }
        lines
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
