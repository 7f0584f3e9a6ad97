//! A live simulation with its prediction, kept from frame to frame.

use std::fmt;

use super::error::PredictError;
use super::prediction::Prediction;
use super::preview::Preview;
use crate::game::any_world::AnyWorld;
use crate::game::no_world::NoWorld;
use crate::game::simulation::{Physical, Simulation};

/// Owns the live simulation, and caches its prediction. While the input stays the same or follows
/// the plan, a frame costs one tick of prediction instead of the whole horizon, and gives what a
/// new [`Fork`](crate::Fork) would.
///
/// It saves time when the question is "where is this going?". It does not help an aim preview
/// ("what if I threw now?") in a moving game, as that prediction differs on every frame: use a fork
/// or a probe. If something else owns the game, or the input keeps changing and a prediction takes
/// longer than a frame, use a [`Preview`].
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
    preview: Preview<S, W>,
    /// Whether the inputs come from `hold`, rather than from `follow`.
    is_holding: bool,
}

impl<S: Physical<Input: Default + Clone + PartialEq>> Lookahead<S> {
    /// Looks `horizon` ticks ahead of `live`, at first with the default input held.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn new(live: S, horizon: u32) -> Result<Self, PredictError> {
        Ok(Self::with(live, Preview::new(horizon)?))
    }
}

impl<S: Simulation<Input: Default + Clone + PartialEq>> Lookahead<S, NoWorld> {
    /// [`new`](Lookahead::new) for a simulation that is not [`Physical`]. Its predictions have no
    /// trajectories or events, and their ticks count from zero.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn without_world(live: S, horizon: u32) -> Result<Self, PredictError> {
        Ok(Self::with(live, Preview::without_world(horizon)?))
    }
}

impl<S: Simulation<Input: Default + Clone + PartialEq>, W: AnyWorld> Lookahead<S, W> {
    fn with(live: S, mut preview: Preview<S, W>) -> Self {
        preview.hold(S::Input::default());
        Self {
            live,
            preview,
            is_holding: true,
        }
    }
}

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Lookahead<S, W> {
    /// Records only `bodies`, as [`Fork::track`](crate::Fork::track) does.
    #[must_use]
    pub fn track(mut self, bodies: impl IntoIterator<Item = W::Body>) -> Self {
        self.preview = self.preview.track(bodies);
        self
    }

    /// Ends predictions once `condition`, or any condition given earlier, is true after a tick. It
    /// must depend on the state alone.
    #[must_use]
    pub fn until(mut self, condition: impl Fn(&S) -> bool + Send + Sync + 'static) -> Self {
        self.preview = self.preview.until(condition);
        self
    }

    /// The live simulation.
    pub fn live(&self) -> &S {
        &self.live
    }

    /// The live simulation, to edit or replace. The next prediction starts from scratch.
    pub fn live_mut(&mut self) -> &mut S {
        self.preview.invalidate();
        &mut self.live
    }

    /// Gives back the live simulation.
    pub fn into_live(self) -> S {
        self.live
    }

    /// How many ticks it looks ahead.
    pub fn horizon(&self) -> u32 {
        self.preview.horizon()
    }

    /// Changes the horizon. A longer one extends the cached prediction; a shorter one starts from
    /// scratch.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](crate::limits::MAX_HORIZON).
    pub fn set_horizon(&mut self, ticks: u32) -> Result<(), PredictError> {
        self.preview.set_horizon(ticks)
    }

    /// Predicts with `input` on every tick. Holding the same input again costs nothing.
    pub fn hold(&mut self, input: S::Input) {
        self.preview.hold(input);
        self.is_holding = true;
    }

    /// Predicts with one of `inputs` a tick, from the live tick until they run out. The cached
    /// prediction is kept if they match its inputs, so extending a plan costs only the new ticks.
    /// Once the plan has run out, predictions are empty until the next plan or
    /// [`hold`](Self::hold).
    pub fn follow(&mut self, inputs: &[S::Input]) {
        self.preview.follow(inputs);
        self.is_holding = false;
    }

    /// Plays one tick of the live simulation. A plan given to [`follow`](Self::follow) moves on by
    /// one tick, whatever was played; without one, `input` is held from now on.
    pub fn advance(&mut self, input: &S::Input) {
        if self.is_holding {
            self.preview.hold(input.clone());
        }
        let mut tick = UnreportedTick(Some(&mut self.preview));
        self.live.advance(input);
        if let Some(preview) = tick.0.take() {
            preview.played_by(&self.live, input);
        }
    }

    /// The complete prediction from the live state, simulating what is missing.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict(&mut self) -> Result<&Prediction<S, W>, PredictError> {
        self.predict_within(u32::MAX)
    }

    /// The prediction from the live state, as far as it gets after simulating at most `budget` more
    /// ticks. With a budget above the ticks played in a frame, it grows until it is complete; until
    /// then it stops with [`Stop::OutOfBudget`](crate::Stop::OutOfBudget).
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict_within(&mut self, budget: u32) -> Result<&Prediction<S, W>, PredictError> {
        self.preview.predict_within(&self.live, budget)
    }

    /// Leaves new predictions to another thread, and returns the [`latest`](Self::latest) at once.
    /// Call it on every frame. Keeping up with a held input stays on this thread.
    ///
    /// One prediction runs at a time. When it is done the newest request is next and those in
    /// between are skipped, so results keep coming even if the input changes on every frame.
    /// Where there are no threads, as on wasm32, this does the work of [`predict`](Self::predict).
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    ///
    /// # Panics
    /// If the simulation panicked on the other thread.
    pub fn predict_in_background(&mut self) -> Result<Option<&Prediction<S, W>>, PredictError>
    where
        S: Simulation<Input: Send> + 'static,
    {
        self.preview.update_in_background(&self.live)
    }
}

impl<S: Simulation, W: AnyWorld> Lookahead<S, W> {
    /// The newest prediction that was completed, to show while the next one is in progress. It may
    /// be for an earlier [tick](Prediction::start_tick) or for [other inputs](Self::latest_inputs).
    /// This simulates nothing.
    pub fn latest(&self) -> Option<&Prediction<S, W>> {
        self.preview.latest()
    }

    /// The inputs that [`latest`](Self::latest) assumes, one for each of its ticks.
    pub fn latest_inputs(&self) -> &[S::Input] {
        self.preview.latest_inputs()
    }

    /// Whether [`latest`](Self::latest) is complete, and for the live state and the present plan.
    pub fn is_up_to_date(&self) -> bool {
        self.preview.is_up_to_date()
    }
}

impl<S: Simulation + fmt::Debug, W: AnyWorld> fmt::Debug for Lookahead<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Lookahead")
            .field("live", &self.live)
            .field("horizon", &self.preview.horizon())
            .field(
                "latest_start_tick",
                &self.latest().map(Prediction::start_tick),
            )
            .finish_non_exhaustive()
    }
}

/// Invalidates the preview if the game panics in mid-tick, which leaves a state that no inputs lead
/// to.
struct UnreportedTick<'a, S: Simulation, W: AnyWorld>(Option<&'a mut Preview<S, W>>);

impl<S: Simulation, W: AnyWorld> Drop for UnreportedTick<'_, S, W> {
    fn drop(&mut self) {
        if let Some(preview) = &mut self.0 {
            preview.invalidate();
        }
    }
}
