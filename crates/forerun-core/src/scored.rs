//! An action that was tried.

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

/// The first with the top score, or `None` if every score is NaN.
pub(crate) fn best<Point>(all: impl Iterator<Item = Scored<Point>>) -> Option<Scored<Point>> {
    all.filter(|scored| !scored.score.is_nan())
        .reduce(|best, next| if next.score > best.score { next } else { best })
}
