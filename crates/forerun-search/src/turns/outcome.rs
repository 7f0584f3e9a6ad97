//! What one of an opponent's trials showed.

use super::effort::Effort;

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    /// When it was first likely.
    pub(super) score: f32,
    /// With all that the trial went on to see.
    pub(super) value: f32,
    /// Infinite if it was not measured.
    pub(super) near_miss: f32,
    /// Whether the score was taken before it was certain.
    pub(super) is_guess: bool,
    pub(super) effort: Effort,
}

impl Outcome {
    pub(super) fn of_glance(score: f32, is_guess: bool, ticks: u32) -> Self {
        Self {
            score,
            value: score,
            near_miss: f32::INFINITY,
            is_guess,
            effort: Effort::of_turn(ticks),
        }
    }
}
