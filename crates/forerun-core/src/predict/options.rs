//! A fork's options: its inputs, when it stops and what it records.

use std::borrow::Borrow;

use super::fork::Fork;
use super::policy::{Chained, Held, Listed, Policy, Reactive};
use crate::game::any_world::AnyWorld;
use crate::game::simulation::{Physical, Simulation};

impl<S: Simulation, P, C> Fork<S, P, C> {
    /// Plays `input` on every tick.
    pub fn hold(self, input: S::Input) -> Fork<S, impl Policy<S>, C> {
        self.map(|_, condition| (Held(input), condition))
    }

    /// Plays one of `inputs` a tick, and stops with [`Stop::InputsEnded`](crate::Stop::InputsEnded)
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
