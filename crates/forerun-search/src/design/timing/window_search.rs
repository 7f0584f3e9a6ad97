//! Finds timing windows by moving one change a tick further in each run.

use std::ops::ControlFlow::{self, Break, Continue};
use std::ops::Range;
use std::sync::Arc;

use forerun_core::Simulation;
use forerun_core::job::{Job, Meter, Progress};

use super::recording::Recording;
use super::window::TimingWindow;
use crate::trials::parallel::Trials;
use crate::trials::workers::Watch;

/// A game that is being played with the changes at `arrivals`.
struct Run<S> {
    game: S,
    ticks: Range<u32>,
    arrivals: Vec<u32>,
}

impl<S: Simulation<Input: Default + PartialEq>> Run<S> {
    /// Whether it wins, or `None` if `meter` runs out first.
    fn resume(&mut self, recording: &Recording<'_, S>, meter: &Meter) -> Option<bool> {
        while !self.ticks.is_empty() {
            meter.take_tick().then_some(())?;
            self.ticks.start += 1;
            if recording.play(&mut self.game, self.ticks.start - 1, &self.arrivals) {
                return Some(true);
            }
        }
        Some(false)
    }
}

/// The search for one change's window.
struct WindowSearch<S> {
    change: usize,
    early_reach: u32,
    late_reach: u32,
    window: TimingWindow,
    /// The ticks before any change can move are the same in every run, so they are played once.
    shared: Run<S>,
    in_hand: Option<Run<S>>,
}

impl<S: Simulation<Input: Default + PartialEq>> WindowSearch<S> {
    fn new(recording: &Recording<'_, S>, change: usize, reach: u32) -> Self {
        let on_time = recording.on_time();
        let tick = on_time[change];
        // Each earlier change needs a tick of its own.
        let early_reach = reach.min(tick - change as u32);
        let earliest = recording.moved(change, tick - early_reach);
        let first_moved = earliest.iter().zip(&on_time).find(|(new, old)| new != old);
        Self {
            change,
            early_reach,
            late_reach: reach,
            window: TimingWindow {
                tick,
                early: 0,
                late: 0,
                loses_earlier: false,
                loses_later: false,
            },
            shared: Run {
                game: recording.start.clone(),
                ticks: 0..first_moved.map_or(tick, |(&new, _)| new),
                arrivals: on_time,
            },
            in_hand: None,
        }
    }

    /// The window, once no timing is left to try.
    fn window(&self) -> Option<TimingWindow> {
        self.next_timing().is_none().then_some(self.window)
    }

    /// Tries the next timing. `None` if none is left, or `meter` runs out first.
    fn try_one(&mut self, recording: &Recording<'_, S>, grace: u32, meter: &Meter) -> Option<()> {
        let to = self.next_timing()?;
        let window = &mut self.window;
        self.shared.resume(recording, meter)?;
        if self.in_hand.is_none() {
            meter.take_tick().then_some(())?;
            let end = recording.ticks + grace + to.saturating_sub(window.tick);
            self.in_hand = Some(Run {
                game: self.shared.game.clone(),
                ticks: self.shared.ticks.end..end,
                arrivals: recording.moved(self.change, to),
            });
        }
        let wins = self.in_hand.as_mut()?.resume(recording, meter)?;
        self.in_hand = None;
        let (ticks, loses) = if to < window.tick {
            (&mut window.early, &mut window.loses_earlier)
        } else {
            (&mut window.late, &mut window.loses_later)
        };
        (*ticks, *loses) = (*ticks + u32::from(wins), !wins);
        Some(())
    }

    /// The tick to which the change moves next.
    fn next_timing(&self) -> Option<u32> {
        let window = &self.window;
        if !window.loses_earlier && window.early < self.early_reach {
            Some(window.tick - window.early - 1)
        } else {
            (!window.loses_later && window.late < self.late_reach)
                .then(|| window.tick + window.late + 1)
        }
    }

    fn play(
        mut self,
        recording: &Recording<'_, S>,
        grace: u32,
        meter: &Meter,
    ) -> ControlFlow<TimingWindow, Self> {
        while self.try_one(recording, grace, meter).is_some() {}
        self.window().map_or(Continue(self), Break)
    }
}

/// The searches for every change's window.
pub(super) struct Windows<'a, S: Simulation> {
    recording: Arc<Recording<'a, S>>,
    grace: u32,
    reach: u32,
    trials: Trials<WindowSearch<S>, TimingWindow>,
    found: Vec<TimingWindow>,
}

impl<'a, S: Simulation> Windows<'a, S> {
    pub(super) fn new(recording: Arc<Recording<'a, S>>, grace: u32, reach: u32) -> Self {
        Self {
            recording,
            grace,
            reach,
            trials: Trials::default(),
            found: Vec::new(),
        }
    }
}

impl<S: Simulation<Input: Default + PartialEq + Send + Sync>> Job for Windows<'_, S> {
    type Output = Vec<TimingWindow>;

    fn resume(&mut self, meter: &Meter) {
        let recording = &self.recording;
        let play = |change, paused: Option<WindowSearch<S>>| {
            let search = paused.unwrap_or_else(|| WindowSearch::new(recording, change, self.reach));
            search.play(recording, self.grace, meter)
        };
        let take = |window| self.found.push(window);
        self.trials.run_with(
            recording.window_count(),
            meter,
            Watch::default(),
            play,
            take,
        );
    }

    fn progress(&self) -> Progress {
        Progress::new(
            self.found.len() as u64,
            self.recording.window_count() as u64,
        )
    }

    fn answer(&self) -> Option<Self::Output> {
        (!self.found.is_empty() || self.progress().is_done()).then(|| self.found.clone())
    }
}
