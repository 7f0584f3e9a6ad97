//! The other drivers. They keep their distance and change lanes at random.

use std::ops::Range;

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::road::{self, LANE_WIDTH, LANES};
use super::vehicle::{BODY_HALF_EXTENTS, TOP_SPEED};
use super::{Car, Controls};

/// A car in each lane, this many times.
const GROUPS: u8 = 4;
const FIRST_CAR_METRES: f32 = 45.0;
const SPACING_METRES: Range<f32> = 10.0..16.0;
/// In m/s.
const CRUISE_SPEEDS: Range<f32> = 15.0..18.0;
/// About once in five seconds.
const LANE_CHANGE_CHANCE_PER_TICK: f32 = 1.0 / 300.0;
/// Sideways, in m/s.
const LANE_CHANGE_DRIFT: f32 = 1.8;
/// The least distance between two cars' centres in one lane that a driver accepts.
const GAP_METRES: f32 = 10.0;
/// A driver makes up a missing gap over this time, and allows as long for a car that closes in.
const REACTION_SECONDS: f32 = 1.5;
/// Drivers stop here, short of the end of the road and out of the way of the race.
const PARKING_X: f32 = road::EXTENT.end - 60.0;
/// Pedal travel for each m/s off the wanted speed.
const PEDAL_GAIN: f32 = 0.3;

/// What other drivers see of a car.
#[derive(Clone, Copy)]
pub(super) struct Sighting {
    x: f32,
    speed: f32,
    /// The z from where it is to where it is heading.
    across: [f32; 2],
}

impl Sighting {
    pub(super) fn of(car: &Car, world: &World, lane: Option<u8>) -> Self {
        let chassis = &world[car.body()];
        let Vector { x, z, .. } = chassis.translation();
        let goal = lane.map_or(z, road::lane_centre);
        Self {
            x,
            speed: chassis.linvel().x,
            across: [z.min(goal), z.max(goal)],
        }
    }

    fn shares_lane_with(&self, [left, right]: [f32; 2]) -> bool {
        const REACH_METRES: f32 = LANE_WIDTH / 2.0 + BODY_HALF_EXTENTS.z;
        self.across[0] < right + REACH_METRES && left < self.across[1] + REACH_METRES
    }
}

/// A car and its driver's mind.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Driver {
    pub(super) car: Car,
    pub(super) lane: u8,
    cruise_speed: f32,
}

/// Spreads the traffic along the road.
pub(super) fn insert(world: &mut World) -> Result<Vec<Driver>, WorldError> {
    let mut drivers = Vec::new();
    let mut x = FIRST_CAR_METRES;
    for _ in 0..GROUPS {
        // Using each lane once leaves none of them empty.
        let mut lanes: Vec<u8> = (0..LANES).collect();
        while !lanes.is_empty() {
            let lane = lanes.remove(world.rng_mut().below(lanes.len()));
            let cruise_speed = world.rng_mut().range(CRUISE_SPEEDS);
            let car = Car::insert(world, [x, road::lane_centre(lane)], cruise_speed)?;
            drivers.push(Driver {
                car,
                lane,
                cruise_speed,
            });
            x += world.rng_mut().range(SPACING_METRES);
        }
    }
    Ok(drivers)
}

impl Driver {
    /// Drives for a tick as `seen[own]`. A lane change is entered there, for the next drivers to see.
    pub(super) fn drive(&mut self, world: &mut World, seen: &mut [Sighting], own: usize) {
        // The same draws on every tick, whatever the player does, keep a prediction's paths steady
        // while the player steers.
        let is_restless = world.rng_mut().chance(LANE_CHANGE_CHANCE_PER_TICK);
        let step = if world.rng_mut().chance(0.5) { 1 } else { -1 };
        if is_restless
            && let Some(lane) = self
                .lane
                .checked_add_signed(step)
                .filter(|&lane| lane < LANES)
            && can_enter(lane, seen, own)
        {
            self.lane = lane;
            seen[own] = Sighting::of(&self.car, world, Some(lane));
        }

        let me = seen[own];
        let mut wanted = if me.x < PARKING_X {
            self.cruise_speed
        } else {
            0.0
        };
        for other in seen.iter() {
            if other.x > me.x && other.shares_lane_with(me.across) {
                wanted = wanted.min(other.speed + (other.x - me.x - GAP_METRES) / REACTION_SECONDS);
            }
        }
        let pedal = wanted / TOP_SPEED + PEDAL_GAIN * (wanted - me.speed);
        let line = road::lane_centre(self.lane);
        let steering = self.car.steering_toward(world, line, LANE_CHANGE_DRIFT);
        self.car.drive(world, Controls::with_pedal(steering, pedal));
    }
}

/// Whether the last lane change is over, and `lane` has room.
fn can_enter(lane: u8, seen: &[Sighting], own: usize) -> bool {
    const SETTLED_METRES: f32 = 0.3;
    let me = seen[own];
    let is_in_the_way = |other: &Sighting| {
        let gap = other.x - me.x;
        let later = gap + (other.speed - me.speed) * REACTION_SECONDS;
        other.shares_lane_with([road::lane_centre(lane); 2])
            && gap.min(later) < GAP_METRES
            && gap.max(later) > -GAP_METRES
    };
    me.across[1] - me.across[0] < SETTLED_METRES && !seen.iter().any(is_in_the_way)
}
