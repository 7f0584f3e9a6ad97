//! How an aim becomes an attempt: the stated error, and the wobble that a lower skill adds.

use forerun_core::{Rng, math};

use super::actions::Action;
use super::hand::Hand;
use super::space::Intent;

/// The mean score is measured at this many levels of wobble, from none to the whole range.
pub(super) const LEVELS: usize = 7;
const TOP_LEVEL: f32 = (LEVELS - 1) as f32;
/// Each level wobbles about this many times as far as the one below.
const LEVEL_RATIO: f32 = 4.0;
/// The part of a skill curve that is a plain slope, so that a higher skill always wobbles less.
const SLOPE_SHARE: f32 = 0.1;

/// What comes of `intent` at a `level` of wobble. At the top one, it is a random action.
pub(super) fn attempt<Choice: Clone>(
    hand: &Hand<Choice>,
    intent: &Intent,
    level: f32,
    rng: &mut Rng,
) -> Action<Choice> {
    let space = &hand.space;
    // A wrong choice is a worse blunder than a wobble, so it comes in late.
    let part = level / TOP_LEVEL;
    let any_choice = rng.below(space.choices.len());
    let blunders = rng.chance(part * part * part);
    let choice = if blunders { any_choice } else { intent.choice };
    let bounds = space.bounds(choice);
    let mut values = intent.values.clone();
    if space.kind_of(choice) != space.kind_of(intent.choice) {
        let any_value = |axis| bounds.value(axis, rng.unit().into());
        values = (0..bounds.len()).map(any_value).collect();
    }

    let wobble = (math::powf(LEVEL_RATIO, level) - 1.0) / math::powf(LEVEL_RATIO, TOP_LEVEL);
    for (axis, fraction) in bounds.fractions(&values).into_iter().enumerate() {
        let offset = f64::from(wobble * rng.normal());
        if offset != 0.0 {
            values[axis] = bounds.folded_value(axis, fraction + offset);
        }
    }
    hand.missed(&Intent { choice, values }, &hand.draw_miss(choice, rng))
}

/// The skill that each level of wobble stands for. It falls strictly, from 1 to 0.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SkillCurve([f32; LEVELS]);

impl SkillCurve {
    /// For when nothing has been measured.
    pub(super) fn straight() -> Self {
        Self(std::array::from_fn(|level| 1.0 - level as f32 / TOP_LEVEL))
    }

    /// The curve that makes the mean score rise in proportion to the skill.
    pub(super) fn fit(mean_scores: [f32; LEVELS]) -> Self {
        let falling = nearest_falling(mean_scores);
        let (best, worst) = (falling[0], falling[LEVELS - 1]);
        let mut curve = Self::straight();
        if mean_scores.iter().all(|score| score.is_finite()) && (best - worst).is_normal() {
            for (skill, score) in curve.0.iter_mut().zip(falling) {
                let measured = (score - worst) / (best - worst);
                *skill += (1.0 - SLOPE_SHARE) * (measured - *skill);
            }
        }
        curve
    }

    /// The level of wobble for a `skill` from 0 to 1.
    pub(super) fn level(&self, skill: f32) -> f32 {
        let part_passed = |pair: &[f32]| ((pair[0] - skill) / (pair[0] - pair[1])).clamp(0.0, 1.0);
        self.0.windows(2).map(part_passed).sum()
    }
}

/// The closest values that never rise: isotonic regression, by its min-max formula.
fn nearest_falling(values: [f32; LEVELS]) -> [f32; LEVELS] {
    std::array::from_fn(|at| {
        let highest_from = |first: usize| {
            let means = (at..LEVELS).map(|last| mean(&values[first..=last]));
            means.fold(f32::NEG_INFINITY, f32::max)
        };
        (0..=at).map(highest_from).fold(f32::INFINITY, f32::min)
    })
}

pub(super) fn mean(scores: &[f32]) -> f32 {
    (scores.iter().copied().map(f64::from).sum::<f64>() / scores.len() as f64) as f32
}
