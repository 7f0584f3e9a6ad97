//! The bots, which wander and feel their way round what they meet.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use serde::{Deserialize, Serialize};

use super::terrain::above_ground;
use super::{Role, direction, figure_at};

/// In m/s.
const SPEED: f32 = 2.5;
/// The angles of the three rays from straight ahead, in radians.
const FEELER_ANGLES: [f32; 3] = [-0.5, 0.0, 0.5];
/// In metres.
const FEELER_LENGTH: f32 = 2.5;
/// The rays follow the ground this many metres above it, which is under the top of any box.
const FEELER_HEIGHT: f32 = 0.4;
/// In radians a tick: to dodge, and at most on a whim.
const DODGE: f32 = 0.08;
const WHIM: f32 = 0.04;

/// A dynamic capsule that is steered by three ray casts a tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    body: RigidBodyHandle,
    /// In radians from x towards z.
    heading: f32,
    /// The turn of each tick while something is in the way. Keeping to one gets it out of a corner.
    dodge: Option<f32>,
}

impl Bot {
    pub(super) fn insert(world: &mut World, place: Vector) -> Result<Self, WorldError> {
        let (centre, capsule) = figure_at(place);
        let body = RigidBodyBuilder::dynamic()
            .translation(centre)
            .lock_rotations()
            .user_data(Role::Bot.tag());
        let (body, _) = world.insert(body, capsule.mass(80.0).friction(0.0))?;
        Ok(Self {
            body,
            heading: world.rng_mut().range(0.0..TAU),
            dodge: None,
        })
    }

    /// Its body.
    #[must_use]
    pub fn body(&self) -> RigidBodyHandle {
        self.body
    }

    /// The rays that it casts on the next tick. Each ends at a time of impact of 1.
    #[must_use]
    pub fn feelers(&self, world: &World) -> [Ray; 3] {
        let knee = above_ground(world[self.body].translation(), FEELER_HEIGHT);
        FEELER_ANGLES.map(|angle| {
            let tip = knee + direction(self.heading + angle) * FEELER_LENGTH;
            Ray::new(knee, above_ground(tip, FEELER_HEIGHT) - knee)
        })
    }

    /// Sets its velocity for this tick. Past `reach` from the origin along x or z, it turns back.
    pub(super) fn walk(&mut self, world: &mut World, reach: f32) {
        let others = QueryFilter::new().exclude_rigid_body(self.body);
        let queries = world.query_pipeline_with_filter(others);
        let [left, ahead, right] = self.feelers(world).map(|ray| {
            let hit = queries.cast_ray(&ray, 1.0, true);
            let tip = ray.point_at(1.0).abs();
            let edge = (tip.x.max(tip.z) > reach).then_some(0.9);
            hit.map(|(_, fraction)| fraction).or(edge).unwrap_or(1.0)
        });
        let room = left.min(ahead).min(right);
        let to_freer_side = if left > right { -DODGE } else { DODGE };
        self.dodge = (room < 1.0).then(|| self.dodge.unwrap_or(to_freer_side));
        let whim = world.rng_mut().range(-WHIM..WHIM);
        self.heading = (self.heading + self.dodge.unwrap_or(whim)) % TAU;

        let body = &mut world[self.body];
        let stride = direction(self.heading) * SPEED * room * room;
        body.set_linvel(stride.with_y(body.linvel().y), true);
    }
}
