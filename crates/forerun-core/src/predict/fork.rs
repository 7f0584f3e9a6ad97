//! A copy of a simulation, to edit and run ahead.

use std::fmt;
use std::ops::{Deref, DerefMut};

use super::tracking::Tracking;
use crate::game::sealed::Sealed;

/// A copy of a simulation, made by [`Simulation::fork`](crate::Simulation::fork). It derefs to the
/// simulation: edit it as you would the original, set options, then [`run`](Self::run).
///
/// | The inputs are | Call |
/// |---|---|
/// | The default, on every tick | Nothing |
/// | The same on every tick | [`hold(input)`](Self::hold) |
/// | One action, such as a shot, and then waiting | [`follow([shot])`](Self::follow)[`.then_hold(wait)`](Self::then_hold) |
/// | Decided on each tick, from the state | [`policy(decide)`](Self::policy) |
///
/// A later `hold`, `follow` or `policy` replaces an earlier one. `P` is the source of inputs and
/// `C` the stop condition; the options fill them in. To branch, `fork()` the fork, which copies its
/// edits but not its options. The `forerun` crate's front page has an example.
#[must_use = "a fork does nothing until it is run"]
pub struct Fork<S, P = Idle, C = fn(&S) -> bool> {
    pub(super) simulation: S,
    pub(super) policy: P,
    pub(super) condition: C,
    pub(super) stop_at_rest: bool,
    pub(super) tracking: Tracking,
}

/// The policy of a new fork: the default input on every tick.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Idle;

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
