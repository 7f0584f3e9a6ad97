//! What recent frames cost.

use std::collections::VecDeque;
use std::time::Duration;

pub(super) const REMEMBERED_FRAMES: usize = 60;

/// The time that one frame spent on the game, drawing aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameCost {
    /// On playing ticks.
    pub simulation: Duration,
    /// On the prediction.
    pub prediction: Duration,
    /// On a slice of long work, such as a heatmap.
    pub work: Duration,
}

#[derive(Debug, Default)]
pub(super) struct Costs(VecDeque<FrameCost>);

impl Costs {
    pub(super) fn push(&mut self, cost: FrameCost) {
        self.0.truncate(REMEMBERED_FRAMES - 1);
        self.0.push_front(cost);
    }

    pub(super) fn last(&self) -> FrameCost {
        self.0.front().copied().unwrap_or_default()
    }

    /// The mean and the greatest of one part of the cost.
    pub(super) fn milliseconds(&self, part: impl Fn(&FrameCost) -> Duration) -> (f32, f32) {
        let each = self.0.iter().map(|cost| part(cost).as_secs_f32() * 1e3);
        let total = each.clone().fold(0.0, |total, cost| total + cost);
        (total / self.0.len().max(1) as f32, each.fold(0.0, f32::max))
    }
}
