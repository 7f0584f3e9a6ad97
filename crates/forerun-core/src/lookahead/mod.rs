//! A live simulation with its future, kept from frame to frame.

mod background;
mod forecast;
mod request;

use std::fmt;
use std::sync::Arc;

use background::Worker;
use forecast::Forecast;
use request::{Plan, Request};

use crate::prediction::{Tracking, check_horizon};
use crate::{AnyWorld, NoWorld, Physical, PredictError, Prediction, Simulation};

/// Owns the live simulation and its future. While the input holds or follows the plan, a frame
/// costs one tick of prediction instead of a horizon of them, and gives what a new
/// [`Fork`](crate::Fork) would.
///
/// It pays for "where is this going?". For "what if I threw now?" the future differs on every
/// frame, so nothing can be kept: use a fork.
///
/// Inputs that are `==` must have the same effect.
///
/// ```
/// # use forerun_core as forerun;
/// # use forerun::{Lookahead, prelude::*};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
/// let mut lift = Lookahead::without_world(Lift { height: 0 }, 60)?;
/// lift.advance(&2);
/// assert_eq!(lift.predict()?.end().height, 122); // simulates 60 ticks
/// lift.advance(&2);
/// assert_eq!(lift.predict()?.end().height, 124); // simulates one
/// # Ok::<(), forerun::PredictError>(())
/// ```
pub struct Lookahead<S: Simulation, W: AnyWorld = <S as Physical>::World> {
    live: S,
    request: Request<S, W>,
    /// The forecast in the making is here or with the worker, never both.
    forecast: Option<Forecast<S, W>>,
    worker: Option<Worker<S, W>>,
    /// The inputs that lead from that forecast's start to `live`. `None` if no inputs do.
    played: Option<Vec<S::Input>>,
    /// Whether the plan or the horizon changed since the forecast was checked against them.
    is_replanned: bool,
    /// Something to show until the forecast is complete.
    outdated: Option<Forecast<S, W>>,
}

impl<S: Physical<Input: Default>> Lookahead<S> {
    /// Looks `horizon` ticks ahead of `live`, at first with the default input held.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn new(live: S, horizon: u32) -> Result<Self, PredictError> {
        Self::on(S::world, live, horizon)
    }
}

impl<S: Simulation<Input: Default>> Lookahead<S, NoWorld> {
    /// [`new`](Lookahead::new) for a simulation that is not [`Physical`]. Its predictions have no
    /// trajectories or events, and their ticks count from zero.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn without_world(live: S, horizon: u32) -> Result<Self, PredictError> {
        Self::on(|_| &NoWorld, live, horizon)
    }
}

impl<S: Simulation<Input: Default>, W: AnyWorld> Lookahead<S, W> {
    fn on(world: fn(&S) -> &W, live: S, horizon: u32) -> Result<Self, PredictError> {
        let request = Request {
            plan: Plan::Held(S::Input::default()),
            horizon: check_horizon(horizon.into())?,
            tracking: Tracking::default(),
            conditions: Vec::new(),
            world,
        };
        Ok(Self {
            live,
            request,
            forecast: None,
            worker: None,
            played: None,
            is_replanned: false,
            outdated: None,
        })
    }
}

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Lookahead<S, W> {
    /// Records only `bodies`, as [`Fork::track`](crate::Fork::track) does.
    #[must_use]
    pub fn track(mut self, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        self.request.tracking.choose(bodies.into_iter().map(W::id));
        self.played = None;
        self
    }

    /// Ends predictions after the first tick that leaves `condition` true, or one that was given
    /// earlier. It must depend on the state alone.
    #[must_use]
    pub fn until(mut self, condition: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        self.request.conditions.push(Arc::new(condition));
        self.played = None;
        self
    }

    /// The live simulation.
    pub fn live(&self) -> &S {
        &self.live
    }

    /// The live simulation, to edit or replace. The next prediction starts anew.
    pub fn live_mut(&mut self) -> &mut S {
        self.played = None;
        &mut self.live
    }

    /// Gives back the live simulation.
    pub fn into_live(self) -> S {
        self.live
    }

    /// How many ticks it looks ahead.
    pub fn horizon(&self) -> u32 {
        self.request.horizon
    }

    /// Changes the horizon. A longer one goes on from what is known; a shorter one starts anew.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn set_horizon(&mut self, ticks: u32) -> Result<(), PredictError> {
        check_horizon(ticks.into())?;
        self.is_replanned |= ticks != self.request.horizon;
        self.request.horizon = ticks;
        Ok(())
    }

    /// Predicts with `input` on every tick. Holding the same input again costs nothing.
    pub fn hold(&mut self, input: S::Input) {
        self.replan(Plan::Held(input));
    }

    /// Predicts with one of `inputs` a tick, from the live tick until they run out. What is known
    /// is kept if they agree with it, so a plan can grow at its far end for free. Once it
    /// is played out, predictions are empty until the next plan or [`hold`](Self::hold).
    pub fn follow(&mut self, inputs: &[S::Input]) {
        self.replan(Plan::Listed(inputs.iter().cloned().collect()));
    }

    /// Plays one tick of the live simulation. A plan given to [`follow`](Self::follow) moves on by
    /// one tick, whatever was played; without one, `input` is held from now on.
    pub fn advance(&mut self, input: &S::Input) {
        // The input's own code runs first, so that a panic in it changes nothing.
        let (played_input, next_input) = (input.clone(), input.clone());
        let is_new = matches!(&self.request.plan, Plan::Held(held) if held != input);
        // Taken meanwhile, so that a panic in the game leaves no future that seems to fit it.
        let played = self.played.take();
        self.live.advance(input);
        self.played = played.filter(|played| played.len() < self.request.horizon as usize);
        if let Some(played) = &mut self.played {
            played.push(played_input);
        }
        self.is_replanned |= is_new;
        match &mut self.request.plan {
            Plan::Listed(inputs) => _ = inputs.pop_front(),
            Plan::Held(held) => *held = next_input,
        }
    }

    /// The whole future of the live state, simulating what is missing.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict(&mut self) -> Result<&Prediction<S, W>, PredictError> {
        self.predict_within(u32::MAX)
    }

    /// The future of the live state, as far as it is known after simulating at most `budget` more
    /// ticks. With a budget above the ticks played in a frame, it grows until it is complete;
    /// until then it stops with [`Stop::OutOfBudget`](crate::Stop::OutOfBudget).
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict_within(&mut self, budget: u32) -> Result<&Prediction<S, W>, PredictError> {
        self.worker = None;
        self.catch_up();
        let mut forecast = match self.forecast.take() {
            Some(forecast) => forecast,
            None => Forecast::start(&self.live, &self.request)?,
        };
        let mut allowance = 0..budget;
        forecast.extend(&self.request, || allowance.next().is_some())?;
        self.played.get_or_insert_default().clear();
        self.is_replanned = false;
        if forecast.was_complete {
            self.outdated = None;
        }
        Ok(self.forecast.insert(forecast).prediction())
    }

    fn replan(&mut self, plan: Plan<S::Input>) {
        self.is_replanned |= plan != self.request.plan;
        self.request.plan = plan;
    }

    /// Moves the forecast's start to the live tick, or retires it if it is of another future.
    fn catch_up(&mut self) {
        match (&mut self.forecast, &mut self.played) {
            (Some(forecast), Some(played))
                if forecast.inputs().starts_with(played)
                    && (!self.is_replanned || forecast.serves(&self.request, played.len())) =>
            {
                if !played.is_empty() {
                    forecast.slide(played.len(), &self.live);
                    played.clear();
                }
            }
            _ => self.retire_forecast(),
        }
    }

    fn retire_forecast(&mut self) {
        let forecast = self.forecast.take();
        if let Some(forecast) = forecast.filter(|forecast| forecast.was_complete) {
            self.outdated = Some(forecast);
        }
    }
}

impl<S: Simulation, W: AnyWorld> Lookahead<S, W> {
    /// The newest prediction that was once complete, to show while the next is in the making. It
    /// may be for an earlier [tick](Prediction::start_tick) or for
    /// [other inputs](Self::latest_inputs). This simulates nothing.
    pub fn latest(&self) -> Option<&Prediction<S, W>> {
        self.latest_forecast().map(Forecast::prediction)
    }

    /// The inputs that [`latest`](Self::latest) assumes, one for each of its ticks.
    pub fn latest_inputs(&self) -> &[S::Input] {
        self.latest_forecast().map_or(&[], Forecast::inputs)
    }

    /// Whether [`latest`](Self::latest) is complete, and for the live state and the present plan.
    pub fn is_up_to_date(&self) -> bool {
        self.forecast.as_ref().is_some_and(Forecast::is_complete)
            && self.played.as_ref().is_some_and(Vec::is_empty)
            && !self.is_replanned
    }

    fn latest_forecast(&self) -> Option<&Forecast<S, W>> {
        let newest = self.forecast.as_ref();
        (newest.filter(|forecast| forecast.was_complete)).or(self.outdated.as_ref())
    }
}

impl<S: Simulation + fmt::Debug, W: AnyWorld> fmt::Debug for Lookahead<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Lookahead")
            .field("live", &self.live)
            .field("horizon", &self.request.horizon)
            .field(
                "latest_start_tick",
                &self.latest().map(Prediction::start_tick),
            )
            .finish_non_exhaustive()
    }
}
