//! The shots, each judged against geometry alone.

use std::f32::consts::FRAC_1_SQRT_2;

use forerun::d2::prelude::Vector;
use forerun_peers::timing::timed;

use crate::contender::{Contender, Shot, TICK_SECONDS};
use crate::scene::{Scene, Target};

const POOL_BALL_METRES: f32 = 0.05715;
const DIAMETERS_METRES: [f32; 3] = [0.008, POOL_BALL_METRES, 1.0];
const SPEEDS_METRES_PER_SECOND: [f32; 6] = [0.5, 1.0, 2.0, 4.0, 8.0, 12.0];
const CUTS_DEGREES: [f32; 7] = [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0];
const NEAR_MISS_METRES: f32 = 0.001;
/// Starts a ball beyond every engine's contact margin.
const CLEARANCE_METRES: f32 = 0.2;
/// A ball counts as hit if it gains this share of the shot's speed.
const HIT_SHARE_OF_SPEED: f32 = 0.001;
/// An engine may apply a bounce a step or two late.
const GRACE_TICKS: u32 = 3;

const FLIPPER_METRES: f32 = 0.08;
/// The flipper swings from this far below level to this far above it, in two ticks.
const FLIPPER_RADIANS: f32 = 0.436;
const FLIPPER_RESTING_TICKS: u32 = 3;
const PINBALL_TICKS: u32 = 20;

/// What came of each shot of a trial, and what their ticks cost. Building a world is not timed.
pub struct Trial<Outcome> {
    pub outcomes: Vec<Outcome>,
    ticks: u32,
    cpu_seconds: f64,
}

impl<Outcome> Trial<Outcome> {
    fn new() -> Self {
        Self {
            outcomes: Vec::new(),
            ticks: 0,
            cpu_seconds: 0.0,
        }
    }

    fn record(&mut self, ticks: u32, play: impl FnOnce() -> Outcome) {
        let (outcome, seconds) = timed(play);
        self.outcomes.push(outcome);
        self.ticks += ticks;
        self.cpu_seconds += seconds;
    }

    pub fn microseconds_per_tick(&self) -> f64 {
        1e6 * self.cpu_seconds / f64::from(self.ticks)
    }
}

/// Each speed with `count` distances to the impact, so that impacts fall all over the tick.
fn speeds_and_run_ups(diameter: f32, count: u8) -> impl Iterator<Item = (f32, f32)> {
    // Even fractions of a tick would all be the same fraction of a shorter step.
    const GOLDEN_FRACTION: f32 = 0.618_034;
    SPEEDS_METRES_PER_SECOND.into_iter().flat_map(move |speed| {
        (1..=count).map(move |index| {
            let extra_seconds = (f32::from(index) * GOLDEN_FRACTION).fract() * TICK_SECONDS;
            (speed, CLEARANCE_METRES + diameter + speed * extra_seconds)
        })
    })
}

/// Starts a frictionless, elastic ball `run_up` metres short of `aim`. Also returns the ticks that take
/// it half as far again.
fn shoot(
    contender: &Contender,
    target: Target,
    diameter: f32,
    aim: Vector,
    velocity: Vector,
    run_up: f32,
) -> (Shot, u32) {
    let shot = contender.start(&Scene {
        gravity: Vector::ZERO,
        restitution: 1.0,
        friction: 0.0,
        ball_radius: diameter / 2.0,
        ball_position: aim - velocity.normalize() * run_up,
        ball_velocity: velocity,
        target,
    });
    let ticks = 1.5 * run_up / (velocity.length() * TICK_SECONDS);
    (shot, ticks.ceil() as u32 + GRACE_TICKS)
}

/// The direction in which the target ball leaves, if it was hit.
fn departure(shot: &mut Shot, ticks: u32, speed: f32) -> Option<Vector> {
    shot.play(ticks);
    let velocity = shot.target_velocity();
    (velocity.length() > HIT_SHARE_OF_SPEED * speed).then(|| velocity.normalize())
}

/// The degrees between the struck ball's path and the line of centres, or `None` if it was not hit.
pub fn cuts(contender: &Contender) -> Trial<Option<f64>> {
    let mut trial = Trial::new();
    for diameter in DIAMETERS_METRES {
        for degrees in CUTS_DEGREES {
            let line_of_centres = Vector::from_angle(degrees.to_radians());
            let aim = -line_of_centres * diameter;
            for (speed, run_up) in speeds_and_run_ups(diameter, 4) {
                let velocity = Vector::X * speed;
                let (mut shot, ticks) =
                    shoot(contender, Target::Ball, diameter, aim, velocity, run_up);
                trial.record(ticks, || {
                    let path = departure(&mut shot, ticks, speed)?;
                    // An arc cosine would round a small angle to nothing.
                    let radians = line_of_centres
                        .perp_dot(path)
                        .atan2(line_of_centres.dot(path));
                    Some(f64::from(radians.abs().to_degrees()))
                });
            }
        }
    }
    trial
}

/// Whether a ball that should just pass another hit it.
pub fn near_misses(contender: &Contender) -> Trial<bool> {
    let mut trial = Trial::new();
    for diameter in DIAMETERS_METRES {
        let aim = Vector::Y * (diameter + NEAR_MISS_METRES);
        for (speed, run_up) in speeds_and_run_ups(diameter, 5) {
            let velocity = Vector::X * speed;
            let (mut shot, ticks) = shoot(contender, Target::Ball, diameter, aim, velocity, run_up);
            trial.record(ticks, || departure(&mut shot, ticks, speed).is_some());
        }
    }
    trial
}

/// The millimetres between a pool ball and the mirror line, after a bounce off a wall at 45°.
pub fn banks(contender: &Contender) -> Trial<f64> {
    let half_extents = Vector::new(0.1, 0.75);
    let wall = Target::Wall { half_extents };
    let bounce = Vector::NEG_X * (half_extents.x + POOL_BALL_METRES / 2.0);
    let inwards = Vector::splat(FRAC_1_SQRT_2);
    let mirror_line = inwards.with_x(-inwards.x);
    let mut trial = Trial::new();
    for (speed, run_up) in speeds_and_run_ups(POOL_BALL_METRES, 20) {
        let velocity = inwards * speed;
        let (mut shot, ticks) = shoot(contender, wall, POOL_BALL_METRES, bounce, velocity, run_up);
        trial.record(ticks, || {
            shot.play(ticks);
            let metres = mirror_line.perp_dot(shot.ball_position() - bounce);
            1000.0 * f64::from(metres.abs())
        });
    }
    trial
}

/// Whether a pinball that falls on a swinging flipper got through it.
pub fn flippers(contender: &Contender) -> Trial<bool> {
    let mut trial = Trial::new();
    for speed in [0.5, 1.0, 2.0] {
        for index in 0..100_u8 {
            let along = 0.03 + 0.003 * f32::from(index % 10);
            let height = 0.02 + speed * 0.008 * f32::from(index / 10);
            let mut shot = contender.start(&Scene {
                // Along a table that slopes at 6.5°.
                gravity: Vector::Y * -1.11,
                restitution: 0.5,
                friction: 0.5,
                ball_radius: 0.0135,
                ball_position: Vector::new(along, height),
                ball_velocity: Vector::Y * -speed,
                target: Target::Flipper {
                    length: FLIPPER_METRES,
                    radius: 0.008,
                    radians: -FLIPPER_RADIANS,
                },
            });
            trial.record(PINBALL_TICKS, || gets_through(&mut shot));
        }
    }
    trial
}

/// Whether the ball's centre, seen from the flipper, crosses the blade from above.
fn gets_through(shot: &mut Shot) -> bool {
    let seen_from_flipper =
        |shot: &Shot, radians: f32| Vector::from_angle(-radians).rotate(shot.ball_position());
    let mut radians = -FLIPPER_RADIANS;
    let mut is_through = false;
    for tick in 0..PINBALL_TICKS {
        let next_radians = if tick < FLIPPER_RESTING_TICKS {
            radians
        } else {
            (radians + FLIPPER_RADIANS).min(FLIPPER_RADIANS)
        };
        let before = seen_from_flipper(shot, radians);
        shot.swing(radians, next_radians);
        radians = next_radians;
        let after = seen_from_flipper(shot, radians);
        if before.y > 0.0 && after.y <= 0.0 {
            let crossing = before.lerp(after, before.y / (before.y - after.y));
            is_through |= (0.0..FLIPPER_METRES).contains(&crossing.x);
        }
    }
    is_through
}
