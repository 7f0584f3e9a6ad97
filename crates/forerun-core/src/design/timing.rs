//! How exactly the inputs of a winning run must be timed.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use rayon::prelude::*;

use super::{Chance, DesignError};
use crate::prediction::check_horizon;
use crate::{Batch, Rng, Simulation};

const DEFAULT_GRACE_TICKS: u32 = 120;

/// How far one change of input can move while the run still wins, at every tick on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TimingWindow {
    /// The index of the first recorded input after the change.
    pub tick: u32,
    /// How many ticks early it may come.
    pub early: u32,
    /// How many ticks late it may come.
    pub late: u32,
    /// Whether one tick earlier still loses. If not, the search met its reach or the run's start.
    pub loses_earlier: bool,
    /// Whether one tick later still loses. If not, the search met its reach.
    pub loses_later: bool,
}

impl TimingWindow {
    /// On how many ticks the change may come: 1 is frame-perfect.
    #[must_use]
    pub fn width(&self) -> u32 {
        self.early + 1 + self.late
    }
}

/// A recording that wins, to be played again with other timing.
///
/// A window belongs to a *change*: a tick whose input differs from the one before, or from the default
/// at the start. Changes keep their order and each input lasts at least a tick, so a change pushes
/// those that it meets and no tap is lost. Nothing reacts: a player who corrects does better.
///
/// ```
/// # use forerun_core as forerun;
/// # use std::collections::VecDeque;
/// # use forerun::{design::WinningRun, prelude::*};
/// #[derive(Clone, Default)]
/// struct Drum { tick: u32, hit_at: Option<u32> }
///
/// impl Simulation for Drum {
///     type Input = bool;
///     fn advance(&mut self, &pressed: &bool) {
///         self.hit_at = self.hit_at.or(pressed.then_some(self.tick));
///         self.tick += 1;
///     }
/// }
///
/// let (drum, presses) = (Drum::default(), Vec::from_iter((0..30).map(|tick| tick >= 20)));
/// let run = WinningRun::new(&drum, &presses, |drum| matches!(drum.hit_at, Some(18..=23)))?;
/// let window = run.windows(10)?[0];
/// assert_eq!((window.tick, window.early, window.late), (20, 2, 3));
///
/// let up_to_seven_ticks_late = run.chance(400, 7, |rng| {
///     let mut queue = VecDeque::from(vec![false; rng.below(8)]);
///     move |pressed| {
///         queue.push_back(pressed);
///         queue.pop_front() == Some(true)
///     }
/// })?;
/// assert!(up_to_seven_ticks_late.interval().contains(&0.5));
/// # Ok::<(), forerun::design::DesignError>(())
/// ```
pub struct WinningRun<'a, S: Simulation> {
    start: &'a S,
    inputs: &'a [S::Input],
    has_won: Box<dyn Fn(&S) -> bool + Send + Sync + 'a>,
    /// The tick of each change.
    changes: Vec<u32>,
    grace: u32,
}

impl<'a, S: Simulation<Input: Default + PartialEq + Sync>> WinningRun<'a, S> {
    /// The run that plays one of `inputs` a tick from `start`. It wins on the first tick that
    /// leaves `has_won` true, and later inputs are ignored.
    ///
    /// # Errors
    /// If it does not win, or is longer than [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn new(
        start: &'a S,
        inputs: &'a [S::Input],
        has_won: impl Fn(&S) -> bool + Send + Sync + 'a,
    ) -> Result<Self, DesignError> {
        check_horizon(inputs.len() as u64)?;
        let mut game = start.clone();
        let winning_tick = inputs.iter().position(|input| {
            game.advance(input);
            has_won(&game)
        });
        let inputs = &inputs[..=winning_tick.ok_or(DesignError::NotAWin)?];
        let idle = S::Input::default();
        let changes = (0..)
            .zip([&idle].into_iter().chain(inputs).zip(inputs))
            .filter_map(|(tick, (before, input))| (before != input).then_some(tick))
            .collect();
        Ok(Self {
            start,
            inputs,
            has_won: Box::new(has_won),
            changes,
            grace: DEFAULT_GRACE_TICKS,
        })
    }

    /// How many ticks longer than the recording a run may take to win. The last input is held
    /// meanwhile. The default is 120; keep it above the longest delay.
    #[must_use]
    pub fn grace(mut self, ticks: u32) -> Self {
        self.grace = ticks;
        self
    }

    /// The window of each change while the others keep their time, searched up to `reach` ticks
    /// each way. That takes up to `2 * reach` runs for each change.
    ///
    /// # Errors
    /// If the recording, the grace and the reach exceed [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn windows(&self, reach: u32) -> Result<Vec<TimingWindow>, DesignError> {
        self.horizon(reach.into())?;
        let changes = (0..self.changes.len()).into_par_iter().with_max_len(1);
        let window = |change| self.search(change, reach).flatten();
        Ok(changes.flat_map_iter(window).collect())
    }

    /// The same [`windows`](Self::windows) a little at a time, for a game with no thread to spare.
    /// Each step tries at most one timing, and is `Some` when a window is complete.
    ///
    /// # Errors
    /// As for `windows`.
    pub fn window_steps(
        &self,
        reach: u32,
    ) -> Result<impl Iterator<Item = Option<TimingWindow>>, DesignError> {
        self.horizon(reach.into())?;
        Ok((0..self.changes.len()).flat_map(move |change| self.search(change, reach)))
    }

    /// The chance of winning when the inputs come through a line that delays them.
    ///
    /// `line` makes one for each run, from that run's generator. A line is given each tick's
    /// input, and returns the one that the game gets: `forerun_feel::DelayLine::step` does that.
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS), or the recording and the grace
    /// exceed [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn chance<Line: FnMut(S::Input) -> S::Input>(
        &self,
        runs: u32,
        seed: u64,
        line: impl Fn(&mut Rng) -> Line + Sync,
    ) -> Result<Chance, DesignError>
    where
        S::Input: Clone,
    {
        let ticks = self.horizon(0)? as usize;
        let sent = self
            .inputs
            .iter()
            .chain(self.inputs.last().into_iter().cycle());
        Batch::new(self.start).chance(runs, seed, |mut game, rng| {
            let mut arrived = sent.clone().take(ticks).cloned().map(line(rng));
            arrived.any(|input| {
                game.advance(&input);
                (self.has_won)(&game)
            })
        })
    }

    /// `None` for each timing tried, and then the window.
    fn search(&self, change: usize, reach: u32) -> impl Iterator<Item = Option<TimingWindow>> {
        let tick = self.changes[change];
        // Each earlier change needs a tick of its own.
        let early_reach = reach.min(tick - change as u32);
        // The ticks before any change can move are the same in every run, so they are played once.
        let earliest = self.moved(change, tick - early_reach);
        let first_moved = earliest
            .iter()
            .zip(&self.changes)
            .find(|(new, old)| new != old);
        let shared_ticks = first_moved.map_or(tick, |(&new, _)| new);
        let mut shared = self.start.clone();
        self.play(&mut shared, 0..shared_ticks, &self.changes);

        let loses_at = move |to: u32| {
            let end = self.inputs.len() as u32 + self.grace + to.saturating_sub(tick);
            !self.play(
                &mut shared.clone(),
                shared_ticks..end,
                &self.moved(change, to),
            )
        };
        let mut unfinished = Some(TimingWindow {
            tick,
            early: 0,
            late: 0,
            loses_earlier: false,
            loses_later: false,
        });
        std::iter::from_fn(move || {
            let window = unfinished.as_mut()?;
            if !window.loses_earlier && window.early < early_reach {
                window.loses_earlier = loses_at(tick - window.early - 1);
                window.early += u32::from(!window.loses_earlier);
            } else if !window.loses_later && window.late < reach {
                window.loses_later = loses_at(tick + window.late + 1);
                window.late += u32::from(!window.loses_later);
            } else {
                return Some(unfinished.take());
            }
            Some(None)
        })
    }

    /// The tick of each change, once `change` has moved `to` a tick and pushed what it met.
    fn moved(&self, change: usize, to: u32) -> Vec<u32> {
        let pushed = |(other, &tick): (usize, &u32)| {
            let gap = other.abs_diff(change) as u32;
            match other.cmp(&change) {
                Ordering::Less => tick.min(to - gap),
                Ordering::Equal => to,
                Ordering::Greater => tick.max(to + gap),
            }
        };
        self.changes.iter().enumerate().map(pushed).collect()
    }

    /// Plays `ticks` with each change at its arrival, and tells whether the game was won.
    fn play(&self, game: &mut S, mut ticks: Range<u32>, arrivals: &[u32]) -> bool {
        let idle = S::Input::default();
        ticks.any(|tick| {
            let arrived = arrivals.partition_point(|&arrival| arrival <= tick);
            let last = self.changes[..arrived].last();
            game.advance(last.map_or(&idle, |&recorded| &self.inputs[recorded as usize]));
            (self.has_won)(game)
        })
    }

    fn horizon(&self, lateness: u64) -> Result<u32, DesignError> {
        let ticks = self.inputs.len() as u64 + u64::from(self.grace) + lateness;
        Ok(check_horizon(ticks)?)
    }
}

impl<S: Simulation> fmt::Debug for WinningRun<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("WinningRun")
            .field("changes", &self.changes)
            .field("grace", &self.grace)
            .finish_non_exhaustive()
    }
}
