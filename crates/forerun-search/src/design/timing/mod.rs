//! How exactly the inputs of a winning run must be timed.

mod recording;
pub(crate) mod window;
mod window_search;

use std::fmt;
use std::sync::Arc;

use forerun_core::generic::RunWithoutWorld;
use forerun_core::internal::check_horizon;
use forerun_core::job::Job;
use forerun_core::{Fork, Rng, Simulation, Stop};

use super::chance::Chance;
use crate::trials::batch::Batch;
use crate::trials::error::SearchError;
use recording::Recording;
use window::TimingWindow;
use window_search::Windows;

const DEFAULT_GRACE_TICKS: u32 = 120;

/// A recording that wins, to be played again with other timing.
///
/// A window belongs to a *change*: a tick whose input differs from the one before, or from the
/// default at the start. Changes keep their order and each input lasts at least a tick, so a change
/// that is moved as far as another pushes that one along, and no key press is lost. The recording
/// does not react to the game, so a player who corrects mistakes does better.
///
/// A *tap* is an input that lasts one tick, and then goes back to the one before or to the default,
/// or ends the list. It moves as a whole. The window of its end says how much longer it may be held.
///
/// ```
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
/// # Ok::<(), forerun::search::SearchError>(())
/// ```
pub struct WinningRun<'a, S: Simulation> {
    recording: Arc<Recording<'a, S>>,
    grace: u32,
}

impl<'a, S: Simulation<Input: Clone + Default + PartialEq + Send + Sync>> WinningRun<'a, S> {
    /// The run that plays one of `inputs` a tick from `start`. It wins on the first tick that
    /// leaves `has_won` true, and later inputs are ignored. It keeps copies of the state and the
    /// inputs, so its jobs borrow neither.
    ///
    /// # Errors
    /// If it does not win, or is longer than [`MAX_HORIZON`](forerun_core::limits::MAX_HORIZON).
    pub fn new(
        start: &S,
        inputs: &[S::Input],
        has_won: impl Fn(&S) -> bool + Send + Sync + 'a,
    ) -> Result<Self, SearchError> {
        let recording = Recording::new(start.clone(), inputs.to_vec(), Box::new(has_won))?;
        Ok(Self {
            recording: Arc::new(recording),
            grace: DEFAULT_GRACE_TICKS,
        })
    }

    /// How many ticks longer than the recording a run may take to win. The last input is held
    /// meanwhile, unless it is a tap. The default is 120; keep it above the longest delay.
    #[must_use]
    pub fn grace(mut self, ticks: u32) -> Self {
        self.grace = ticks;
        self
    }

    /// The window of each change while the others stay on time, searched up to `reach` ticks each
    /// way. That takes up to `2 * reach` runs for each change.
    ///
    /// # Errors
    /// If the recording, the grace and the reach exceed
    /// [`MAX_HORIZON`](forerun_core::limits::MAX_HORIZON).
    pub fn windows(&self, reach: u32) -> Result<Vec<TimingWindow>, SearchError> {
        Ok(self.windows_as_job(reach)?.finish())
    }

    /// [`windows`](Self::windows) as a [`Job`]. Its answer so far is the first windows.
    ///
    /// # Errors
    /// As for `windows`.
    pub fn windows_as_job(
        &self,
        reach: u32,
    ) -> Result<impl Job<Output = Vec<TimingWindow>> + use<'a, S>, SearchError> {
        self.horizon(reach.into())?;
        Ok(Windows::new(Arc::clone(&self.recording), self.grace, reach))
    }

    /// The chance of winning when the inputs come through a line that delays them.
    ///
    /// `line` makes one for each run, from that run's generator. A line is given each tick's
    /// input, and returns the one that the game gets: `forerun_feel::DelayLine::step` does that.
    ///
    /// # Errors
    /// If `runs` is zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS), or the recording and the grace
    /// exceed [`MAX_HORIZON`](forerun_core::limits::MAX_HORIZON).
    pub fn chance<Line: FnMut(S::Input) -> S::Input>(
        &self,
        runs: u32,
        seed: u64,
        line: impl Fn(&mut Rng) -> Line + Sync,
    ) -> Result<Chance, SearchError> {
        let ticks = self.horizon(0)?;
        Batch::new(&self.recording.start).chance(runs, seed, |fork, rng| {
            Self::delayed(Arc::clone(&self.recording), fork, line(rng), ticks).finish()
        })
    }

    /// [`chance`](Self::chance) as a [`Job`]. Its answer so far counts the first runs.
    ///
    /// # Errors
    /// As for `chance`.
    pub fn chance_as_job<Line, NewLine>(
        &self,
        runs: u32,
        seed: u64,
        line: NewLine,
    ) -> Result<impl Job<Output = Chance> + use<'a, S, Line, NewLine>, SearchError>
    where
        Line: FnMut(S::Input) -> S::Input + Send,
        NewLine: Fn(&mut Rng) -> Line + Sync,
    {
        let (recording, ticks) = (Arc::clone(&self.recording), self.horizon(0)?);
        Batch::new(&self.recording.start).chance_as_job(runs, seed, move |fork, rng| {
            Self::delayed(Arc::clone(&recording), fork, line(rng), ticks)
        })
    }

    /// Whether `fork` wins within `ticks` when the inputs come through `line`.
    fn delayed(
        recording: Arc<Recording<'a, S>>,
        fork: Fork<S>,
        mut line: impl FnMut(S::Input) -> S::Input,
        ticks: u32,
    ) -> impl Job<Output = bool> {
        let sender = Arc::clone(&recording);
        let arrived = (0..ticks).map(move |tick| line(sender.sent(tick)));
        let fork = fork
            .follow(arrived)
            .until(move |game| (recording.has_won)(game));
        let run = RunWithoutWorld::run_as_job(fork, ticks);
        run.map(|prediction| {
            prediction.is_ok_and(|prediction| prediction.stop() == Stop::Condition)
        })
    }

    fn horizon(&self, lateness: u64) -> Result<u32, SearchError> {
        let ticks = u64::from(self.recording.ticks) + u64::from(self.grace) + lateness;
        Ok(check_horizon(ticks)?)
    }
}

impl<S: Simulation> fmt::Debug for WinningRun<'_, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("WinningRun")
            .field("changes", &self.recording.changes)
            .field("grace", &self.grace)
            .finish_non_exhaustive()
    }
}
