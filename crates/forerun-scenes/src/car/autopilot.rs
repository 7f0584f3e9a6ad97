//! A planner that drives the player's car.

use forerun::d3::prelude::*;
use forerun::search::{Candidate, Planner, Task};
use serde::{Deserialize, Serialize};

use super::vehicle::TOP_SPEED;
use super::{Controls, Race, road};

const HORIZON_TICKS: u32 = 100;
const KNOTS: usize = 3;
const CANDIDATES: usize = 20;
const TICKS_BETWEEN_ROUNDS: u32 = 12;
/// Sideways, in m/s.
const MAX_DRIFT: f32 = 5.0;
/// For each tick. Standing still costs 1.
const CRASH_COST: f32 = 100.0;
/// For each tick right behind a car. It makes leaving a blocked lane pay before a crash is in sight.
const TAILGATING_COST: f32 = 1.0;
const TAILGATING_METRES: f32 = 30.0;
/// A car this far to the side is not in the way.
const CLEAR_METRES: f32 = 2.8;

/// Plays a [`Race`] by trying plans on forks of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autopilot(Planner<Vector>);

impl Autopilot {
    /// An autopilot whose random tries follow `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        let lines = road::lane_centre(0)..road::lane_centre(road::LANES - 1);
        let planner = Planner::builder([lines, -1.0..1.0], HORIZON_TICKS)
            .seed(seed)
            .start_from(&[0.0, 1.0])
            .knots(KNOTS)
            .step_size(1.0)
            .candidates(CANDIDATES)
            .replan_every(TICKS_BETWEEN_ROUNDS)
            .build();
        Self(planner.expect("the planner's constants are valid"))
    }

    /// The controls for the next tick. Call it once a tick.
    pub fn controls(&mut self, race: &Race) -> Controls {
        self.0.next_input(race, &GetThrough)
    }

    /// The plans of the last round with the player's path in each, the one being followed first.
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<Vector>] {
        self.0.candidates()
    }
}

/// The controls are a line across the road and a pedal. Raw steering would have to be right to a
/// few percent for a whole plan to stay between the barriers.
struct GetThrough;

impl Task<Race> for GetThrough {
    type Mark = Vector;

    fn input(&self, race: &Race, controls: &[f32]) -> Controls {
        let steering = race
            .player()
            .steering_toward(race.world(), controls[0], MAX_DRIFT);
        Controls::with_pedal(steering, controls[1])
    }

    fn cost(&self, race: &Race, _: &[f32]) -> f32 {
        if race.crash().is_some() {
            return CRASH_COST;
        }
        let (world, here) = (race.world(), self.mark(race));
        let closeness = |offset: Vector| {
            let ahead = if offset.x > 0.0 {
                1.0 - offset.x / TAILGATING_METRES
            } else {
                0.0
            };
            ahead.max(0.0) * (1.0 - offset.z.abs() / CLEAR_METRES).max(0.0)
        };
        let tailgating: f32 = race
            .traffic()
            .map(|car| closeness(world[car.body()].translation() - here))
            .sum();
        1.0 - race.player().speed(world) / TOP_SPEED + TAILGATING_COST * tailgating
    }

    fn mark(&self, race: &Race) -> Vector {
        race.world()[race.player().body()].translation()
    }

    fn is_over(&self, race: &Race) -> bool {
        race.outcome().is_some()
    }
}
