//! The platformer itself: playing it, recording it and predicting it.

mod draw;

use forerun::Interpolator;
use forerun::Prediction;
use forerun::d2::prelude::*;
use forerun_feel::{Keys, Motion};
use forerun_scenes::platformer::{Feel, Platformer, STARS, Status, winning_run};

use super::chart::{Chart, Trace};
use crate::shell::{DeterminismCheck, TICK_RATE};
use crate::text::decimal;

/// A slower win is not kept, as measuring its timing would take minutes.
const MAX_RECORDED_TICKS: usize = 30 * TICK_RATE as usize;

pub(super) struct Course {
    pub(super) game: Platformer,
    /// The built-in winning run, or the player's last.
    pub(super) run: Vec<Keys>,
    pub(super) is_own_run: bool,
    /// The keys that have reached the ball, from the first that did anything.
    recording: Vec<Keys>,
    /// How much of `run` has been replayed, while it plays in place of the player.
    replayed: Option<usize>,
    /// It seeds the jitter, so that no two attempts meet the same.
    attempt: u64,
    facing: f32,
    past: Interpolator<World>,
    trace: Trace,
    path: Option<Prediction<Platformer>>,
    arc: Option<Prediction<Platformer>>,
}

impl Default for Course {
    fn default() -> Self {
        Self {
            game: Platformer::new(Feel::default(), 0).expect("the defaults are valid"),
            run: winning_run(),
            is_own_run: false,
            recording: Vec::new(),
            replayed: None,
            attempt: 0,
            facing: 1.0,
            past: Interpolator::default(),
            trace: Trace::default(),
            path: None,
            arc: None,
        }
    }
}

impl Course {
    pub(super) fn restart(&mut self, feel: Feel) {
        let attempt = self.attempt + 1;
        *self = Self {
            game: Platformer::new(feel, attempt).expect("the last game accepted the settings"),
            run: std::mem::take(&mut self.run),
            is_own_run: self.is_own_run,
            attempt,
            ..Self::default()
        };
    }

    pub(super) fn replay(&mut self) {
        self.restart(self.game.feel());
        self.replayed = Some(0);
    }

    /// The keys for the next tick: the player's, unless a run is being replayed.
    fn hand(&self, keys: Keys) -> Keys {
        // The last keys stay down, as lag can make the run longer.
        let of_run = |tick: usize| self.run.get(tick).or(self.run.last()).copied();
        self.replayed.and_then(of_run).unwrap_or(keys)
    }

    pub(super) fn tick(&mut self, keys: Keys, check: &mut DeterminismCheck) {
        let hand = self.hand(keys);
        if let Some(ticks) = &mut self.replayed {
            *ticks += 1;
        }
        let was_over = self.game.is_over();
        self.past.remember(self.game.world());
        check.play(&mut self.game, &hand);

        let asked = hand.motion(self.game.is_grounded()).speed / Motion::RUN_SPEED;
        let ball = &self.game.world()[self.game.ball()];
        let speed = if ball.is_enabled() {
            ball.linvel().x
        } else {
            0.0
        };
        self.trace.push(asked * self.game.feel().top_speed, speed);
        if self.game.motion().speed != 0.0 {
            self.facing = self.game.motion().speed.signum();
        }
        if !was_over && self.replayed.is_none() {
            self.record();
        }
    }

    fn record(&mut self) {
        let keys = self.game.arrived_keys();
        let has_begun = !self.recording.is_empty() || keys != Keys::NONE;
        if !has_begun || self.recording.len() >= MAX_RECORDED_TICKS {
            return;
        }
        self.recording.push(keys);
        if self.game.status() == Status::Won {
            self.run = std::mem::take(&mut self.recording);
            self.is_own_run = true;
        }
    }

    pub(super) fn predict(&mut self, keys: Keys, horizon: Option<u32>) {
        let hand = self.hand(keys);
        let horizon = horizon.filter(|_| !self.game.is_over());
        self.arc = horizon.and_then(|ticks| self.game.predict_jump(hand, ticks).ok());
        // With jump held the two are the same.
        let horizon = horizon.filter(|_| !hand.jump);
        self.path = horizon.and_then(|ticks| self.game.predict(hand, ticks).ok());
    }

    pub(super) fn landing(&self) -> Option<&Platformer> {
        self.arc.as_ref().map(Prediction::end)
    }

    fn stars(&self) -> String {
        format!(
            "{} of {}",
            STARS.len() - self.game.stars_left().count(),
            STARS.len()
        )
    }

    pub(super) fn status(&self) -> String {
        format!(
            "{:?}, {} stars, at {} m",
            self.game.status(),
            self.stars(),
            decimal(self.game.position().x, 1)
        )
    }

    pub(super) fn chart(&self) -> Chart {
        self.trace.chart("Live speed, m/s")
    }
}
