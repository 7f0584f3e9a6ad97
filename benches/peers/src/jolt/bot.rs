//! The level's bots, by the rules of `forerun_scenes::grenade::Bot`.

use forerun::d3::prelude::{Vector, World};
use forerun::{Rng, math};
use forerun_scenes::grenade::{self, ground_height};
use oxijolt::error::Result;
use oxijolt::{BodyId, PhysicsWorld, QueryFilter, RayCast};

use super::{from_jolt, to_jolt};

/// In m/s.
const SPEED: f32 = 2.5;
/// In radians from straight ahead.
const FEELER_ANGLES: [f32; 3] = [-0.5, 0.0, 0.5];
/// In metres: along the ground, and above it.
const FEELER_LENGTH: f32 = 2.5;
const FEELER_HEIGHT: f32 = 0.4;
/// In radians a tick: to dodge, and at most on a whim.
const DODGE: f32 = 0.08;
const WHIM: f32 = 0.04;

#[derive(Clone, Copy, Debug)]
pub struct Bot {
    pub body: BodyId,
    heading: f32,
    dodge: Option<f32>,
}

impl Bot {
    /// A bot that faces the way that `source` does.
    pub fn like(source: &grenade::Bot, world: &World, body: BodyId) -> Self {
        let [_, ahead, _] = source.feelers(world);
        Self {
            body,
            heading: math::atan2(ahead.dir.z, ahead.dir.x),
            dodge: None,
        }
    }

    /// Casts its three rays and sets its velocity. Past `reach` along x or z, it turns back.
    pub fn walk(&mut self, world: &mut PhysicsWorld, rng: &mut Rng, reach: f32) -> Result<()> {
        let direction = |angle: f32| Vector::new(math::cos(angle), 0.0, math::sin(angle));
        let at_knee = |place: Vector| place.with_y(ground_height(place.x, place.z) + FEELER_HEIGHT);
        let knee = at_knee(from_jolt(world.body(self.body)?.position()));
        let others = QueryFilter::new().exclude_body(self.body);
        let mut free = [1.0_f32; 3];
        for (free, angle) in free.iter_mut().zip(FEELER_ANGLES) {
            let tip = at_knee(knee + direction(self.heading + angle) * FEELER_LENGTH);
            let ray = RayCast::new(to_jolt(knee), to_jolt(tip - knee));
            if let Some(hit) = world.cast_ray(&ray, &others)? {
                *free = hit.fraction;
            } else if tip.x.abs().max(tip.z.abs()) > reach {
                *free = 0.9;
            }
        }
        let room = free.into_iter().fold(1.0, f32::min);
        let to_freer_side = if free[0] > free[2] { -DODGE } else { DODGE };
        self.dodge = (room < 1.0).then(|| self.dodge.unwrap_or(to_freer_side));
        self.heading += self.dodge.unwrap_or(rng.range(-WHIM..WHIM));

        let mut body = world.body_mut(self.body)?;
        let stride = direction(self.heading) * SPEED * room * room;
        let falling = body.linear_velocity().y;
        Ok(body.set_linear_velocity(to_jolt(stride.with_y(falling)))?)
    }
}
