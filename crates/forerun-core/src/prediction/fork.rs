//! A copy of a simulation, with the options for running it ahead.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{Deref, DerefMut};

use super::policy::{Chained, Held, Idle, Listed, Policy, Reactive};
use super::recorder::Tracking;
use super::running::Running;
use super::{PredictError, Prediction, check_horizon};
use crate::internal::Sealed;
use crate::job::Job;
use crate::{AnyWorld, NoWorld, Physical, Simulation};

/// A copy of a simulation, made by [`Simulation::fork`]. It derefs to the simulation: edit it as you
/// would the original, set options, then [`run`](Self::run).
///
/// | The inputs are | Call |
/// |---|---|
/// | The default, on every tick | Nothing |
/// | The same on every tick | [`hold(input)`](Self::hold) |
/// | One action, such as a shot, and then waiting | [`follow([shot])`](Self::follow)[`.then_hold(wait)`](Self::then_hold) |
/// | Decided on each tick, from the state | [`policy(decide)`](Self::policy) |
///
/// A later `hold`, `follow` or `policy` replaces an earlier one. `P` is the source of inputs and `C`
/// the stop condition; the options fill them in. To branch, `fork()` the fork, which copies its
/// edits but not its options. The `forerun` crate's front page has an example.
#[must_use = "a fork does nothing until it is run"]
pub struct Fork<S, P = Idle, C = fn(&S) -> bool> {
    pub(super) simulation: S,
    pub(super) policy: P,
    pub(super) condition: C,
    pub(super) stop_at_rest: bool,
    pub(super) tracking: Tracking,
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
    /// Plays `input` on every tick.
    pub fn hold(self, input: S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Held(input), condition))
    }

    /// Plays one of `inputs` a tick, and stops with [`Stop::InputsEnded`](super::Stop::InputsEnded)
    /// if they run out, unless [`then_hold`](Self::then_hold) says how to continue.
    pub fn follow<Inputs: IntoIterator<Item: Borrow<S::Input>>>(
        self,
        inputs: Inputs,
    ) -> Fork<S, Listed<Inputs::IntoIter>, C> {
        self.map(|_, condition| (Listed(inputs.into_iter()), condition))
    }

    /// Asks `decide` for each tick's input, given the state before that tick.
    pub fn policy(self, decide: impl FnMut(&S) -> S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Reactive(decide), condition))
    }

    /// Stops once `condition`, or any condition given earlier, is true after a tick. It is called
    /// once after every tick, and never on the start state.
    pub fn until(self, mut condition: impl FnMut(&S) -> bool) -> Fork<S, P, impl FnMut(&S) -> bool>
    where
        C: FnMut(&S) -> bool,
    {
        self.map(|policy, mut earlier| (policy, move |state: &S| earlier(state) | condition(state)))
    }

    /// Calls `watch` with the state after every tick, the last one included. Use it to record what
    /// a trajectory does not hold, such as a score or the fuel left.
    ///
    /// ```
    /// # use forerun_core::prelude::*;
    /// # #[derive(Clone)]
    /// # struct Lift { height: i32 }
    /// # impl Simulation for Lift {
    /// #     type Input = i32;
    /// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
    /// # }
    /// # let lift = Lift { height: 0 };
    /// let mut heights = vec![lift.height];
    /// lift.fork().hold(2).after_each_tick(|lift| heights.push(lift.height)).run(3)?;
    /// assert_eq!(heights, [0, 2, 4, 6]);
    /// # Ok::<(), forerun_core::PredictError>(())
    /// ```
    pub fn after_each_tick(self, mut watch: impl FnMut(&S)) -> Fork<S, P, impl FnMut(&S) -> bool>
    where
        C: FnMut(&S) -> bool,
    {
        // Every condition is asked on every tick, whatever the others answer.
        self.until(move |state| {
            watch(state);
            false
        })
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

impl<S: Simulation, Inputs: Iterator<Item: Borrow<S::Input>>, C> Fork<S, Listed<Inputs>, C> {
    /// Plays `input` on every tick after the inputs given to [`follow`](Self::follow) have run out.
    ///
    /// ```
    /// # use forerun_core::prelude::*;
    /// # #[derive(Clone)]
    /// # struct Lift { height: i32 }
    /// # impl Simulation for Lift {
    /// #     type Input = i32;
    /// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
    /// # }
    /// # let lift = Lift { height: 0 };
    /// let prediction = lift.fork().follow([100]).then_hold(1).run(60)?;
    /// assert_eq!(prediction.end().height, 100 + 59);
    /// # Ok::<(), forerun_core::PredictError>(())
    /// ```
    pub fn then_hold(self, input: S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|first, condition| (Chained(Some(first), Held(input)), condition))
    }
}

impl<S: Physical, P, C> Fork<S, P, C> {
    /// Records only `bodies`, whether they move or not. By default each body that moves, appears
    /// or vanishes is recorded. `track([])` is the cheapest way to get the events and the end.
    ///
    /// To follow a body that the game will spawn during the prediction, do not call this.
    pub fn track(mut self, bodies: impl IntoIterator<Item = <S::World as AnyWorld>::Body>) -> Self {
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
    /// If the stride is zero, the game steps its world twice in a tick, or past [`MAX_HORIZON`](crate::limits::MAX_HORIZON) or
    /// [`MAX_SAMPLES`](crate::limits::MAX_SAMPLES).
    pub fn run(self, ticks: u32) -> Result<Prediction<S>, PredictError> {
        self.run_as_job(ticks).finish()
    }

    /// [`run`](Self::run) as a [`Job`] that can pause after any tick. Its answer so far is exact,
    /// and stops with [`Stop::OutOfBudget`](super::Stop::OutOfBudget).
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

impl<S, P, C> Sealed for Fork<S, P, C> {}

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
