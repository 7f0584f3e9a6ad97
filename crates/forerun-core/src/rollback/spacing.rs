//! When to keep a clone. Nothing but speed and memory depends on it, so it may read the clock.

use std::time::{Duration, Instant};

use crate::game::any_world::AnyWorld;

/// Keyframes that are apart cost each tick a second step and its share of a clone: three ticks in
/// all. That gains too little unless a clone is worth this many.
const LEAST_CLONE_COST_TO_SPACE: u32 = 4;
/// A tick counts as at most a quarter and this much slower than the one before, so that a hitch
/// changes nothing.
const MOST_TICK_GROWTH: Duration = Duration::from_micros(20);
/// In a browser, `Instant::now` panics.
const HAS_CLOCK: bool = cfg!(not(target_family = "wasm"));

/// How far apart keyframes are.
///
/// By default it is as many ticks as the world says that a clone costs, so that catching up from one
/// is no slower than cloning it. A world cannot know what the game's rules cost, so a large one is
/// also timed.
#[derive(Default)]
pub(super) struct Spacing {
    fixed_ticks: Option<usize>,
    is_timing: bool,
    clone_time: Option<Duration>,
    tick_time: Duration,
}

impl Spacing {
    pub(super) fn fixed(ticks: usize) -> Self {
        Self {
            fixed_ticks: Some(ticks),
            ..Self::default()
        }
    }

    /// The ticks between keyframes for a game with this world.
    #[inline]
    pub(super) fn ticks(&mut self, world: &impl AnyWorld) -> usize {
        self.fixed_ticks
            .unwrap_or_else(|| self.for_clone_cost(world.clone_cost_in_ticks()))
    }

    fn for_clone_cost(&mut self, ticks: usize) -> usize {
        let is_large = ticks >= LEAST_CLONE_COST_TO_SPACE as usize;
        self.is_timing = is_large && HAS_CLOCK;
        // A world that has only now grown large is cloned once more, to time that.
        let is_confirmed = self.clone_time.map_or(!HAS_CLOCK, |clone_time| {
            clone_time >= self.tick_time * LEAST_CLONE_COST_TO_SPACE
        });
        if is_large && is_confirmed { ticks } else { 1 }
    }

    #[inline]
    pub(super) fn time_clone(&mut self, clone: impl FnOnce()) {
        let start = self.is_timing.then(Instant::now);
        clone();
        self.clone_time = start.map(|start| start.elapsed());
    }

    #[inline]
    pub(super) fn time_tick<T>(&mut self, tick: impl FnOnce() -> T) -> T {
        let start = self.is_timing.then(Instant::now);
        let result = tick();
        if let Some(start) = start {
            self.note_tick(start.elapsed());
        }
        result
    }

    fn note_tick(&mut self, time: Duration) {
        self.tick_time = time.min(self.tick_time + self.tick_time / 4 + MOST_TICK_GROWTH);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lasting_slow_ticks_bring_back_a_clone_on_every_tick() {
        let mut spacing = Spacing {
            clone_time: Some(Duration::from_millis(8)),
            ..Spacing::default()
        };
        let mut after = |ticks: u32, microseconds| {
            (0..ticks).for_each(|_| spacing.note_tick(Duration::from_micros(microseconds)));
            spacing.for_clone_cost(30)
        };
        assert_eq!(after(60, 300), 30);
        assert_eq!(after(3, 100_000), 30);
        assert_eq!(after(10, 3000), 1);
        assert_eq!(after(1, 300), 30);
    }
}
