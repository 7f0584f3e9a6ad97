//! A sketch of the bike, cheap enough to plan on inside every predicted tick.

use forerun::search::Task;
use forerun::{Physical, Simulation};

use super::parts::WHEELBASE;
use super::{Bike, MAX_STEER, TICK_RATE};
use crate::GRAVITY;

/// The bike acts like a point mass this high and this far ahead of the rear tyre, in metres. They
/// come from the lean equation of the benchmark bicycle, so they include the wheels' gyroscopics.
const MASS_HEIGHT: f32 = 1.0;
const MASS_AHEAD: f32 = 0.45;
/// The curvature of the track for each radian of steering. The head tube's tilt takes 5% off.
const CURVATURE_PER_RADIAN: f32 = 0.95 / WHEELBASE;
/// How long the arms take to bring the handlebar most of the way to where they pull it.
const ARM_SECONDS: f32 = 0.05;
const TICK_SECONDS: f32 = 1.0 / TICK_RATE as f32;

/// The lean that is wanted would take this long to turn the bike to its bearing.
const TURN_SECONDS: f32 = 0.4;
/// A turn uses at most this share of [`Bike::steering_range`]. The rest is for balancing.
const TURN_SHARE: f32 = 0.45;
/// How far along the lean the cost looks.
const LEAN_SECONDS: f32 = 0.15;
/// The cost of pulling on the handlebar, against that of the same error in the lean.
const PULL_WEIGHT: f32 = 0.3;
/// The tyres hold 1 g sideways. Past this many they count as skidding, as the front one takes more
/// than its share while the handlebar turns. A skid would leave the bike nothing to stop a roll with.
const GRIP: f32 = 0.7;

/// The angle that a handlebar of 1 pulls to. It is wider than a player's, to recover quickly from a
/// shove in mid-turn.
pub(super) fn handlebar_range(bike: &Bike) -> f32 {
    (2.0 * bike.steering_range()).min(MAX_STEER)
}

/// An upside-down pendulum on a base that steers. Its input is the handlebar, from -1 to 1.
#[derive(Clone, Debug)]
pub(super) struct Pendulum {
    speed: f32,
    handlebar_range: f32,
    steepest_turn_lean: f32,
    steer: f32,
    /// From the handlebar's angle to where the arms pulled it on the last tick.
    pull: f32,
    /// In g. It has no limit in a plain world, whose saves and replays must ride as they were recorded.
    grip: f32,
    /// What the last tick asked of the tyres beyond their grip, in g.
    skid: f32,
    lean: f32,
    lean_rate: f32,
    /// The velocity to the right that it has still to gain.
    swerve: f32,
}

impl Pendulum {
    /// `bearing` is how far it is to turn to the right.
    pub(super) fn like(bike: &Bike, bearing: f32) -> Self {
        let speed = bike.speed();
        let curvature = TURN_SHARE * bike.steering_range() * CURVATURE_PER_RADIAN;
        Self {
            speed,
            handlebar_range: handlebar_range(bike),
            steepest_turn_lean: speed * speed * curvature / GRAVITY,
            steer: bike.steer(),
            pull: 0.0,
            grip: if bike.world().is_plain_rapier() {
                f32::INFINITY
            } else {
                GRIP
            },
            skid: 0.0,
            lean: bike.lean(),
            lean_rate: bike.lean_rate(),
            swerve: speed * bearing,
        }
    }
}

impl Simulation for Pendulum {
    type Input = f32;

    fn advance(&mut self, handlebar: &f32) {
        self.pull = handlebar * self.handlebar_range - self.steer;
        let steer_rate = self.pull / ARM_SECONDS;
        self.steer += steer_rate * TICK_SECONDS;
        let turn_rate = self.speed * CURVATURE_PER_RADIAN * self.steer;
        let turn_acceleration = self.speed * CURVATURE_PER_RADIAN * steer_rate;
        let sideways = self.speed * turn_rate + MASS_AHEAD * turn_acceleration;
        self.skid = (sideways.abs() / GRAVITY - self.grip).max(0.0);
        self.lean_rate += (GRAVITY * self.lean - sideways) / MASS_HEIGHT * TICK_SECONDS;
        self.lean += self.lean_rate * TICK_SECONDS;
        self.swerve -= GRAVITY * self.lean * TICK_SECONDS;
    }
}

/// Stay up, keep the grip, and turn to the bearing. The cost says nothing of which way to steer.
pub(super) struct TurnUpright;

impl Task<Pendulum> for TurnUpright {
    type Mark = ();

    fn input(&self, _: &Pendulum, controls: &[f32]) -> f32 {
        controls[0]
    }

    fn cost(&self, sketch: &Pendulum, _: &[f32]) -> f32 {
        let most = sketch.steepest_turn_lean;
        let wanted = (sketch.swerve / TURN_SECONDS / GRAVITY)
            .max(-most)
            .min(most);
        let error = sketch.lean + LEAN_SECONDS * sketch.lean_rate - wanted;
        error * error + PULL_WEIGHT * sketch.pull * sketch.pull + sketch.skid * sketch.skid
    }

    fn mark(&self, _: &Pendulum) {}
}
