//! A prediction that knows its inputs.

use derive_where::derive_where;

use super::request::Request;
use super::sighting::signature;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::predict::error::PredictError;
use crate::predict::ongoing::Ongoing;
use crate::predict::prediction::Prediction;
use crate::predict::stop::Stop;
use crate::predict::window::Window;

/// Names a state of the live game.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    /// How often the game has changed other than by a tick.
    pub(super) edits: u64,
    /// How many ticks it has played.
    pub(super) ticks: u64,
}

/// What a [`Preview`](crate::Preview) foresees.
#[derive_where(Clone; S::Input)]
pub(super) struct Forecast<S: Simulation, W: AnyWorld> {
    ongoing: Ongoing<S, W>,
    inputs: Window<S::Input>,
    /// The world's [`signature`] after each of them.
    signatures: Window<u64>,
    /// The state that it starts from.
    pub(super) origin: Moment,
    /// Stays true as it slides, when it is only ever a few ticks short.
    pub(super) was_complete: bool,
}

impl<S: Simulation, W: AnyWorld> Forecast<S, W> {
    /// The inputs that it assumes: one for each tick from its start to its end.
    pub(super) fn inputs(&self) -> &[S::Input] {
        &self.inputs
    }

    pub(super) fn prediction(&self) -> &Prediction<S, W> {
        self.ongoing.prediction()
    }

    pub(super) fn is_complete(&self) -> bool {
        self.prediction().stop() != Stop::OutOfBudget
    }
}

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Forecast<S, W> {
    pub(super) fn start(
        live: &S,
        origin: Moment,
        request: &Request<S, W>,
    ) -> Result<Self, PredictError> {
        Ok(Self {
            ongoing: Ongoing::start(live, request.world, &request.tracking, request.horizon)?,
            inputs: Window::default(),
            signatures: Window::default(),
            origin,
            was_complete: false,
        })
    }

    /// Whether its ticks after the first `played` are the beginning of what `request` asks for.
    pub(super) fn serves(&self, request: &Request<S, W>, played: usize) -> bool {
        let ahead = &self.inputs[played..];
        let is_planned = |(tick, input)| request.plan.get(tick) == Some(input);
        ahead.len() <= request.horizon as usize && ahead.iter().enumerate().all(is_planned)
    }

    /// The signature that the world has after `played`, if those are its first inputs.
    pub(super) fn signature_after(&self, played: &[S::Input]) -> Option<u64> {
        let last = played.len().checked_sub(1)?;
        self.inputs
            .starts_with(played)
            .then(|| self.signatures[last])
    }

    /// Forgets the first `ticks` ticks, which lead to `live`.
    pub(super) fn slide(&mut self, ticks: usize, live: &S) {
        self.ongoing.slide(ticks as u32, live);
        self.inputs.drop_front(ticks);
        self.signatures.drop_front(ticks);
        self.origin.ticks += ticks as u64;
    }

    /// Simulates until it is complete, or `may_go_on` refuses a tick.
    pub(super) fn extend(
        &mut self,
        request: &Request<S, W>,
        mut may_go_on: impl FnMut() -> bool,
    ) -> Result<(), PredictError> {
        // As in a fork, the condition is never asked of the present state.
        let mut is_met = self.prediction().stop() == Stop::Condition && !self.inputs.is_empty();
        let stop = loop {
            if is_met {
                break Stop::Condition;
            }
            if self.ongoing.ticks() == request.horizon {
                break Stop::Horizon;
            }
            let Some(input) = request.plan.get(self.inputs.len()) else {
                break Stop::InputsEnded;
            };
            if !may_go_on() {
                break Stop::OutOfBudget;
            }
            self.ongoing.play(input)?;
            self.inputs.push(input.clone());
            let end = self.ongoing.prediction().end();
            self.signatures.push(signature((request.world)(end)));
            is_met = request.conditions.iter().any(|condition| condition(end));
        };
        self.ongoing.pause(stop);
        self.was_complete |= self.is_complete();
        Ok(())
    }
}
