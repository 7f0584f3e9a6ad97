//! A ball, and its way through a step.

use super::impulse::Side;
use super::is_evenly_weighted;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::rapier::utils::AngularInertiaOps;
use super::round::{only_ball, size_of};
use super::scene::Scene;
use super::spin::RADIANS_IN_STEP;
use super::sweep::Tolerance;

/// As a part of the radius: how far the centre of mass may be from the centre.
const MOST_OFF_CENTRE: f32 = 1e-4;
/// In length units a step. Past it, numbers would overflow.
const LONGEST_WAY: f32 = 1e6;

pub struct Ball<'a> {
    pub handle: RigidBodyHandle,
    pub body: &'a RigidBody,
    pub skin: ColliderHandle,
    pub collider: &'a Collider,
    pub radius: f32,
    /// Its centre, as the step begins.
    pub start: Vector,
    pub leg: Leg,
    length_unit: f32,
}

/// A part of the way, from one impact to the next, over which the accelerations are constant.
#[derive(Clone, Copy, Default)]
pub struct Leg {
    /// The time at which the rest is as given.
    pub since: f32,
    /// Since the step began. Small numbers round less than positions would.
    pub shift: Vector,
    pub turn: AngVector,
    pub linvel: Vector,
    pub angvel: AngVector,
    pub acceleration: Vector,
    pub angular_acceleration: AngVector,
}

impl<'a> Ball<'a> {
    /// The body, if it is a ball that nothing is tied to.
    pub fn of(handle: RigidBodyHandle, scene: &Scene<'a>) -> Option<Self> {
        let physics = scene.physics;
        let body = &physics.bodies[handle];
        let is_dynamic = body.body_type() == RigidBodyType::Dynamic;
        let (skin, radius) = is_dynamic.then(|| only_ball(body, &physics.colliders))??;
        let collider = &physics.colliders[skin];
        let parameters = &physics.integration_parameters;
        let centre = collider.position_wrt_parent()?.translation;
        let is_tied_to = |soft: &SoftBody| {
            soft.particle_attachments()
                .iter()
                .any(|tie| tie.body == handle)
        };
        let is_free = physics
            .impulse_joints
            .attached_joints(handle)
            .next()
            .is_none()
            && physics.multibody_joints.rigid_body_link(handle).is_none()
            && !physics.soft_bodies.iter().any(|(_, soft)| is_tied_to(soft));
        let is_even = body.mass() > 0.0
            && is_evenly_weighted(body)
            && centre.distance(body.local_center_of_mass()) <= MOST_OFF_CENTRE * radius;
        let velocity = scene.velocity_of(Some(handle));
        let ball = Self {
            handle,
            body,
            skin,
            collider,
            radius: radius + collider.contact_skin(),
            start: body.position() * centre,
            leg: Leg {
                linvel: velocity
                    .linvel
                    .clamp_length_max(parameters.max_linear_velocity()),
                angvel: velocity.angvel,
                ..Leg::default()
            },
            length_unit: parameters.length_unit,
        };
        let is_sane = ball.radius > 0.0 && ball.start.is_finite() && ball.is_in_range(scene);
        (is_free && is_even && is_sane).then_some(ball)
    }

    /// Whether its leg can be worked out with no overflow.
    pub fn is_in_range(&self, scene: &Scene) -> bool {
        let (leg, seconds) = (&self.leg, scene.seconds);
        let pull = scene.pull_on(self.body).length() + leg.acceleration.length();
        let spin = size_of(leg.angvel) + size_of(leg.angular_acceleration) * seconds;
        (leg.linvel.length() + pull * seconds) * seconds < LONGEST_WAY * self.length_unit
            && spin * seconds < RADIANS_IN_STEP.end
    }

    pub fn centre_at(&self, time: f32) -> Vector {
        self.start + self.leg.shift_at(time)
    }

    /// Its body's origin.
    pub fn translation(&self) -> Vector {
        let way = RigidBodyVelocity::new(self.leg.shift, self.leg.turn);
        let centre = self.body.local_center_of_mass();
        way.integrate(1.0, self.body.position(), &centre)
            .translation
    }

    pub fn side(&self) -> Side {
        let mass = self.body.mass_properties();
        Side {
            inverse_mass: mass.effective_inv_mass,
            inverse_inertia: mass.effective_world_inv_inertia,
            radius: self.radius,
            linvel: self.leg.linvel,
            angvel: self.leg.angvel,
        }
    }

    /// As it would be after `seconds` if it touched nothing.
    pub fn side_after(&self, seconds: f32, scene: &Scene) -> Side {
        let mut side = self.side();
        side.linvel += scene.pull_on(self.body) * seconds;
        side.angvel += side
            .inverse_inertia
            .transform_vector(self.body.user_torque())
            * seconds;
        side
    }

    /// A box around it from the leg's start until `end`, were its acceleration up to `pull` either way.
    pub fn swept_box(&self, end: f32, pull: f32) -> Aabb {
        let seconds = end - self.leg.since;
        let from = self.start + self.leg.shift;
        let to = from + self.leg.linvel * seconds;
        let bounds = Aabb::new(from.min(to), from.max(to));
        let skin = self.tolerance(0.0).skin;
        bounds.loosened(self.radius + 2.0 * skin + 0.5 * pull * seconds * seconds)
    }

    /// Beside something whose coordinates are up to `magnitude`.
    pub fn tolerance(&self, magnitude: f32) -> Tolerance {
        let own = self.start.abs().max_element() + self.leg.shift.abs().max_element() + self.radius;
        let speed = self.leg.linvel.length();
        Tolerance::new(self.radius, speed, own.max(magnitude), self.length_unit)
    }
}

impl Leg {
    pub fn shift_at(&self, time: f32) -> Vector {
        let seconds = time - self.since;
        self.shift + (self.linvel + self.acceleration * (0.5 * seconds)) * seconds
    }

    pub fn linvel_at(&self, time: f32) -> Vector {
        self.linvel + self.acceleration * (time - self.since)
    }

    /// The same leg, from `time` on.
    pub fn from(&self, time: f32) -> Self {
        let seconds = time - self.since;
        let angvel = self.angvel + self.angular_acceleration * seconds;
        Self {
            since: time,
            shift: self.shift_at(time),
            turn: self.turn + (self.angvel + angvel) * (0.5 * seconds),
            linvel: self.linvel_at(time),
            angvel,
            ..*self
        }
    }
}
