//! The platformer scene: its rules, and that its predictions hold under lag.

mod prediction;
mod range;
mod rules;

use forerun::prelude::*;
use forerun_feel::Keys;
use forerun_scenes::platformer::{Feel, Platformer};

const RUN_RIGHT: Keys = Keys {
    right: true,
    run: true,
    ..Keys::NONE
};
const JUMP: Keys = Keys {
    jump: true,
    ..Keys::NONE
};

fn game(feel: Feel) -> Platformer {
    Platformer::new(feel, 0).unwrap()
}

fn hold(game: &mut Platformer, keys: Keys, ticks: u32) {
    (0..ticks).for_each(|_| game.advance(&keys));
}
