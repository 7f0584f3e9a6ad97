//! The prediction of a game that something else owns, kept from frame to frame.

mod background;
mod forecast;
mod lines;
mod request;
mod sighting;
mod update;
mod worker;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use super::error::{PredictError, check_horizon};
use super::prediction::Prediction;
use super::tracking::Tracking;
use crate::game::any_world::AnyWorld;
use crate::game::no_world::NoWorld;
use crate::game::simulation::{Physical, Simulation};
use forecast::{Forecast, Moment};
use request::{Plan, Request};
use sighting::Sighting;
use worker::Worker;

/// Keeps a prediction of a running game on screen, at a bounded cost for each frame. It only
/// borrows the game, so it works beside a [`Rollback`](crate::Rollback) or as an ECS resource.
///
/// A prediction that does not fit one frame is finished in the next ones, and only then does the
/// preview start on the newest input. So results keep coming while the mouse moves, and each is
/// what a [`Fork`](crate::Fork) would have given when it was begun. While the input stays the same,
/// a frame costs one tick of prediction.
///
/// | When | Call |
/// |---|---|
/// | The game has played a tick | [`played`](Self::played) |
/// | A field of the game other than its world was edited | [`invalidate`](Self::invalidate) |
/// | The player's input may have changed | [`hold`](Self::hold), [`follow`](Self::follow) or [`follow_then_hold`](Self::follow_then_hold) |
/// | Once a frame | [`update`](Self::update) or [`update_in_background`](Self::update_in_background) |
///
/// Each update notices by itself if the world was edited, restored or replaced.
/// Inputs that are `==` must have the same effect.
///
/// ```
/// # use forerun_core as forerun;
/// # use forerun::{Preview, job::Budget, prelude::*};
/// # #[derive(Clone)]
/// # struct Lift { height: i32 }
/// # impl Simulation for Lift {
/// #     type Input = i32;
/// #     fn advance(&mut self, speed: &i32) { self.height += speed; }
/// # }
/// let mut lift = Lift { height: 0 };
/// let mut preview = Preview::without_world(60)?;
/// for _frame in 0..3 {
///     lift.advance(&2);
///     preview.played(&2);
///     preview.hold(2);
///     preview.update(&lift, Budget::ticks(25)?)?;
/// }
/// assert_eq!(preview.current().unwrap().end().height, 126);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Preview<S: Simulation, W: AnyWorld = <S as Physical>::World> {
    request: Request<S, W>,
    /// The forecast in the making is here or with the worker, never both.
    forecast: Option<Forecast<S, W>>,
    worker: Option<Worker<S, W>>,
    /// What an unfinished `forecast` was begun for.
    in_hand: Option<Request<S, W>>,
    /// The inputs that lead from that forecast's start to the live game. `None` if no inputs do.
    played: Option<Vec<S::Input>>,
    /// Whether the plan or the horizon changed since the forecast was checked against them.
    is_replanned: bool,
    /// Something to show until the forecast is complete.
    outdated: Option<Forecast<S, W>>,
    now: Moment,
    last_seen: Sighting,
}

impl<S: Physical> Preview<S> {
    /// Looks `horizon` ticks ahead. Its predictions are empty until it is given an input.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn new(horizon: u32) -> Result<Self, PredictError> {
        Self::on(S::world, horizon)
    }
}

impl<S: Simulation> Preview<S, NoWorld> {
    /// [`new`](Preview::new) for a simulation that is not [`Physical`]. Its predictions have no
    /// trajectories or events, and their ticks count from zero.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn without_world(horizon: u32) -> Result<Self, PredictError> {
        Self::on(|_| &NoWorld, horizon)
    }
}

impl<S: Simulation, W: AnyWorld> Preview<S, W> {
    fn on(world: fn(&S) -> &W, horizon: u32) -> Result<Self, PredictError> {
        let request = Request {
            plan: Plan {
                listed: VecDeque::new(),
                held: None,
            },
            horizon: check_horizon(horizon.into())?,
            tracking: Tracking::default(),
            conditions: Vec::new(),
            world,
        };
        Ok(Self {
            request,
            forecast: None,
            worker: None,
            in_hand: None,
            played: None,
            is_replanned: false,
            outdated: None,
            now: Moment::default(),
            last_seen: Sighting::default(),
        })
    }

    /// Records only `bodies`, as [`Fork::track`](crate::Fork::track) does.
    #[must_use]
    pub fn track(mut self, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        self.request.tracking.choose(bodies.into_iter().map(W::id));
        self.played = None;
        self
    }

    /// Ends predictions once `condition`, or any condition given earlier, is true after a tick. It
    /// must depend on the state alone.
    #[must_use]
    pub fn until(mut self, condition: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        self.request.conditions.push(Arc::new(condition));
        self.played = None;
        self
    }

    /// How many ticks it looks ahead.
    pub fn horizon(&self) -> u32 {
        self.request.horizon
    }

    /// Changes the horizon. A longer one extends the cached prediction; a shorter one starts from
    /// scratch.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn set_horizon(&mut self, ticks: u32) -> Result<(), PredictError> {
        check_horizon(ticks.into())?;
        self.is_replanned |= ticks != self.request.horizon;
        self.request.horizon = ticks;
        Ok(())
    }

    /// Call this when the game has changed other than by a tick, in a way that its world does not
    /// show. The prediction in progress is still finished and shown, so that results keep coming
    /// even if this is called on every frame.
    pub fn invalidate(&mut self) {
        self.played = None;
        self.now.edits += 1;
    }

    /// As [`invalidate`](Self::invalidate), but drops every prediction too. Call it when an old one
    /// would mislead, as after a restart or a load. The inputs and settings stay.
    pub fn clear(&mut self) {
        self.invalidate();
        (self.forecast, self.outdated) = (None, None);
        (self.worker, self.in_hand) = (None, None);
    }

    /// The newest prediction that was completed. It may be for an [earlier
    /// state](Self::ticks_behind) or for [other inputs](Self::latest_inputs). This simulates
    /// nothing.
    pub fn latest(&self) -> Option<&Prediction<S, W>> {
        self.latest_forecast().map(Forecast::prediction)
    }

    /// The inputs that [`latest`](Self::latest) assumes, one for each of its ticks.
    pub fn latest_inputs(&self) -> &[S::Input] {
        self.latest_forecast().map_or(&[], Forecast::inputs)
    }

    /// How many ticks the game has played since the state that [`latest`](Self::latest) starts
    /// from. `None` if it has [changed in another way](Self::invalidate) since, or there is no
    /// prediction.
    pub fn ticks_behind(&self) -> Option<u64> {
        let origin = self.latest_forecast()?.origin;
        (origin.edits == self.now.edits).then(|| self.now.ticks - origin.ticks)
    }

    /// How many ticks the game has played since the start of [`latest`](Self::latest), even if it
    /// has also been corrected or edited since. `None` if there is no prediction.
    pub fn age(&self) -> Option<u64> {
        Some(self.now.ticks - self.latest_forecast()?.origin.ticks)
    }

    /// Whether [`latest`](Self::latest) is complete, and for the present state and inputs.
    pub fn is_up_to_date(&self) -> bool {
        self.forecast.as_ref().is_some_and(Forecast::is_complete)
            && self.played.as_ref().is_some_and(Vec::is_empty)
            && !self.is_replanned
    }

    /// The [`latest`](Self::latest) prediction, if it [is up to date](Self::is_up_to_date).
    pub fn current(&self) -> Option<&Prediction<S, W>> {
        self.latest().filter(|_| self.is_up_to_date())
    }

    fn latest_forecast(&self) -> Option<&Forecast<S, W>> {
        let newest = self.forecast.as_ref();
        newest
            .filter(|forecast| forecast.was_complete)
            .or(self.outdated.as_ref())
    }
}

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Preview<S, W> {
    /// Predicts with `input` on every tick. Holding the same input again costs nothing.
    pub fn hold(&mut self, input: S::Input) {
        self.replan(&[], Some(input));
    }

    /// Predicts with one of `inputs` a tick, from the present tick until they run out. The cached
    /// prediction is kept if they match its inputs.
    pub fn follow(&mut self, inputs: &[S::Input]) {
        self.replan(inputs, None);
    }

    /// Predicts with one of `inputs` a tick, and then with `held` on every tick. For an action that
    /// happens once, such as a jump: `follow_then_hold(&[jump], run)`.
    pub fn follow_then_hold(&mut self, inputs: &[S::Input], held: S::Input) {
        self.replan(inputs, Some(held));
    }

    /// Call this after each tick of the game, with the input that it played. A list of inputs moves
    /// on by one, whatever was played. The held input stays as it is.
    pub fn played(&mut self, input: &S::Input) {
        // Taken meanwhile, so that a panic in `clone` leaves no future that seems to fit the game.
        let earlier = self.played.take();
        let input = input.clone();
        self.now.ticks += 1;
        self.request.plan.listed.pop_front();
        self.played = earlier.filter(|played| played.len() < self.request.horizon as usize);
        if let Some(played) = &mut self.played {
            played.push(input);
        }
    }

    /// As [`played`](Self::played), from the owner of `game`, which knows that nothing else has
    /// happened to it. So a restart that was predicted keeps the prediction.
    pub(super) fn played_by(&mut self, game: &S, input: &S::Input) {
        self.played(input);
        self.last_seen = Sighting::of((self.request.world)(game), self.now.ticks);
    }

    fn replan(&mut self, listed: &[S::Input], held: Option<S::Input>) {
        let listed = listed.iter().cloned().collect();
        let plan = Plan { listed, held };
        self.is_replanned |= plan != self.request.plan;
        self.request.plan = plan;
    }
}

impl<S: Simulation, W: AnyWorld> fmt::Debug for Preview<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Preview")
            .field("horizon", &self.request.horizon)
            .field("ticks_behind", &self.ticks_behind())
            .field("is_up_to_date", &self.is_up_to_date())
            .finish_non_exhaustive()
    }
}
