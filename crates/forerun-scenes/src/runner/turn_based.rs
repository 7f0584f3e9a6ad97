//! The runner with time under the player's control.

use forerun::{Lookahead, PredictError, Prediction};

use super::{Keys, Runner};

const DEFAULT_HORIZON_TICKS: u32 = 120;

/// The player tries keys and sees what holding them would do. Time passes only while a fifth key
/// is held.
///
/// ```
/// use forerun_scenes::runner::{Key, Keys, TurnBasedRunner};
///
/// let mut game = TurnBasedRunner::new();
/// game.hold(Keys::from_iter([Key::W, Key::O]), true);
/// let foreseen = game.predict(30)?.end().distance();
/// (0..30).for_each(|_| game.tick());
/// assert_eq!(game.runner().distance(), foreseen);
/// # Ok::<(), forerun::PredictError>(())
/// ```
#[derive(Debug)]
pub struct TurnBasedRunner {
    ahead: Lookahead<Runner>,
    keys: Keys,
    is_time_key_held: bool,
    best_distance: Option<f32>,
}

impl TurnBasedRunner {
    /// A game at the start line.
    #[must_use]
    pub fn new() -> Self {
        Self::resume(Runner::new())
    }

    /// A game that goes on from `runner`, such as one that was saved.
    #[must_use]
    pub fn resume(runner: Runner) -> Self {
        let ahead = Lookahead::new(runner, DEFAULT_HORIZON_TICKS);
        Self {
            ahead: ahead.expect("the horizon is within the limit"),
            keys: Keys::default(),
            is_time_key_held: false,
            best_distance: None,
        }
    }

    /// The run as it stands, with its score and outcome.
    #[must_use]
    pub fn runner(&self) -> &Runner {
        self.ahead.live()
    }

    /// Says which of the four keys are down, and whether the fifth is.
    pub fn hold(&mut self, keys: Keys, time_key: bool) {
        (self.keys, self.is_time_key_held) = (keys, time_key);
        self.ahead.hold(keys);
    }

    /// The keys that are down.
    #[must_use]
    pub fn keys(&self) -> Keys {
        self.keys
    }

    /// Whether [`tick`](Self::tick) would let time pass.
    #[must_use]
    pub fn is_running(&self) -> bool {
        self.is_time_key_held
    }

    /// Plays one tick with the held keys, if the fifth is held too. Call it 60 times a second.
    pub fn tick(&mut self) {
        if self.is_running() {
            self.step();
        }
    }

    /// Plays one tick with the held keys, whether or not the fifth is held.
    pub fn step(&mut self) {
        self.ahead.advance(&self.keys);
    }

    /// What holding the keys for `horizon` ticks would do. Its end tells of a coming fall or win.
    /// It simulates one tick for each that was played, unless the keys or the horizon have changed.
    ///
    /// # Errors
    /// Past [`MAX_HORIZON`](forerun::limits::MAX_HORIZON).
    pub fn predict(&mut self, horizon: u32) -> Result<&Prediction<Runner>, PredictError> {
        self.ahead.set_horizon(horizon)?;
        self.ahead.predict()
    }

    /// The best score of the runs that have ended in a fall or a win.
    #[must_use]
    pub fn best_distance(&self) -> Option<f32> {
        let ended = self.runner().outcome().map(|_| self.runner().distance());
        ended.into_iter().chain(self.best_distance).reduce(f32::max)
    }

    /// Goes back to the start line with no key held, and keeps the best score.
    pub fn restart(&mut self) {
        *self = Self {
            best_distance: self.best_distance(),
            ..Self::new()
        };
    }
}

impl Default for TurnBasedRunner {
    fn default() -> Self {
        Self::new()
    }
}
