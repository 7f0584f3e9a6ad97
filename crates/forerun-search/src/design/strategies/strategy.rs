//! The distinct ways to win a level.

use std::fmt;

use crate::design::chance::Chance;
use crate::trials::scored::Scored;

/// One region of winning actions.
///
/// On a heatmap an action is `[f32; 2]`. A [`StrategyMapper`](crate::design::StrategyMapper) gives
/// it a value for each parameter.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strategy<Point = [f32; 2]> {
    /// Its winning actions' share of the whole action space, from 0 to 1, estimated from the samples.
    pub share: f32,
    /// Its top-scoring action. It is `forgiving` if none scored more.
    pub best: Scored<Point>,
    /// The winning action with the best mean score under the aiming error.
    pub forgiving: Scored<Point>,
    /// The mean score of aiming at `forgiving`.
    pub expected_score: f32,
    /// The chance of reaching the threshold when aiming at `forgiving`.
    pub chance: Chance,
    /// The share of those runs whose miss was stopped at a legal limit, from 0 to 1. If a range is
    /// narrower than what the game allows, that inflates the chance: give it as
    /// [`ActionRange::within`](crate::ActionRange::within).
    pub stopped: f32,
    /// An action that wins at least as often as the option `least_chance` asks. It is `forgiving`,
    /// unless that is a gamble on a high score.
    pub safe: Scored<Point>,
    /// The chance of reaching the threshold when aiming at `safe`.
    pub safe_chance: Chance,
}

/// Whether a level can be won, and in how many ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// No sample wins. A win may still hide between them.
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
