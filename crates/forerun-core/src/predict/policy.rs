//! Where a prediction's inputs come from.

use std::borrow::Borrow;

use super::fork::Idle;
use crate::game::sealed::Sealed;
use crate::game::simulation::Simulation;

/// The source of a [`Fork`](crate::Fork)'s inputs, as set by its `hold`, `follow` or `policy`.
///
/// The trait is sealed. Name it only to pass a fork on, as `Fork<Game, impl Policy<Game>>`.
#[diagnostic::on_unimplemented(
    message = "this fork of `{S}` has no inputs to play",
    note = "call `hold`, `follow` or `policy` before `run`, or implement `Default` for the input"
)]
pub trait Policy<S: Simulation>: Sealed {
    /// Plays one tick of `simulation`, or returns false if no input is left.
    #[doc(hidden)]
    fn play(&mut self, simulation: &mut S) -> bool;
}

impl Sealed for Idle {}
impl<Input> Sealed for Held<Input> {}
impl<Inputs> Sealed for Listed<Inputs> {}
impl<Decide> Sealed for Reactive<Decide> {}
impl<First, Rest> Sealed for Chained<First, Rest> {}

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

/// The policy of a fork that [follows](crate::Fork::follow) a list.
#[derive(Debug)]
pub struct Listed<Inputs>(pub(super) Inputs);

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

/// The first policy is dropped once it has run out.
pub(super) struct Chained<First, Rest>(pub(super) Option<First>, pub(super) Rest);

impl<S: Simulation, First: Policy<S>, Rest: Policy<S>> Policy<S> for Chained<First, Rest> {
    fn play(&mut self, simulation: &mut S) -> bool {
        self.0.take_if(|first| !first.play(simulation));
        self.0.is_some() || self.1.play(simulation)
    }
}
