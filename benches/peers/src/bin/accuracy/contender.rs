//! An engine with its settings, played in metres and whole ticks whatever those are.

use forerun::d2::prelude::Vector;

use crate::scene::{Build, Engine, Scene};

pub const TICK_SECONDS: f32 = 1.0 / 60.0;
/// Box2D and Jolt are both tuned for moving bodies of 0.1 to 10 units, and their tolerances matter
/// least at the top of that range.
const LARGEST_BALL_UNITS: f32 = 10.0;
/// Keeps the fastest shot under Box2D's limit of 400 units a second, and Jolt's of 500.
const MOST_UNITS_PER_METRE: f32 = 30.0;

/// One row of the table.
pub struct Contender {
    pub name: &'static str,
    pub build: Build,
    pub steps_per_tick: u32,
    /// Whether scenes are enlarged to the sizes that the engine is tuned for.
    pub is_scaled: bool,
}

impl Contender {
    pub fn start(&self, scene: &Scene) -> Shot {
        let units_per_metre = if self.is_scaled {
            (LARGEST_BALL_UNITS / (2.0 * scene.ball_radius)).min(MOST_UNITS_PER_METRE)
        } else {
            1.0
        };
        let step_seconds = TICK_SECONDS / self.steps_per_tick as f32;
        Shot {
            engine: (self.build)(&scene.scaled(units_per_metre), step_seconds),
            steps_per_tick: self.steps_per_tick,
            units_per_metre,
        }
    }
}

/// A scene that is being played.
pub struct Shot {
    engine: Box<dyn Engine>,
    steps_per_tick: u32,
    units_per_metre: f32,
}

impl Shot {
    pub fn play(&mut self, ticks: u32) {
        for _ in 0..ticks * self.steps_per_tick {
            self.engine.step();
        }
    }

    /// Plays a tick in which the flipper turns evenly from one angle to another.
    pub fn swing(&mut self, from_radians: f32, to_radians: f32) {
        for step in 1..=self.steps_per_tick {
            let share = step as f32 / self.steps_per_tick as f32;
            let radians = from_radians + (to_radians - from_radians) * share;
            self.engine.turn_flipper(radians);
            self.engine.step();
        }
    }

    pub fn ball_position(&self) -> Vector {
        self.engine.ball_position() / self.units_per_metre
    }

    pub fn target_velocity(&self) -> Vector {
        self.engine.target_velocity() / self.units_per_metre
    }
}
