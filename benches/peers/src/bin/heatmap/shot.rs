//! The ball-shooting game's rules on Box2D.

use forerun::d2::prelude::*;
use forerun::math;
use forerun_peers::box2d::Box2d;
use forerun_scenes::ball_shooting::{BallShooting, SHOT_TICKS};

/// As in the game: a box counts once it is this many metres from where it stood.
const MOVED_METRES: f32 = 0.5;

pub struct OnBox2d {
    level: Box2d,
    /// Where each box stands, and what it is worth.
    targets: Vec<(Vector, i32)>,
}

impl OnBox2d {
    pub fn copy_of(game: &BallShooting) -> Self {
        let level = Box2d::copy_of(game.world(), game.ball());
        let targets = level
            .box_positions()
            .zip(game.targets())
            .map(|(home, target)| (home, target.colour.points()))
            .collect();
        Self { level, targets }
    }

    /// Plays a shot until all is at rest or its time is up.
    pub fn score(&mut self, [degrees, speed]: [f32; 2]) -> f32 {
        let (level, angle) = (&mut self.level, degrees.to_radians());
        level.restore_and_fire(Vector::new(math::cos(angle), math::sin(angle)) * speed);
        for _ in 0..SHOT_TICKS {
            level.step();
            if level.awake_bodies() == 0 {
                break;
            }
        }
        level
            .box_positions()
            .zip(&self.targets)
            .filter(|(now, (home, _))| now.distance(*home) > MOVED_METRES)
            .map(|(_, &(_, points))| points as f32)
            .sum()
    }
}
