//! The game and its rules.

use forerun::d3::prelude::*;
use forerun::{PredictError, Prediction, Rng};
use serde::{Deserialize, Serialize};

use super::traffic::{self, Driver, Sighting};
use super::{Car, Controls, road};

/// The time to reach the finish: 20 s, which is too short to sit behind the traffic.
pub const TIME_LIMIT_TICKS: u64 = 1200;

const START_LANE: u8 = 1;
/// In m/s.
const START_SPEED: f32 = 25.0;

/// The player's first collision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Crash {
    /// The world's tick count just after it.
    pub tick: u64,
    /// Where.
    pub point: Vector,
    /// The car or barrier that was hit.
    pub with: RigidBodyHandle,
}

/// How the game ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// Won: the player crossed the finish line untouched.
    Finished {
        /// The world's tick count just after the line. Lower is better.
        tick: u64,
    },
    /// Lost: the player touched a car or a barrier.
    Crashed(Crash),
    /// Lost: [`TIME_LIMIT_TICKS`] ran out.
    OutOfTime,
}

/// The player's car, the traffic and the road.
///
/// Once the [`outcome`](Self::outcome) is settled the physics goes on, and the player's car brakes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Race {
    world: World,
    seed: u64,
    surface: RigidBodyHandle,
    player: Car,
    drivers: Vec<Driver>,
    outcome: Option<Outcome>,
}

impl Default for Race {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Race {
    /// The start of the game. The seed decides where the traffic is and when it changes lanes.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self::in_world(seed, World::new())
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one. It is seeded anew.
    #[must_use]
    pub fn in_world(seed: u64, world: World) -> Self {
        Self::build(world, seed).expect("the level's constants are valid")
    }

    fn build(mut world: World, seed: u64) -> Result<Self, WorldError> {
        *world.rng_mut() = Rng::new(seed);
        let surface = road::insert(&mut world)?;
        let start = [0.0, road::lane_centre(START_LANE)];
        let player = Car::insert(&mut world, start, START_SPEED)?;
        let drivers = traffic::insert(&mut world)?;
        Ok(Self {
            world,
            seed,
            surface,
            player,
            drivers,
            outcome: None,
        })
    }

    /// Starts again, with the same traffic.
    pub fn restart(&mut self) {
        *self = Self::new(self.seed);
    }

    /// The seed that it started from.
    #[must_use]
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The world's RNG, which lane changes draw on. Replace a fork's to keep them out of a preview.
    pub fn rng_mut(&mut self) -> &mut Rng {
        self.world.rng_mut()
    }

    /// The player's car.
    #[must_use]
    pub fn player(&self) -> &Car {
        &self.player
    }

    /// The body of the road's surface, which is all that a car may touch.
    #[must_use]
    pub fn surface(&self) -> RigidBodyHandle {
        self.surface
    }

    /// The other cars.
    pub fn traffic(&self) -> impl ExactSizeIterator<Item = &Car> {
        self.drivers.iter().map(|driver| &driver.car)
    }

    /// How far the player is along the road, in metres.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.world[self.player.body()].translation().x
    }

    /// The win or the loss, once it is settled.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The crash that lost the game, if one has.
    #[must_use]
    pub fn crash(&self) -> Option<Crash> {
        match self.outcome? {
            Outcome::Crashed(crash) => Some(crash),
            Outcome::Finished { .. } | Outcome::OutOfTime => None,
        }
    }

    /// Every car's path for `ticks` ticks if the player holds `controls`. The player's first collision
    /// is `prediction.end().crash()`.
    ///
    /// # Errors
    /// Past a prediction's limits.
    pub fn predict(
        &self,
        controls: Controls,
        ticks: u32,
    ) -> Result<Prediction<Self>, PredictError> {
        let cars = self.traffic().chain([&self.player]);
        self.fork()
            .hold(controls)
            .track(cars.map(Car::body))
            .run(ticks)
    }

    fn judge(&self) -> Option<Outcome> {
        let (tick, player) = (self.world.tick(), self.player.body());
        let crash = self.world.events().iter().find_map(|event| match *event {
            Event::Hit { pair, point, .. } => {
                let with = pair
                    .other_body(player)
                    .filter(|&body| body != self.surface)?;
                Some(Outcome::Crashed(Crash { tick, point, with }))
            }
            _ => None,
        });
        crash
            .or((self.distance() >= road::FINISH).then_some(Outcome::Finished { tick }))
            .or((tick >= TIME_LIMIT_TICKS).then_some(Outcome::OutOfTime))
    }
}

impl Simulation for Race {
    type Input = Controls;

    fn advance(&mut self, controls: &Controls) {
        let world = &mut self.world;
        let mut seen: Vec<Sighting> = self
            .drivers
            .iter()
            .map(|driver| Sighting::of(&driver.car, world, Some(driver.lane)))
            .chain([Sighting::of(&self.player, world, None)])
            .collect();
        for (index, driver) in self.drivers.iter_mut().enumerate() {
            driver.drive(world, &mut seen, index);
        }
        let controls = match self.outcome {
            None => *controls,
            Some(_) => Controls::with_pedal(0.0, -1.0),
        };
        self.player.drive(world, controls);
        world.step();
        self.outcome = self.outcome.or_else(|| self.judge());
    }
}

impl Physical for Race {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
