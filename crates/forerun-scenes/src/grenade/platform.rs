//! The platforms, which go to and fro overhead.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::math;
use serde::{Deserialize, Serialize};

use super::terrain::above_ground;
use super::{Role, direction};

/// In metres: over the ground, and to either side of the middle of its way.
const ALTITUDE: f32 = 4.0;
const SWING: f32 = 6.0;
/// There and back: 12 s.
const PERIOD_TICKS: u64 = 720;

/// A kinematic slab, 4 m square.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Platform {
    body: RigidBodyHandle,
    middle: Vector,
    swing: Vector,
}

impl Platform {
    pub(super) fn insert(world: &mut World, middle: Vector) -> Result<Self, WorldError> {
        let mut platform = Self {
            body: RigidBodyHandle::invalid(),
            middle,
            swing: direction(world.rng_mut().range(0.0..TAU)) * SWING,
        };
        let body = RigidBodyBuilder::kinematic_position_based()
            .translation(platform.position_at(world.tick()))
            .user_data(Role::Platform.tag());
        (platform.body, _) = world.insert(body, ColliderBuilder::cuboid(2.0, 0.2, 2.0))?;
        Ok(platform)
    }

    /// Its body.
    #[must_use]
    pub fn body(&self) -> RigidBodyHandle {
        self.body
    }

    /// Where its centre is when the world's count is `tick`.
    #[must_use]
    pub fn position_at(&self, tick: u64) -> Vector {
        let phase = TAU * (tick % PERIOD_TICKS) as f32 / PERIOD_TICKS as f32;
        above_ground(self.middle + self.swing * math::sin(phase), ALTITUDE)
    }

    pub(super) fn glide(&self, world: &mut World) {
        let next = self.position_at(world.tick() + 1);
        world[self.body].set_next_kinematic_translation(next);
    }
}
