//! A prediction that never takes more than a slice of a frame.

use std::time::Duration;

use forerun::{AnyWorld, Lookahead, Physical, Prediction, Sample, Stop};
use web_time::Instant;

/// The most that a frame spends on prediction, give or take a few ticks.
pub const PREDICTION_BUDGET: Duration = Duration::from_millis(5);
const TICKS_BETWEEN_CLOCK_READS: u32 = 2;

/// The future of a game under a held input, at a bounded cost a frame and with no threads.
///
/// A forecast that does not fit one frame is finished in the next few, and only then is the newest
/// input taken up. Starting over at each change would never reach the horizon while the mouse
/// moves. That is why this follows the game with a copy, which may lag.
pub struct Preview<S: Physical> {
    copy: Lookahead<S>,
    /// The inputs that take the copy to the live game. `None` if no inputs do.
    owed: Option<Vec<S::Input>>,
    is_unfinished: bool,
    is_current: bool,
    /// False while what the copy has is from before a jump in time.
    is_shown: bool,
}

impl<S: Physical<Input: Clone + PartialEq + Default>> Preview<S> {
    /// A preview of `game` whose forecasts end where `is_over`.
    pub fn new(game: &S, is_over: fn(&S) -> bool) -> Self
    where
        S: 'static,
    {
        let copy = Lookahead::new(game.clone(), 0).expect("zero is within the limit");
        Self {
            copy: copy.until(is_over),
            owed: None,
            is_unfinished: false,
            is_current: false,
            is_shown: false,
        }
    }

    /// Call this when the live game plays a tick.
    pub fn played(&mut self, input: &S::Input) {
        if let Some(owed) = &mut self.owed {
            owed.push(input.clone());
        }
    }

    /// Call this when the live game changes in any other way.
    pub fn forget(&mut self) {
        self.owed = None;
        (self.is_unfinished, self.is_current, self.is_shown) = (false, false, false);
    }

    /// Works on the future of `game` under `input`, or drops it if there is no `horizon`.
    pub fn update(&mut self, game: &S, input: S::Input, horizon: Option<u32>) {
        let Some(horizon) = horizon else {
            return self.forget();
        };
        let deadline = Instant::now() + PREDICTION_BUDGET;
        if self.is_unfinished {
            self.work(deadline);
            self.is_current = false;
            return;
        }
        match self.owed.replace(Vec::new()) {
            Some(owed) => owed.iter().for_each(|input| self.copy.advance(input)),
            None => self.copy.live_mut().clone_from(game),
        }
        self.copy.hold(input);
        self.copy
            .set_horizon(horizon)
            .expect("the slider stays far below the limit");
        self.work(deadline);
        self.is_current = !self.is_unfinished;
    }

    fn work(&mut self, deadline: Instant) {
        loop {
            let Ok(forecast) = self.copy.predict_within(TICKS_BETWEEN_CLOCK_READS) else {
                return self.forget();
            };
            self.is_unfinished = forecast.stop() == Stop::OutOfBudget;
            self.is_shown |= !self.is_unfinished;
            if !self.is_unfinished || Instant::now() >= deadline {
                return;
            }
        }
    }

    /// The newest whole forecast. It may be for the input of a few frames ago.
    pub fn future(&self) -> Option<&Prediction<S>> {
        self.copy.latest().filter(|_| self.is_shown)
    }

    /// The forecast, if it is for the game and the input of the last [`update`](Self::update).
    pub fn current(&self) -> Option<&Prediction<S>> {
        self.future().filter(|_| self.is_current)
    }

    /// What is left of the trajectory of `body`, from the tick that `game` is at.
    pub fn ahead(&self, game: &S, body: <S::World as AnyWorld>::Body) -> &[Sample<S::World>] {
        let trajectory = self.future().and_then(|future| future.trajectory(body));
        let samples = trajectory.map_or(&[][..], |trajectory| trajectory.samples());
        &samples[samples.partition_point(|sample| sample.tick < game.world().tick())..]
    }
}
