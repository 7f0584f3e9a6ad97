//! The game's turns, for a solver or an opponent.

use forerun::turns::{Action, Actions, Rules};

use super::{ANGLES, POWERS, Pegs, Shot, WAITS};

/// The standard deviations of a good player's aim, in degrees, m/s and seconds.
pub const AIMING_ERROR: [f32; 3] = [0.5, 0.1, 0.05];

/// A turn is one shot, and each broken peg scores a point. The values are angle, power and wait.
#[derive(Clone, Copy, Debug)]
pub struct ClearThePegs;

impl Rules for ClearThePegs {
    type Game = Pegs;
    type Choice = ();

    fn actions(&self) -> Actions {
        Actions::ranges([ANGLES, POWERS, WAITS])
    }

    fn input(&self, _: &Pegs, action: &Action, tick: u32) -> Option<Shot> {
        (tick == 0).then(|| Shot::from([0, 1, 2].map(|axis| action.values[axis])))
    }

    fn is_turn_over(&self, game: &Pegs, _: u32) -> bool {
        game.is_between_shots()
    }

    fn score(&self, game: &Pegs) -> f32 {
        game.score() as f32
    }

    fn is_won(&self, game: &Pegs) -> bool {
        game.is_won()
    }

    fn is_over(&self, game: &Pegs) -> bool {
        game.is_over()
    }
}
