//! Riding by trying steering plans on forks.

use forerun::math;
use forerun::search::{Candidate, Planner, Task};

use super::{Bike, Controls, Mark, Steering};
use crate::GRAVITY;

/// The planner's settings. Together they cost 96 simulated ticks for each one played.
const HORIZON_TICKS: u32 = 24;
const KNOTS: usize = 3;
const CANDIDATES: usize = 8;
const TICKS_PER_ROUND: u32 = 2;
const SPREAD: f32 = 0.35;

/// How far ahead the cost looks, in seconds: along the course, and along the lean.
const AIM_SECONDS: f32 = 1.0;
const LEAN_SECONDS: f32 = 0.2;
/// The course is not worth more lean than this.
const MAX_WANTED_LEAN: f32 = 0.3;
/// Above the cost of any tick on which the bike is still up.
const FALL_COST: f32 = 10.0;

/// The autopilot's goal: stay up and follow the course. Its one control is the handlebar, from -1
/// to 1 of [`Bike::steering_range`], while cruise control holds the starting speed.
///
/// The cost says what a good state is. It says nothing of which way to steer.
#[derive(Clone, Copy, Debug)]
pub struct RideSlalom;

impl Task<Bike> for RideSlalom {
    type Mark = Mark;

    fn input(&self, bike: &Bike, controls: &[f32]) -> Controls {
        Controls {
            steering: Steering::Angle(controls[0] * bike.steering_range()),
            throttle: bike.cruise(bike.start_speed()),
            shove: 0.0,
        }
    }

    fn cost(&self, bike: &Bike, _: &[f32]) -> f32 {
        if self.is_over(bike) {
            return FALL_COST;
        }
        let error = bike.lean() + LEAN_SECONDS * bike.lean_rate() - lean_towards_course(bike);
        error * error
    }

    fn mark(&self, bike: &Bike) -> Mark {
        bike.mark()
    }

    fn is_over(&self, bike: &Bike) -> bool {
        bike.fell_at().is_some()
    }
}

/// The lean of a steady turn that meets the course a little way ahead.
fn lean_towards_course(bike: &Bike) -> f32 {
    let (rider, velocity) = (bike.frame().translation(), bike.frame().linvel());
    let speed = math::hypot(velocity.x, velocity.z);
    let ahead = speed * AIM_SECONDS;
    let aside = bike.course().line_at(rider.x + ahead) - rider.z;
    let bearing = math::atan2(
        velocity.x * aside - velocity.z * ahead,
        velocity.x * ahead + velocity.z * aside,
    );
    (2.0 * speed * bearing / AIM_SECONDS / GRAVITY).clamp(-MAX_WANTED_LEAN, MAX_WANTED_LEAN)
}

/// A rider that knows only the simulation and [`RideSlalom`].
#[derive(Clone, Debug)]
pub struct Autopilot {
    planner: Planner<Mark>,
}

impl Autopilot {
    /// An autopilot that takes over `bike` as it is now. Make a new one for each hand-over.
    #[must_use]
    pub fn new(bike: &Bike, seed: u64) -> Self {
        let handlebar = (bike.steer() / bike.steering_range()).clamp(-1.0, 1.0);
        let planner = Planner::builder(std::iter::once(-1.0..1.0), HORIZON_TICKS)
            .start_from(&[handlebar])
            .knots(KNOTS)
            .candidates(CANDIDATES)
            .replan_every(TICKS_PER_ROUND)
            .step_size(SPREAD)
            .seed(seed)
            .build()
            .expect("the settings are valid");
        Self { planner }
    }

    /// The controls for the next tick. Call it once a tick.
    pub fn controls(&mut self, bike: &Bike) -> Controls {
        self.planner.next_input(bike, &RideSlalom)
    }

    /// The futures that it last weighed. The first is the one that it follows.
    #[must_use]
    pub fn candidates(&self) -> &[Candidate<Mark>] {
        self.planner.candidates()
    }
}
