//! One turn on a copy of a game, which can pause after any tick.

use forerun_core::job::Meter;

use super::actions::Action;
use super::rules::{Rules, play_tick};

pub(super) struct Played<Game> {
    pub(super) game: Game,
    pub(super) ticks: u32,
    pub(super) is_over: bool,
}

impl<Game: Clone> Played<Game> {
    pub(super) fn from(start: &Game) -> Self {
        Self {
            game: start.clone(),
            ticks: 0,
            is_over: false,
        }
    }

    /// Plays on until the turn is over or `is_enough`. Returns false if `meter` runs out first.
    pub(super) fn play<R: Rules<Game = Game>>(
        &mut self,
        rules: &R,
        action: &Action<R::Choice>,
        meter: &Meter,
        is_enough: impl Fn(&Game, u32) -> bool,
    ) -> bool {
        while !(self.is_over || self.ticks > 0 && is_enough(&self.game, self.ticks)) {
            if !meter.take_tick() {
                return false;
            }
            self.is_over = play_tick(rules, &mut self.game, action, &mut self.ticks);
        }
        true
    }
}
