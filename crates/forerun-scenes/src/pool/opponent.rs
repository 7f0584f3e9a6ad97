//! The computer player.

use forerun::Prediction;
use forerun::turns::{Opponent, OpponentBuilder};

use super::game::Pool;
use super::rules::EightBall;
use super::table::{POCKETS, in_world};

/// The standard deviations of a good player's shot: in degrees, m/s, and the two spins.
pub const AIMING_ERROR: [f32; 4] = [0.17, 0.08, 0.03, 0.03];

/// As many as about 110 whole shots take.
const TICKS_AN_AIM: u32 = 30_000;

/// A good player.
pub fn opponent() -> OpponentBuilder<EightBall> {
    Opponent::builder(EightBall)
        .aiming_error(AIMING_ERROR)
        .near_miss(near_miss)
        .max_ticks(TICKS_AN_AIM)
}

/// How near the first ball that was hit came to a pocket, if it was the shooter's.
#[must_use]
pub fn near_miss(start: &Pool, shot: &Prediction<Pool>) -> f32 {
    let first_hit = shot.end().record().first_hit;
    let own = first_hit.filter(|&ball| start.standing().is_target(ball));
    let Some(ball) = own.and_then(|ball| start.body(ball)) else {
        return f32::INFINITY;
    };
    let misses = POCKETS.map(|pocket| shot.closest_to_point(ball, in_world(pocket.mouth)));
    misses.into_iter().fold(f32::INFINITY, f32::min)
}
