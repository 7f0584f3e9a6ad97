//! The bike in its world, and the rules of the ride.

use std::f32::consts::FRAC_PI_4;

use forerun::d3::prelude::*;
use forerun::math;
use serde::{Deserialize, Serialize};

use super::machine::Machine;
use super::parts::WHEELBASE;
use super::{Controls, Course, Ground, MAX_STEER, Outline, TICK_RATE};

/// The top speed, in m/s.
pub const MAX_SPEED: f32 = 15.0;
/// The lean that counts as a fall. Past it the tyres, with a friction of 1, cannot hold a turn.
pub const FALLEN_LEAN: f32 = FRAC_PI_4;
/// Below this height, in metres, the bike has ridden off the edge of the mesh.
const FALLEN_HEIGHT: f32 = -1.0;
/// Coarser steps narrow the self-stable range: with three it ends at 5.3 m/s instead of 6.
const STEPS_PER_TICK: u32 = 4;
/// Throttle for each m/s that the bike is too slow.
const CRUISE_GAIN: f32 = 1.0;
/// The sideways acceleration that [`Bike::steering_range`] allows, in m/s².
const SHARPEST_TURN: f32 = 7.0;

/// Why a bike could not be built.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum BikeError {
    /// The starting speed is out of range.
    #[error("the speed must be from 0 to {MAX_SPEED} m/s, not {0}")]
    InvalidSpeed(f32),
    /// The world refused a part.
    #[error(transparent)]
    World(#[from] WorldError),
}

/// A bike on a slalom course.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bike {
    world: World,
    machine: Machine,
    ground: Ground,
    course: Course,
    start_speed: f32,
    fell_at: Option<u64>,
    gates_passed: u32,
    gates_missed: u32,
}

impl Bike {
    /// An upright bike rolling at `speed`, with gates spaced to suit.
    ///
    /// # Errors
    /// If `speed` is not from 0 to [`MAX_SPEED`].
    pub fn new(speed: f32, ground: Ground) -> Result<Self, BikeError> {
        Self::in_world(speed, ground, World::new())
    }

    /// As [`new`](Self::new), in an empty `world` of your own, such as a plain one.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn in_world(speed: f32, ground: Ground, mut world: World) -> Result<Self, BikeError> {
        if !(0.0..=MAX_SPEED).contains(&speed) {
            return Err(BikeError::InvalidSpeed(speed));
        }
        world.set_timestep(1.0 / TICK_RATE as f32, STEPS_PER_TICK)?;
        world.set_integration_parameters(IntegrationParameters {
            // Merging the contacts of neighbouring triangles would move them off the rim.
            contact_clustering: false,
            ..world.integration_parameters
        })?;
        world.insert_collider(ground.collider(), None)?;
        Ok(Self {
            machine: Machine::insert(&mut world, speed)?,
            world,
            ground,
            course: Course::for_speed(speed),
            start_speed: speed,
            fell_at: None,
            gates_passed: 0,
            gates_missed: 0,
        })
    }

    /// Goes back to the start.
    pub fn restart(&mut self) {
        *self = Self::new(self.start_speed, self.ground).expect("it was built this way before");
    }

    /// What it rides on.
    #[must_use]
    pub fn ground(&self) -> Ground {
        self.ground
    }

    /// The gates.
    #[must_use]
    pub fn course(&self) -> Course {
        self.course
    }

    /// The speed that it started at, which the course suits.
    #[must_use]
    pub fn start_speed(&self) -> f32 {
        self.start_speed
    }

    /// The body of the frame and rider. Its origin is their centre of mass.
    #[must_use]
    pub fn frame(&self) -> &RigidBody {
        &self.world[self.machine.frame]
    }

    /// The handle of [`frame`](Self::frame).
    #[must_use]
    pub fn frame_handle(&self) -> RigidBodyHandle {
        self.machine.frame
    }

    /// The lowest point of the rear tyre.
    #[must_use]
    pub fn position(&self) -> Vector {
        self.machine.footprint(&self.world)
    }

    /// The direction of the frame, as an angle from x towards z.
    #[must_use]
    pub fn heading(&self) -> f32 {
        let forward = self.forward();
        math::atan2(forward.z, forward.x)
    }

    /// The forward speed.
    #[must_use]
    pub fn speed(&self) -> f32 {
        self.frame().linvel().dot(self.forward())
    }

    /// The frame's angle from the vertical.
    #[must_use]
    pub fn lean(&self) -> f32 {
        math::asin(-(self.frame().rotation() * Vector::Z).y.clamp(-1.0, 1.0))
    }

    /// How fast the lean grows, in rad/s.
    #[must_use]
    pub fn lean_rate(&self) -> f32 {
        self.frame().angvel().dot(self.forward())
    }

    /// The handlebar's angle.
    #[must_use]
    pub fn steer(&self) -> f32 {
        self.machine.steer(&self.world)
    }

    /// The largest steering angle that is of use at the present speed. Scale a stick or mouse by it.
    #[must_use]
    pub fn steering_range(&self) -> f32 {
        let speed = self.speed();
        (SHARPEST_TURN * WHEELBASE / (speed * speed)).min(MAX_STEER)
    }

    /// The throttle that holds `speed`.
    #[must_use]
    pub fn cruise(&self, speed: f32) -> f32 {
        (CRUISE_GAIN * (speed - self.speed())).clamp(-1.0, 1.0)
    }

    /// The tick on which it fell. The physics goes on after that, but no gate counts.
    #[must_use]
    pub fn fell_at(&self) -> Option<u64> {
        self.fell_at
    }

    /// Whether it has reached the ground's [finish](Ground::finish). The world then stands still.
    #[must_use]
    pub fn has_finished(&self) -> bool {
        let finish = self.ground.finish();
        self.fell_at.is_none() && finish.is_some_and(|finish| self.position().x >= finish)
    }

    /// Whether it has fallen or finished.
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.fell_at.is_some() || self.has_finished()
    }

    /// How many gates it has passed through.
    #[must_use]
    pub fn gates_passed(&self) -> u32 {
        self.gates_passed
    }

    /// How many gates it has passed outside.
    #[must_use]
    pub fn gates_missed(&self) -> u32 {
        self.gates_missed
    }

    /// Lines through points of the world that draw the frame, rider, fork and wheels.
    #[must_use]
    pub fn outline(&self) -> Outline {
        Outline::of(&self.machine, &self.world)
    }

    /// Level, and in the plane of the rear wheel.
    pub(super) fn forward(&self) -> Vector {
        let axle = self.frame().rotation() * Vector::Z;
        Vector::Y.cross(axle).normalize_or_zero()
    }

    fn judge(&mut self) {
        let position = self.position();
        let gate = self.course.gate(self.gates_passed + self.gates_missed);
        if self.lean().abs() > FALLEN_LEAN || position.y < FALLEN_HEIGHT {
            self.fell_at = Some(self.world.tick());
            self.machine.make_handlebar_solid(&mut self.world);
        } else if position.x >= gate.x {
            if (gate.left..=gate.right).contains(&position.z) {
                self.gates_passed += 1;
            } else {
                self.gates_missed += 1;
            }
        }
    }
}

impl Simulation for Bike {
    type Input = Controls;

    fn advance(&mut self, controls: &Controls) {
        if self.has_finished() {
            return;
        }
        self.machine.step(&mut self.world, controls);
        if self.fell_at.is_none() {
            self.judge();
        }
    }
}

impl Physical for Bike {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}
