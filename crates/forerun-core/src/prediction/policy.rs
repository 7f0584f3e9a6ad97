//! Where a prediction's inputs come from.

use std::borrow::Borrow;

use crate::Simulation;

/// A source of inputs for a [`Fork`](crate::Fork): chosen with its `hold`, `inputs` or `policy`.
pub trait Policy<S: Simulation> {
    /// Plays one tick of `simulation`, or returns false if no input is left.
    fn play(&mut self, simulation: &mut S) -> bool;
}

/// The policy of a new fork: the default input on every tick.
#[derive(Clone, Copy, Debug)]
pub struct Idle;

impl<S: Simulation<Input: Default>> Policy<S> for Idle {
    fn play(&mut self, simulation: &mut S) -> bool {
        simulation.advance(&S::Input::default());
        true
    }
}

pub(super) struct Held<Input>(pub(super) Input);

impl<S: Simulation> Policy<S> for Held<S::Input> {
    fn play(&mut self, simulation: &mut S) -> bool {
        simulation.advance(&self.0);
        true
    }
}

pub(super) struct Listed<Inputs>(pub(super) Inputs);

impl<S: Simulation, Inputs: Iterator<Item: Borrow<S::Input>>> Policy<S> for Listed<Inputs> {
    fn play(&mut self, simulation: &mut S) -> bool {
        self.0
            .next()
            .map(|input| simulation.advance(input.borrow()))
            .is_some()
    }
}

pub(super) struct Reactive<Decide>(pub(super) Decide);

impl<S: Simulation, Decide: FnMut(&S) -> S::Input> Policy<S> for Reactive<Decide> {
    fn play(&mut self, simulation: &mut S) -> bool {
        let input = (self.0)(simulation);
        simulation.advance(&input);
        true
    }
}
