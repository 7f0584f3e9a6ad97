//! Deciding whether a region is a strategy, from runs under the aiming error.

use super::chance::Chance;
use super::criteria::Criteria;
use super::strategy::Strategy;
use crate::heatmap::image::Span;
use crate::trials::scored::Scored;

/// How many of a region's actions compete to be the most forgiving, each with its share of the
/// runs.
pub(super) const CANDIDATES: usize = 4;

/// The runs that aim at one action.
#[derive(Clone)]
pub(super) struct Tally<Point> {
    pub(super) action: Scored<Point>,
    total_score: f64,
    chance: Chance,
}

impl<Point> Tally<Point> {
    pub(super) fn new(action: Scored<Point>) -> Self {
        Self {
            action,
            // The identity of addition, which keeps the sign of a zero.
            total_score: -0.0,
            chance: Chance::UNCOUNTED,
        }
    }

    /// `span` is that of the samples' scores.
    pub(super) fn add(&mut self, score: f32, span: Span, criteria: &Criteria) {
        self.total_score += f64::from(span.make_finite(score));
        self.chance.add(criteria.wins(score));
    }

    pub(super) fn mean(&self) -> f32 {
        (self.total_score / f64::from(self.chance.runs())) as f32
    }
}

/// What follows from a tally.
pub(super) enum Judgement<Point> {
    Strategy(Strategy<Point>),
    Noise,
    /// It depends on a tally of this action.
    Try(Scored<Point>),
}

/// Takes a tally of a region's most forgiving action, and then of its safest if that is needed.
pub(super) struct Confirmation<Point> {
    share: f32,
    best: Scored<Point>,
    safest: Scored<Point>,
    /// The best mean score can come from a gamble, beside a safe way to win less.
    gamble: Option<Tally<Point>>,
}

impl<Point: Clone + PartialEq> Confirmation<Point> {
    pub(super) fn new(share: f32, best: Scored<Point>, safest: Scored<Point>) -> Self {
        Self {
            share,
            best,
            safest,
            gamble: None,
        }
    }

    pub(super) fn judge(&mut self, tally: Tally<Point>, criteria: &Criteria) -> Judgement<Point> {
        if tally.chance.estimate() >= criteria.least_chance {
            let forgiving = self.gamble.as_ref().unwrap_or(&tally);
            Judgement::Strategy(Strategy {
                share: self.share,
                best: self.best.clone(),
                forgiving: forgiving.action.clone(),
                expected_score: forgiving.mean(),
                chance: forgiving.chance,
                safe: tally.action,
                safe_chance: tally.chance,
            })
        } else if self.gamble.is_none() && tally.action != self.safest {
            self.gamble = Some(tally);
            Judgement::Try(self.safest.clone())
        } else {
            Judgement::Noise
        }
    }
}
