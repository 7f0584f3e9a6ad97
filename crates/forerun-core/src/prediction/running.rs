//! A fork on its way ahead, which can pause after any tick.

use std::fmt;

use super::recorder::Recorder;
use super::{Fork, Policy, PredictError, Prediction, Stop, check_horizon};
use crate::job::{Budget, Job, Meter, Progress};
use crate::{AnyWorld, Simulation};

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
    pub(super) fn new(mut fork: Fork<S, P, C>, world: fn(&S) -> &W, horizon: u32) -> Self {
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
            if !fork.policy.play(&mut fork.simulation) {
                return Ok(Stop::InputsEnded);
            }
            self.played += 1;
            recorder.record((self.world)(&fork.simulation))?;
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
        let so_far =
            |recorder: Recorder<W>| recorder.finish(self.fork.simulation.clone(), self.stop);
        (!self.is_playing).then(|| self.recorder.clone().map(so_far))
    }

    fn finish(mut self) -> Self::Output {
        self.resume(&Budget::UNLIMITED.start());
        Ok(self.recorder?.finish(self.fork.simulation, self.stop))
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
