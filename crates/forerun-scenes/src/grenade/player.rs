//! The player, on rapier's character controller.

use forerun::d3::prelude::*;
use forerun::d3::rapier::control::KinematicCharacterController;
use serde::{Deserialize, Serialize};

use super::{Role, figure_at};
use crate::{GRAVITY, clamp_control};

/// The player's top speed, in m/s.
pub const WALKING_SPEED: f32 = 5.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    pub(super) body: RigidBodyHandle,
    collider: ColliderHandle,
    /// In m/s.
    falling_speed: f32,
}

impl Player {
    pub(super) fn insert(world: &mut World) -> Result<Self, WorldError> {
        let (centre, capsule) = figure_at(Vector::ZERO);
        let body = RigidBodyBuilder::kinematic_position_based()
            .translation(centre)
            .user_data(Role::Player.tag());
        let (body, collider) = world.insert(body, capsule)?;
        Ok(Self {
            body,
            collider,
            falling_speed: 0.0,
        })
    }

    /// Sets where the player is after this tick, which is within `reach` of the origin along x and z.
    pub(super) fn walk(&mut self, world: &mut World, stick: [f32; 2], reach: f32) {
        let seconds = world.tick_seconds();
        let pose = *world[self.body].position();
        let [x, z] = stick.map(|axis| clamp_control(axis, -1.0, 1.0));
        let stride = Vector::new(x, 0.0, z).clamp_length_max(1.0) * WALKING_SPEED * seconds;
        let bounds = Vector::new(reach, f32::MAX, reach);
        let stride = stride.clamp(-bounds - pose.translation, bounds - pose.translation);
        self.falling_speed += GRAVITY * seconds;

        let others = QueryFilter::new().exclude_rigid_body(self.body);
        let movement = KinematicCharacterController::default().move_shape(
            seconds,
            &world.query_pipeline_with_filter(others),
            world[self.collider].shape(),
            &pose,
            stride.with_y(-self.falling_speed * seconds),
            |_| {},
        );
        if movement.grounded {
            self.falling_speed = 0.0;
        }
        world[self.body].set_next_kinematic_translation(pose.translation + movement.translation);
    }
}
