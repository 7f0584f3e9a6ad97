//! An action that was tried.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

/// A point in a space of actions, and the score that trying it gave. Higher is better.
///
/// A heatmap's points are `[f32; 2]`. Those of a sampler or a search have a value for each range.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scored<Point = [f32; 2]> {
    /// The action.
    pub point: Point,
    /// What it scored.
    pub score: f32,
}

pub(crate) fn owned(Scored { point, score }: Scored<&[f32]>) -> Scored<Vec<f32>> {
    let point = point.to_vec();
    Scored { point, score }
}

/// The first with the top score, or `None` if every score is NaN.
pub(crate) fn best<Point>(all: impl Iterator<Item = Scored<Point>>) -> Option<Scored<Point>> {
    all.filter(|scored| !scored.score.is_nan())
        .reduce(|best, next| if next.score > best.score { next } else { best })
}

/// Orders costs from best to worst. A NaN is worse than any number, whatever its sign bit.
pub(crate) fn by_cost(left: f32, right: f32) -> Ordering {
    left.partial_cmp(&right)
        .unwrap_or_else(|| left.is_nan().cmp(&right.is_nan()))
}

/// Orders scores from best to worst, with NaN last.
pub(crate) fn by_score(left: f32, right: f32) -> Ordering {
    by_cost(-left, -right)
}
