//! A copy of a simulation, with the options for running it ahead.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::policy::{Held, Idle, Listed, Policy, Reactive};
use super::recorder::{Recorder, Tracking};
use super::{PredictError, Prediction, Stop, check_horizon};
use crate::{Physical, Simulation, Stage};

/// A copy of a simulation. Edit it as you would the original, set options, then [`run`](Self::run).
///
/// `P` is the source of inputs and `C` the stop condition; the options fill them in.
#[must_use = "a fork does nothing until it is run"]
#[derive(Clone)]
pub struct Fork<S, P = Idle, C = fn(&S) -> bool> {
    simulation: S,
    policy: P,
    condition: C,
    stop_at_rest: bool,
    tracking: Tracking,
}

impl<S> Fork<S> {
    pub(crate) fn new(simulation: S) -> Self {
        Self {
            simulation,
            policy: Idle,
            condition: |_| false,
            stop_at_rest: false,
            tracking: Tracking::default(),
        }
    }
}

impl<S: Simulation, P, C> Fork<S, P, C> {
    /// Plays `input` on every tick. With no input option, a fork plays the default input.
    pub fn hold(self, input: S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Held(input), condition))
    }

    /// Plays one of `inputs` a tick, and stops with [`Stop::InputsEnded`] if they run out.
    pub fn inputs(
        self,
        inputs: impl IntoIterator<Item: Borrow<S::Input>>,
    ) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Listed(inputs.into_iter()), condition))
    }

    /// Asks `decide` for each tick's input, given the state before that tick.
    pub fn policy(self, decide: impl FnMut(&S) -> S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Reactive(decide), condition))
    }

    /// Stops after the first tick that leaves `condition` true.
    pub fn until<Condition: FnMut(&S) -> bool>(
        self,
        condition: Condition,
    ) -> Fork<S, P, Condition> {
        self.map(|policy, _| (policy, condition))
    }

    /// The simulation, with the edits made so far.
    pub fn into_inner(self) -> S {
        self.simulation
    }

    fn map<Q, D>(self, change: impl FnOnce(P, C) -> (Q, D)) -> Fork<S, Q, D> {
        let (policy, condition) = change(self.policy, self.condition);
        Fork {
            simulation: self.simulation,
            policy,
            condition,
            stop_at_rest: self.stop_at_rest,
            tracking: self.tracking,
        }
    }
}

impl<S: Physical, P, C> Fork<S, P, C> {
    /// Records only `bodies`, whether they move or not. By default each body that moves, appears
    /// or vanishes is recorded. `track([])` is the cheapest way to get the events and the end.
    pub fn track(mut self, bodies: impl IntoIterator<Item = <S::World as Stage>::Body>) -> Self {
        self.tracking.choose(bodies.into_iter().map(S::World::id));
        self
    }

    /// Keeps one sample every `ticks` ticks, besides each trajectory's first and last. Every tick
    /// is still simulated, and every event kept.
    pub fn stride(mut self, ticks: u32) -> Self {
        self.tracking.stride = ticks;
        self
    }

    /// Stops after the first tick that leaves every dynamic body asleep and no other moving.
    pub fn until_rest(mut self) -> Self {
        self.stop_at_rest = true;
        self
    }
}

impl<S: Physical, P: Policy<S>, C: FnMut(&S) -> bool> Fork<S, P, C> {
    /// Simulates up to `ticks` ticks ahead.
    ///
    /// # Errors
    /// If the stride is zero, or past [`MAX_HORIZON`](crate::MAX_HORIZON) or
    /// [`MAX_SAMPLES`](crate::MAX_SAMPLES).
    pub fn run(self, ticks: u32) -> Result<Prediction<S>, PredictError> {
        self.run_on(S::world, ticks)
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

impl<S: Simulation, P: Policy<S>, C: FnMut(&S) -> bool> Fork<S, P, C> {
    fn run_on<W: Stage>(
        mut self,
        world: impl Fn(&S) -> &W,
        ticks: u32,
    ) -> Result<Prediction<S, W>, PredictError> {
        check_horizon(ticks.into())?;
        let mut recorder = Recorder::start(world(&self.simulation), self.tracking, ticks)?;
        let mut stop = Stop::Horizon;
        for _ in 0..ticks {
            if !self.policy.play(&mut self.simulation) {
                stop = Stop::InputsEnded;
                break;
            }
            recorder.record(world(&self.simulation))?;
            if (self.condition)(&self.simulation) {
                stop = Stop::Condition;
                break;
            }
            if self.stop_at_rest && world(&self.simulation).is_at_rest() {
                stop = Stop::Rest;
                break;
            }
        }
        Ok(recorder.finish(self.simulation, stop))
    }
}

/// [`Fork::run`] for a simulation that is not [`Physical`]. The prediction has the end state and
/// the reason for stopping, but no trajectories or events, and its ticks count from zero.
pub trait RunWithoutWorld<S> {
    /// Simulates up to `ticks` ticks ahead.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::MAX_HORIZON).
    fn run(self, ticks: u32) -> Result<Prediction<S, ()>, PredictError>;
}

impl<S: Simulation, P: Policy<S>, C: FnMut(&S) -> bool> RunWithoutWorld<S> for Fork<S, P, C> {
    fn run(self, ticks: u32) -> Result<Prediction<S, ()>, PredictError> {
        self.run_on(|_| &(), ticks)
    }
}

impl<S, P, C> Deref for Fork<S, P, C> {
    type Target = S;

    fn deref(&self) -> &S {
        &self.simulation
    }
}

impl<S, P, C> DerefMut for Fork<S, P, C> {
    fn deref_mut(&mut self) -> &mut S {
        &mut self.simulation
    }
}

impl<S: fmt::Debug, P, C> fmt::Debug for Fork<S, P, C> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Fork")
            .field("simulation", &self.simulation)
            .finish_non_exhaustive()
    }
}
