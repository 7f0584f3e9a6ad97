//! Evenly spaced copies of a simulation.

use crate::game::simulation::Simulation;

/// A copy costs about as much as a tick, so closer keyframes would not pay.
const MIN_SPACING_TICKS: u32 = 8;

/// The start and at most `limit` later states, `spacing` ticks apart with no gaps.
#[derive(Clone)]
pub(super) struct Keyframes<S> {
    pub(super) start: S,
    later: Vec<S>,
    spacing: u32,
    limit: usize,
}

impl<S: Simulation> Keyframes<S> {
    pub(super) fn new(start: S, limit: usize) -> Self {
        Self {
            start,
            later: Vec::new(),
            spacing: MIN_SPACING_TICKS,
            limit,
        }
    }

    pub(super) fn count(&self) -> usize {
        self.later.len()
    }

    pub(super) fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        while self.count() > limit {
            self.thin_out();
        }
    }

    /// The last keyframe at or before `tick`, with its own tick.
    pub(super) fn before(&self, tick: u32) -> (u32, &S) {
        let kept = self.count().min((tick / self.spacing) as usize);
        let state = self.later[..kept].last().unwrap_or(&self.start);
        (kept as u32 * self.spacing, state)
    }

    /// Keeps a copy of the state at `tick`, if that is where the next keyframe is due.
    pub(super) fn offer(&mut self, tick: u32, state: &S) {
        if self.is_due(tick) && self.count() == self.limit {
            self.thin_out();
        }
        if self.is_due(tick) {
            self.later.push(state.clone());
        }
    }

    pub(super) fn forget_after(&mut self, tick: u32) {
        self.later.truncate((tick / self.spacing) as usize);
        if self.later.is_empty() {
            self.spacing = MIN_SPACING_TICKS;
        }
    }

    /// The tick of the next keyframe. A simulation that starts from it or later will leave none.
    pub(super) fn next_tick(&self) -> u32 {
        match self.limit {
            0 => u32::MAX,
            _ => (self.count() as u32 + 1) * self.spacing,
        }
    }

    fn is_due(&self, tick: u32) -> bool {
        tick == self.next_tick()
    }

    /// Drops every other keyframe.
    fn thin_out(&mut self) {
        let mut keeps = [false, true].into_iter().cycle();
        self.later.retain(|_| keeps.next() == Some(true));
        self.spacing *= 2;
    }
}
