//! Running a fork ahead, with a pause possible after any tick.

use std::fmt;

use super::error::{PredictError, check_horizon};
use super::fork::Fork;
use super::policy::Policy;
use super::prediction::Prediction;
use super::recorder::Recorder;
use super::stop::Stop;
use crate::game::any_world::AnyWorld;
use crate::game::no_world::NoWorld;
use crate::game::sealed::Sealed;
use crate::game::simulation::{Physical, Simulation};
use crate::game::watch::Watch;
use crate::job::budget::{Budget, Meter};
use crate::job::progress::Progress;
use crate::job::resumable::Job;

impl<S: Physical, P: Policy<S>, C: FnMut(&S) -> bool> Fork<S, P, C> {
    /// Simulates up to `ticks` ticks ahead.
    ///
    /// # Errors
    /// If the stride is zero, the game steps its world twice in a tick, or past
    /// [`MAX_HORIZON`](crate::limits::MAX_HORIZON) or [`MAX_SAMPLES`](crate::limits::MAX_SAMPLES).
    pub fn run(self, ticks: u32) -> Result<Prediction<S>, PredictError> {
        self.run_as_job(ticks).finish()
    }

    /// [`run`](Self::run) as a [`Job`] that can pause after any tick. Its answer so far is exact,
    /// and stops with [`Stop::OutOfBudget`](crate::Stop::OutOfBudget).
    ///
    /// A panic in the game ends it: it then has no answer, and panics if it is resumed.
    pub fn run_as_job(self, ticks: u32) -> impl Job<Output = Result<Prediction<S>, PredictError>> {
        Running::new(self, S::world, ticks)
    }

    /// Simulates up to `seconds` ahead, rounded to the nearest tick.
    ///
    /// # Errors
    /// As for [`run`](Self::run), or if `seconds` is negative or not finite.
    pub fn run_seconds(self, seconds: f32) -> Result<Prediction<S>, PredictError> {
        if !(seconds.is_finite() && seconds >= 0.0) {
            return Err(PredictError::InvalidSeconds(seconds));
        }
        let ticks = (seconds / self.simulation.world().tick_seconds()).round();
        self.run(check_horizon(ticks as u64)?)
    }
}

/// [`Fork::run`] for a simulation that is not [`Physical`]. The prediction has the end state and
/// the reason for stopping, but no trajectories or events, and its ticks count from zero.
///
/// The trait is sealed, and is in the prelude.
pub trait RunWithoutWorld<S>: Sealed {
    /// What [`run_as_job`](Self::run_as_job) returns.
    type Job: Job<Output = Result<Prediction<S, NoWorld>, PredictError>>
    where
        Self: Sized;

    /// Simulates up to `ticks` ticks ahead.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    fn run(self, ticks: u32) -> Result<Prediction<S, NoWorld>, PredictError>;

    /// [`run`](Self::run) as a [`Job`] that can pause after any tick.
    fn run_as_job(self, ticks: u32) -> Self::Job
    where
        Self: Sized;
}

impl<S: Simulation, P: Policy<S>, C: FnMut(&S) -> bool> RunWithoutWorld<S> for Fork<S, P, C> {
    type Job = Running<S, P, C, NoWorld>;

    fn run(self, ticks: u32) -> Result<Prediction<S, NoWorld>, PredictError> {
        RunWithoutWorld::run_as_job(self, ticks).finish()
    }

    fn run_as_job(self, ticks: u32) -> Self::Job {
        Running::new(self, |_| &NoWorld, ticks)
    }
}

/// The [`Job`] of [`Fork::run_as_job`].
#[must_use = "a job does nothing until it is given a budget"]
pub struct Running<S, P, C, W: AnyWorld> {
    fork: Fork<S, P, C>,
    world: fn(&S) -> &W,
    horizon: u32,
    played: u32,
    recorder: Result<Recorder<W>, PredictError>,
    /// `OutOfBudget` until it ends.
    stop: Stop,
    /// Stays true after a panic in the game, which may have played half a tick.
    is_playing: bool,
}

impl<S, P, C, W> Running<S, P, C, W>
where
    S: Simulation,
    P: Policy<S>,
    C: FnMut(&S) -> bool,
    W: AnyWorld,
{
    fn new(mut fork: Fork<S, P, C>, world: fn(&S) -> &W, horizon: u32) -> Self {
        let tracking = std::mem::take(&mut fork.tracking);
        let recorder = check_horizon(horizon.into())
            .and_then(|_| Recorder::start(world(&fork.simulation), tracking, horizon));
        Self {
            fork,
            world,
            horizon,
            played: 0,
            recorder,
            stop: if horizon == 0 {
                Stop::Horizon
            } else {
                Stop::OutOfBudget
            },
            is_playing: false,
        }
    }

    fn play(&mut self, meter: &Meter) -> Result<Stop, PredictError> {
        let recorder = self.recorder.as_mut().map_err(|error| *error)?;
        let fork = &mut self.fork;
        while self.played < self.horizon {
            if !meter.take_tick() {
                return Ok(Stop::OutOfBudget);
            }
            let watch = Watch::start((self.world)(&fork.simulation));
            if !fork.policy.play(&mut fork.simulation) {
                return Ok(Stop::InputsEnded);
            }
            self.played += 1;
            recorder.record(watch, (self.world)(&fork.simulation))?;
            if (fork.condition)(&fork.simulation) {
                return Ok(Stop::Condition);
            }
            if fork.stop_at_rest && (self.world)(&fork.simulation).is_at_rest() {
                return Ok(Stop::Rest);
            }
        }
        Ok(Stop::Horizon)
    }
}

impl<S, P, C, W> Job for Running<S, P, C, W>
where
    S: Simulation,
    P: Policy<S>,
    C: FnMut(&S) -> bool,
    W: AnyWorld,
{
    type Output = Result<Prediction<S, W>, PredictError>;

    fn resume(&mut self, meter: &Meter) {
        assert!(!self.is_playing, "the fork was lost when its game panicked");
        if self.stop == Stop::OutOfBudget {
            self.is_playing = true;
            match self.play(meter) {
                Ok(stop) => self.stop = stop,
                Err(error) => self.recorder = Err(error),
            }
            self.is_playing = false;
        }
    }

    fn progress(&self) -> Progress {
        let is_done = self.stop != Stop::OutOfBudget || self.recorder.is_err();
        let done = if is_done { self.horizon } else { self.played };
        Progress::new(done.into(), self.horizon.into())
    }

    fn answer(&self) -> Option<Self::Output> {
        let so_far = |recorder: Recorder<W>| {
            Prediction::new(recorder, self.fork.simulation.clone(), self.stop)
        };
        (!self.is_playing).then(|| self.recorder.clone().map(so_far))
    }

    fn finish(mut self) -> Self::Output {
        self.resume(&Budget::UNLIMITED.start());
        Ok(Prediction::new(
            self.recorder?,
            self.fork.simulation,
            self.stop,
        ))
    }
}

impl<S, P, C, W: AnyWorld> fmt::Debug for Running<S, P, C, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Running")
            .field("played", &self.played)
            .field("horizon", &self.horizon)
            .finish_non_exhaustive()
    }
}
