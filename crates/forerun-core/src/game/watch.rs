//! Following a world through one `advance`, to learn all its events.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::any_world::AnyWorld;
use super::baseline::{Baseline, WorldChange};
use super::step_log::{Listening, StepLog, Steps};
use crate::job::thread::lock;

/// A world that is about to play an `advance`, which may step it several times, or replace it.
pub struct Watch<W: AnyWorld> {
    baseline: Baseline,
    steps: Option<Arc<Mutex<Steps<W::Event>>>>,
    _listening: Listening,
}

impl<W: AnyWorld> Watch<W> {
    /// Call it just before the `advance`, on the very copy that will play it.
    #[inline]
    pub fn start(world: &W) -> Self {
        let baseline = Baseline::of(world);
        Self {
            baseline,
            _listening: Listening::since(baseline.next_serial),
            steps: world.step_log().map(StepLog::subscribe),
        }
    }

    /// Given the game's world after the `advance`, reports the events of each step of the watched
    /// world, and then those of each step since of any that took its place.
    #[inline]
    pub fn finish(self, world: &W, mut report: impl FnMut(W::Event)) -> WorldChange {
        let (mut change, now) = (self.baseline.change_to(world), world.lineage());
        let start = self.baseline.next_serial;
        // A game can try a step, and go back to a clone that it took just before.
        let went_back = !change.is_replaced && now.copy >= start;
        let counted = start..if went_back { now.copy } else { u64::MAX };
        let mut last_step = None;
        if let Some(steps) = self.steps.as_deref().map(lock) {
            last_step = steps
                .serials
                .iter()
                .copied()
                .rfind(|at| counted.contains(at));
            let events = steps.events.iter().filter(|(at, _)| counted.contains(at));
            events.for_each(|(_, event)| report(event.clone()));
        }
        // A paused world still holds the events of its last step.
        if change.has_stepped && last_step != Some(now.last_step) {
            let steps = world.step_log().and_then(StepLog::steps).map(lock);
            if let Some(steps) = &steps {
                let is_earlier = |at: &u64| (start..now.last_step).contains(at);
                let events = steps.events.iter().filter(|(at, _)| is_earlier(at));
                events.for_each(|(_, event)| report(event.clone()));
                change.has_hidden_steps &= !steps.serials.contains(&now.step_before);
            }
            world.events().iter().cloned().for_each(report);
        }
        // A world that has not stepped since the round began looks like its own restart.
        change.is_replaced |= now.copy != self.baseline.copy
            && last_step.is_some_and(|step| step != now.inherited_step);
        change
    }
}

impl<W: AnyWorld> fmt::Debug for Watch<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Watch").finish_non_exhaustive()
    }
}
