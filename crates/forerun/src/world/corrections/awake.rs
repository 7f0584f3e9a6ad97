//! The bodies that are awake as a step begins, and how they move.

use super::has_finite_motion;
use super::rapier::prelude::*;
use super::round::size_of;

#[derive(Default)]
pub struct AwakeBodies {
    all: Vec<Awake>,
    /// By slot, one more than the place in that list, or 0.
    places: Vec<u32>,
}

pub struct Awake {
    pub body: RigidBodyHandle,
    pub body_type: RigidBodyType,
    pub velocity: RigidBodyVelocity<f32>,
    pub speed: f32,
    /// The most that turning adds to the speed of any point.
    pub rim_speed: f32,
}

impl AwakeBodies {
    /// Rapier lists a new or newly woken body only as it steps, so the `edited` are needed too.
    pub fn of(physics: &PhysicsWorld, edited: &[RigidBodyHandle]) -> Self {
        let mut awake = Self::default();
        awake.all.reserve(physics.islands.num_active_bodies());
        for handle in physics
            .islands
            .active_bodies()
            .chain(edited.iter().copied())
        {
            if awake.get(handle).is_none()
                && let Some(body) = Awake::of(handle, physics)
            {
                let slot = handle.into_raw_parts().0 as usize;
                if slot >= awake.places.len() {
                    awake.places.resize(physics.bodies.len().max(slot + 1), 0);
                }
                awake.all.push(body);
                awake.places[slot] = awake.all.len() as u32;
            }
        }
        awake
    }

    /// In rapier's order, which a probe's world does not share.
    pub fn iter(&self) -> std::slice::Iter<'_, Awake> {
        self.all.iter()
    }

    pub fn dynamic(&self) -> impl Iterator<Item = &Awake> + Clone {
        self.iter()
            .filter(|awake| awake.body_type == RigidBodyType::Dynamic)
    }

    pub fn get(&self, body: RigidBodyHandle) -> Option<&Awake> {
        let place = self
            .places
            .get(body.into_raw_parts().0 as usize)?
            .checked_sub(1)?;
        Some(&self.all[place as usize])
    }
}

impl Awake {
    fn of(handle: RigidBodyHandle, physics: &PhysicsWorld) -> Option<Self> {
        let body = physics.bodies.get(handle)?;
        // Rapier disables a body whose motion is not finite, before it does anything else.
        if !(body.is_enabled() && has_finite_motion(body)) || body.is_fixed() || body.is_sleeping()
        {
            return None;
        }
        let velocity = match body.body_type() {
            RigidBodyType::KinematicPositionBased => {
                let poses = [*body.position(), *body.next_position()];
                velocity_between(poses, body, physics.integration_parameters.dt)
            }
            _ => *body.vels(),
        };
        Some(Self {
            body: handle,
            body_type: body.body_type(),
            velocity,
            speed: velocity.linvel.length(),
            rim_speed: size_of(velocity.angvel) * body.mass_properties().max_extent(),
        })
    }
}

/// The steady velocity that takes `body` from one pose to the other.
pub fn velocity_between(
    [position, next_position]: [Pose; 2],
    body: &RigidBody,
    seconds: f32,
) -> RigidBodyVelocity<f32> {
    if position.rotation == next_position.rotation {
        let shift = next_position.translation - position.translation;
        return RigidBodyVelocity::new(shift / seconds, AngVector::default());
    }
    let poses = RigidBodyPosition {
        position,
        next_position,
    };
    poses.interpolate_velocity(1.0 / seconds, body.local_center_of_mass())
}
