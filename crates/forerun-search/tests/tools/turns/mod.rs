//! The solver and the opponent, on games whose best play is known.

#![allow(
    clippy::single_range_in_vec_init,
    reason = "actions are lists of ranges"
)]

mod jobs;
mod opponent;
mod players;
mod positions;
mod refusals;
mod solver;

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use forerun::prelude::*;
use forerun::turns::{Action, Actions, Rules};

/// A chaotic game with turns of any length. It counts the ticks that all its copies play.
#[derive(Clone, Debug, Default)]
struct Pinball {
    place: f32,
    points: u32,
    all_ticks: Arc<AtomicU32>,
}

impl Simulation for Pinball {
    type Input = f32;

    fn advance(&mut self, kick: &f32) {
        self.all_ticks.fetch_add(1, Relaxed);
        self.place = (2.7 * (self.place + kick) + 0.13).fract();
        self.points += u32::from(self.place < 0.3);
    }
}

/// The choice and the values add up to a kick.
#[derive(Clone)]
struct Kicks {
    actions: Actions<f32>,
    points_to_win: u32,
    max_turn_ticks: u32,
}

impl Kicks {
    fn new(actions: Actions<f32>) -> Self {
        Self {
            actions,
            points_to_win: u32::MAX,
            max_turn_ticks: 20,
        }
    }

    fn ranged() -> Self {
        Self::new(Actions::list([0.0]).with_ranges([0.0..1.0]))
    }
}

impl Rules for Kicks {
    type Game = Pinball;
    type Choice = f32;

    fn actions(&self) -> Actions<f32> {
        self.actions.clone()
    }

    fn input(&self, _: &Pinball, action: &Action<f32>, tick: u32) -> f32 {
        f32::from(tick == 0) * (action.choice + action.values.iter().sum::<f32>())
    }

    fn is_turn_over(&self, game: &Pinball, _: u32) -> bool {
        game.place > 0.9
    }

    fn score(&self, game: &Pinball) -> f32 {
        game.points as f32
    }

    fn is_won(&self, game: &Pinball) -> bool {
        game.points >= self.points_to_win
    }

    fn max_turn_ticks(&self) -> u32 {
        self.max_turn_ticks
    }
}

/// A place on a line.
#[derive(Clone, Debug)]
struct Puck(f32);

impl Simulation for Puck {
    type Input = f32;

    fn advance(&mut self, slide: &f32) {
        self.0 += slide;
    }
}

/// A turn is one tick, in which the choice and the values add up to a slide.
#[derive(Clone)]
struct Slides {
    actions: Actions<f32>,
    score: fn(f32) -> f32,
    is_won: fn(f32) -> bool,
    is_over: fn(f32) -> bool,
    has_keys: bool,
}

impl Slides {
    fn listed(slides: impl IntoIterator<Item = f32>, score: fn(f32) -> f32) -> Self {
        Self {
            actions: Actions::list(slides),
            score,
            is_won: |_| false,
            is_over: |_| false,
            has_keys: false,
        }
    }

    fn up_to(longest: f32, score: fn(f32) -> f32) -> Self {
        Self {
            actions: Actions::list([0.0]).with_ranges([0.0..longest]),
            ..Self::listed([], score)
        }
    }
}

impl Rules for Slides {
    type Game = Puck;
    type Choice = f32;

    fn actions(&self) -> Actions<f32> {
        self.actions.clone()
    }

    fn input(&self, _: &Puck, action: &Action<f32>, _: u32) -> f32 {
        action.choice + action.values.iter().sum::<f32>()
    }

    fn is_turn_over(&self, _: &Puck, _: u32) -> bool {
        true
    }

    fn score(&self, puck: &Puck) -> f32 {
        (self.score)(puck.0)
    }

    fn is_won(&self, puck: &Puck) -> bool {
        (self.is_won)(puck.0)
    }

    fn is_over(&self, puck: &Puck) -> bool {
        (self.is_over)(puck.0)
    }

    fn position_key(&self, puck: &Puck) -> Option<u64> {
        self.has_keys.then(|| puck.0.to_bits().into())
    }
}
