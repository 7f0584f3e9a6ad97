//! The runner as a puzzle: key presses are painted on a timeline.

use std::ops::Range;

use forerun::{Prediction, Timeline};

use super::{Key, Keys, Outcome, Runner};

/// The length of the timeline: the goal must be reached in ten seconds.
pub const TIMELINE_TICKS: u32 = 600;

/// The playhead shows this much of what follows a fall or a win, before it loops.
const AFTERMATH_TICKS: u64 = 90;
const WITHIN_LIMITS: &str = "ticks are kept on the timeline, which is within every limit";

/// The player paints and erases presses on a track for each key, while the run plays in a loop.
///
/// Ticks past the end of the timeline are taken as its end, so a drag may leave it.
///
/// ```
/// use forerun_scenes::runner::{Key, Outcome, TimelineRunner};
///
/// let mut game = TimelineRunner::new();
/// game.paint(Key::P, 30..60);
/// assert!(matches!(game.outcome(), Some(Outcome::Fell { .. })));
/// assert_eq!(game.state_at(30).outcome(), None);
/// ```
#[derive(Clone, Debug)]
pub struct TimelineRunner {
    timeline: Timeline<Runner>,
    playhead: u32,
}

impl TimelineRunner {
    /// A game with nothing painted.
    #[must_use]
    pub fn new() -> Self {
        let blank = vec![Keys::default(); TIMELINE_TICKS as usize];
        Self {
            timeline: Timeline::new(Runner::new(), blank).expect(WITHIN_LIMITS),
            playhead: 0,
        }
    }

    /// The keys of each tick. This is all that a save needs.
    #[must_use]
    pub fn track(&self) -> &[Keys] {
        self.timeline.inputs()
    }

    /// Replaces all that is painted. A short `track` is filled up with no keys; a long one is cut.
    pub fn set_track(&mut self, track: &[Keys]) {
        let mut track = track.iter().copied();
        self.edit(0..TIMELINE_TICKS, |keys| {
            *keys = track.next().unwrap_or_default()
        });
    }

    /// Holds `key` during `ticks`.
    pub fn paint(&mut self, key: Key, ticks: Range<u32>) {
        self.edit(ticks, |keys| keys.set(key, true));
    }

    /// Releases `key` during `ticks`.
    pub fn erase(&mut self, key: Key, ticks: Range<u32>) {
        self.edit(ticks, |keys| keys.set(key, false));
    }

    /// The stretches during which `key` is held, in order.
    pub fn presses(&self, key: Key) -> impl Iterator<Item = Range<u32>> {
        let stretches = self
            .track()
            .chunk_by(move |a, b| a.holds(key) == b.holds(key));
        let mut end = 0;
        stretches.filter_map(move |stretch| {
            let start = end;
            end += stretch.len() as u32;
            stretch[0].holds(key).then_some(start..end)
        })
    }

    /// The run after `tick` ticks.
    pub fn state_at(&mut self, tick: u32) -> &Runner {
        self.timeline
            .seek(tick.min(TIMELINE_TICKS))
            .expect(WITHIN_LIMITS)
    }

    /// Every limb's way through the whole timeline. Its end has the score.
    pub fn path(&mut self) -> &Prediction<Runner> {
        self.path_within(TIMELINE_TICKS)
    }

    /// The path as far as it is known after simulating at most `budget` more ticks.
    pub fn path_within(&mut self, budget: u32) -> &Prediction<Runner> {
        self.timeline.predict_within(budget).expect(WITHIN_LIMITS)
    }

    /// How the painted run ends. `None` if time runs out with the runner still up.
    pub fn outcome(&mut self) -> Option<Outcome> {
        self.path().end().outcome()
    }

    /// The tick that the loop is showing.
    #[must_use]
    pub fn playhead(&self) -> u32 {
        self.playhead
    }

    /// Moves the playhead.
    pub fn set_playhead(&mut self, tick: u32) {
        self.playhead = tick.min(TIMELINE_TICKS);
    }

    /// Moves the playhead on by a tick, or back to the start at the end of the timeline or soon
    /// after the end of the run. Call it 60 times a second.
    pub fn tick(&mut self) {
        let now = self.playhead;
        let is_long_over = |end: Outcome| u64::from(now) >= end.tick() + AFTERMATH_TICKS;
        let loops = now == TIMELINE_TICKS || self.state_at(now).outcome().is_some_and(is_long_over);
        self.playhead = if loops { 0 } else { now + 1 };
    }

    /// Erases everything.
    pub fn restart(&mut self) {
        self.set_track(&[]);
        self.playhead = 0;
    }

    fn edit(&mut self, ticks: Range<u32>, change: impl FnMut(&mut Keys)) {
        let end = ticks.end.min(TIMELINE_TICKS);
        self.timeline
            .edit(ticks.start.min(end)..end, change)
            .expect(WITHIN_LIMITS);
    }
}

impl Default for TimelineRunner {
    fn default() -> Self {
        Self::new()
    }
}
