//! The arithmetic that a game does outside the physics.

use forerun::{Rng, checksum, math};
use forerun_feel::{Aim, AimSettings, DelayLine, Envelope, Lag, Movement, Mover};

use crate::{Case, Outcome, d2};

pub(crate) const CASES: &[Case] = &[
    ("maths/functions", functions),
    ("maths/rng", rng),
    ("maths/steering", steering),
    ("maths/aim-curves", aim_curves),
    ("maths/jitter", jitter),
    ("maths/movement", movement),
    ("maths/2d-inverse-kinematics", d2::inverse_kinematics),
];

const DRAWS: usize = 2000;
const TICK_SECONDS: f32 = 1.0 / 60.0;

pub(crate) fn hash_draws<T: serde::Serialize>(mut draw: impl FnMut(&mut Rng) -> T) -> Outcome<u64> {
    let mut rng = Rng::new(3);
    let values: Vec<T> = (0..DRAWS).map(|_| draw(&mut rng)).collect();
    Ok(checksum(&values)?)
}

fn functions() -> Outcome<u64> {
    use math::*;
    hash_draws(|rng| {
        // From tiny to huge, and outside each function's domain too.
        let [x, y] = [(); 2].map(|()| rng.normal() * exp(rng.range(-12.0..12.0)));
        (
            [sin, cos, tan, asin, acos, atan, tanh, exp, ln, cbrt].map(|function| function(x)),
            [atan2, powf, hypot].map(|function| function(x, y)),
        )
    })
}

fn rng() -> Outcome<u64> {
    hash_draws(|rng| {
        let other = Rng::for_sample(rng.next_u64(), rng.next_u64()).unit();
        (rng.normal(), rng.range(-3.0..8.0), rng.below(1000), other)
    })
}

/// Turns toward a wandering point with rapier's vector and rotation types, as games do.
fn steering() -> Outcome<u64> {
    use forerun::d3::prelude::{Rotation, Vector};
    let mut facing = Rotation::IDENTITY;
    hash_draws(|rng| {
        let goal = Vector::new(rng.normal(), rng.normal(), rng.normal()).normalize();
        facing = facing.slerp(Rotation::from_rotation_arc(Vector::X, goal), 0.2);
        let flat = forerun::d2::prelude::Rotation::new(math::atan2(goal.z, goal.x));
        (
            facing,
            (facing * Vector::X).angle_between(goal),
            flat.angle(),
        )
    })
}

fn aim_curves() -> Outcome<u64> {
    let mut settings = AimSettings::HEAD_START;
    settings.exponent = 2.3;
    let mut aim = Aim::new(settings, TICK_SECONDS)?;
    hash_draws(|rng| aim.step([rng.range(-1.0..1.0), rng.range(-1.0..1.0)]))
}

fn jitter() -> Outcome<u64> {
    let mut line = DelayLine::new(Lag::jittered(200.0, 150.0), TICK_SECONDS, 5)?;
    hash_draws(|rng| line.step(rng.unit()))
}

fn movement() -> Outcome<u64> {
    let envelope = Envelope::linear(200.0, 80.0).curved(1.7, 0.6);
    let mut mover = Mover::new(Movement::Ramped(envelope), 6.0, TICK_SECONDS)?;
    hash_draws(|rng| mover.step(rng.range(-3.0..6.0)))
}
