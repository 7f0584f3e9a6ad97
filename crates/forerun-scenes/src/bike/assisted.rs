//! The player points where to go, and a planner does the balancing.

use forerun::d3::prelude::*;
use forerun::job::{Budget, Job};
use forerun::limits::MAX_BUDGET_TICKS;
use forerun::search::Planner;
use serde::{Deserialize, Serialize};

use super::leg::Leg;
use super::pendulum::{Pendulum, TurnUpright, handlebar_range};
use super::{Bike, Controls, Steering};

/// The planner's settings. With a longer horizon or more knots, so few candidates leave a stale
/// end on the plan, and the bike turns late.
const HORIZON_TICKS: u32 = 12;
const KNOTS: usize = 2;
const CANDIDATES: usize = 8;
const SPREAD: f32 = 0.35;

/// One tick's input to an [`AssistedBike`]. The default is to ride straight on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intent {
    /// The point to ride over, and then straight on. Its height is not used. One that is behind the
    /// bike, or not finite, counts as none.
    pub target: Option<Vector>,
    /// As [`Controls::shove`].
    pub shove: f32,
}

/// A bike whose rider keeps it up and at its starting speed, and heads where the player points.
///
/// The rider is a planner, and part of the state. So a prediction includes all of its decisions to
/// come, and is exact. To keep that cheap it tries its plans on a pendulum, not on the bike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AssistedBike {
    bike: Bike,
    planner: Planner,
    leg: Option<Leg>,
}

impl AssistedBike {
    /// Takes over `bike` as it is now.
    #[must_use]
    pub fn new(bike: Bike, seed: u64) -> Self {
        let planner = Planner::builder(std::iter::once(-1.0..1.0), HORIZON_TICKS)
            .knots(KNOTS)
            .candidates(CANDIDATES)
            .step_size(SPREAD)
            .seed(seed);
        Self {
            bike,
            planner: planner.build().expect("the settings are valid"),
            leg: None,
        }
    }

    /// The bike.
    #[must_use]
    pub fn bike(&self) -> &Bike {
        &self.bike
    }

    /// Whether the rider would head for `target` on the next tick. It does not once it is past.
    #[must_use]
    pub fn would_head_for(&self, target: Vector) -> bool {
        self.leg_to(target)
            .is_some_and(|leg| leg.bearing(&self.bike).is_some())
    }

    fn leg_to(&self, target: Vector) -> Option<Leg> {
        let begun = self.leg.filter(|leg| leg.target == target);
        begun.or_else(|| Leg::new(&self.bike, target))
    }

    fn ride_towards(&mut self, target: Option<Vector>) -> Controls {
        self.leg = target.and_then(|target| self.leg_to(target));
        let bearing = self.leg.and_then(|leg| leg.bearing(&self.bike));
        let sketch = Pendulum::like(&self.bike, bearing.unwrap_or(0.0));
        // A round is too short to be worth waiting for other threads, as `improve` would.
        let on_this_thread = Budget::ticks(MAX_BUDGET_TICKS).expect("it is the limit");
        let mut round = self.planner.clone().improve_as_job(&sketch, TurnUpright);
        round.work(on_this_thread);
        self.planner = round.finish();
        let handlebar = self.planner.next_input(&sketch, &TurnUpright);
        Controls {
            steering: Steering::Angle(handlebar * handlebar_range(&self.bike)),
            throttle: self.bike.cruise(self.bike.start_speed()),
            shove: 0.0,
        }
    }
}

impl Simulation for AssistedBike {
    type Input = Intent;

    fn advance(&mut self, &Intent { target, shove }: &Intent) {
        let controls = match self.bike.fell_at() {
            None => self.ride_towards(target),
            Some(_) => Controls::default(),
        };
        self.bike.advance(&Controls { shove, ..controls });
    }
}

impl Physical for AssistedBike {
    type World = World;

    fn world(&self) -> &World {
        self.bike.world()
    }
}
