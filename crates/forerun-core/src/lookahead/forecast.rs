//! A prediction that knows its inputs.

use std::fmt;
use std::ops::Deref;

use derive_where::derive_where;

use super::request::Request;
use crate::prediction::{Ongoing, Window};
use crate::{Physical, PredictError, Prediction, Simulation, Stage, Stop};

/// What a [`Lookahead`](crate::Lookahead) foresees. It derefs to a [`Prediction`], whose
/// [`start_tick`](Prediction::start_tick) says which tick it is for.
#[derive_where(Clone; S::Input)]
pub struct Forecast<S: Simulation, W: Stage = <S as Physical>::World> {
    ongoing: Ongoing<S, W>,
    inputs: Window<S::Input>,
    /// `None` while there are ticks left to simulate.
    stop: Option<Stop>,
    /// Stays true as it slides, when it is only ever a few ticks short.
    pub(super) was_complete: bool,
}

impl<S: Simulation, W: Stage> Forecast<S, W> {
    /// The inputs that it assumes: one for each tick from its start to its end.
    pub fn inputs(&self) -> &[S::Input] {
        &self.inputs
    }

    /// False if the budget ran out first. What it has is then exact, but ends early, though its
    /// [`stop`](Prediction::stop) is [`Stop::Horizon`].
    pub fn is_complete(&self) -> bool {
        self.stop.is_some()
    }
}

impl<S: Simulation<Input: Clone + PartialEq>, W: Stage> Forecast<S, W> {
    pub(super) fn start(live: &S, request: &Request<S, W>) -> Result<Self, PredictError> {
        Ok(Self {
            ongoing: Ongoing::start(live, request.world, &request.tracking, request.horizon)?,
            inputs: Window::default(),
            stop: None,
            was_complete: false,
        })
    }

    /// Whether its ticks after the first `played` are the beginning of what `request` asks for.
    pub(super) fn serves(&self, request: &Request<S, W>, played: usize) -> bool {
        let ahead = &self.inputs[played..];
        let is_planned = |(tick, input)| request.plan.get(tick) == Some(input);
        ahead.len() <= request.horizon as usize && ahead.iter().enumerate().all(is_planned)
    }

    /// Forgets the first `ticks` ticks, which lead to `live`.
    pub(super) fn slide(&mut self, ticks: usize, live: &S) {
        self.ongoing.slide(ticks as u32, live);
        self.inputs.drop_front(ticks);
    }

    /// Simulates until it is complete, or `may_go_on` refuses a tick.
    pub(super) fn extend(
        &mut self,
        request: &Request<S, W>,
        mut may_go_on: impl FnMut() -> bool,
    ) -> Result<(), PredictError> {
        // As in a fork, the condition is never asked of the present state.
        let mut is_met = self.stop == Some(Stop::Condition) && !self.inputs.is_empty();
        self.stop = loop {
            if is_met {
                break Some(Stop::Condition);
            }
            if self.ongoing.ticks() == request.horizon {
                break Some(Stop::Horizon);
            }
            let Some(input) = request.plan.get(self.inputs.len()) else {
                break Some(Stop::InputsEnded);
            };
            if !may_go_on() {
                break None;
            }
            self.ongoing.play(input)?;
            self.inputs.push(input.clone());
            is_met = (request.condition.as_ref()).is_some_and(|condition| condition(self.end()));
        };
        self.was_complete |= self.is_complete();
        self.ongoing.pause(self.stop.unwrap_or(Stop::Horizon));
        Ok(())
    }
}

impl<S: Simulation, W: Stage> Deref for Forecast<S, W> {
    type Target = Prediction<S, W>;

    fn deref(&self) -> &Prediction<S, W> {
        self.ongoing.prediction()
    }
}

impl<S: Simulation, W: Stage> fmt::Debug for Forecast<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Forecast")
            .field("start_tick", &self.start_tick())
            .field("end_tick", &self.end_tick())
            .field("stop", &self.stop)
            .finish_non_exhaustive()
    }
}
