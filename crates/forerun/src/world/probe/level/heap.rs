//! The bodies that only physics moves, in heaps of those that touch or are joined.

use std::collections::BTreeSet;

use super::Level;
use super::corrections::round::size_of;
use super::motion::{box_around, pull_on, radius_of};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::reach::{Reach, Way};

/// In length units a second squared: what a motor is taken to give, even with no gravity.
const LEAST_THRUST: f32 = 10.0;
/// In length units a second. A slower body on level ground stays where it is.
const STILL: f32 = 2e-3;
/// In radians: ground that slopes less is level.
const LEVEL: f32 = 1e-3;
/// The speed that a body may keep after being pushed out of another, for each unit of depth.
const SHOVE_RATE: f32 = 3.0;

pub struct Heap {
    pub bodies: Vec<RigidBodyHandle>,
    /// Where it may go if it is set moving now.
    pub reach: Reach,
    /// The mass of its lightest body.
    least_mass: f32,
}

impl Heap {
    /// The most speed that it gets from being hit by `other`.
    pub fn kick_from(&self, other: &Reach) -> f32 {
        let bounce = 1.0 + other.restitution.max(self.reach.restitution);
        // The ratio is no number if neither has a mass.
        let share = (1.0 / (1.0 + self.least_mass / other.mass)).min(1.0);
        bounce * share * other.speed_at(&self.reach.start)
    }
}

impl Level<'_> {
    /// Whether a body is dynamic, and neither a prediction nor the game says where it goes.
    pub(super) fn is_free(&self, handle: RigidBodyHandle) -> bool {
        self.other_body(handle).is_some_and(RigidBody::is_dynamic)
            && self
                .mover(handle)
                .is_none_or(|mover| !mover.is_foretold && !mover.is_character)
    }

    /// The heap of a free body.
    pub(super) fn heap_of(&self, first: RigidBodyHandle) -> Heap {
        let physics = self.physics;
        let (mut bodies, mut next) = (vec![first], 0);
        let mut seen = BTreeSet::new();
        while let Some(&handle) = bodies.get(next) {
            next += 1;
            let touched = self
                .contacts_of(&physics.bodies[handle])
                .flat_map(|pair| [pair.collider1, pair.collider2])
                .filter_map(|collider| physics.colliders.get(collider)?.parent());
            let linked = touched.chain(self.joined_to(handle));
            bodies.extend(linked.filter(|&other| {
                other != first && self.is_free(other) && seen.insert(other.into_raw_parts())
            }));
        }
        let spread = |&handle: &RigidBodyHandle| {
            let body = &physics.bodies[handle];
            self.spread_of(handle, body.position(), body.vels())
        };
        let reach = bodies[1..]
            .iter()
            .map(spread)
            .fold(spread(&first), together);
        let masses = bodies.iter().map(|&body| physics.bodies[body].mass());
        Heap {
            least_mass: masses.fold(f32::INFINITY, f32::min),
            bodies,
            reach,
        }
    }

    /// Where one dynamic body may go from this pose and velocity.
    pub(super) fn spread_of(
        &self,
        handle: RigidBodyHandle,
        pose: &Pose,
        velocity: &RigidBodyVelocity<f32>,
    ) -> Reach {
        let body = &self.physics.bodies[handle];
        let centre = pose * body.local_center_of_mass();
        let radius = radius_of(body, &self.solid_bounds(body, body.position()));
        // An edit may have put it right inside something.
        let shove = if self.is_stirred(handle) {
            radius
        } else {
            self.overlap_of(body)
        };
        let pull = pull_on(body, self.physics.gravity);
        let length_unit = self.physics.integration_parameters.length_unit;
        let thrust = f32::from(self.is_powered(handle)) * LEAST_THRUST * length_unit;
        Reach {
            body: handle,
            since: 0.0,
            start: box_around(centre, radius + shove),
            speed: velocity.linvel.length()
                + size_of(velocity.angvel) * radius
                + SHOVE_RATE * shove
                + self.speed_from_motors(handle, radius),
            pull,
            mass: body.mass(),
            restitution: self.restitution_of(body),
            is_solid: self.is_solid(handle),
            way: Way::Spread {
                radius,
                thrust,
                leash: self.leash_of(handle, centre, radius),
            },
        }
    }

    /// Whether a free body stays where it is until something hits it.
    pub(super) fn is_at_rest(&self, handle: RigidBodyHandle) -> bool {
        if self.is_stirred(handle) {
            return false;
        }
        if self.mover(handle).is_none() {
            return true;
        }
        let body = &self.physics.bodies[handle];
        let down = pull_on(body, self.physics.gravity).normalize_or_zero();
        let is_on_level_ground = |pair: &ContactPair| {
            let is_first = body.colliders().contains(&pair.collider1);
            let down = if is_first { down } else { -down };
            pair.solver_manifolds().iter().any(|patch| {
                !patch.data.solver_contacts.is_empty() && patch.data.normal.distance(down) < LEVEL
            })
        };
        self.is_slow(body)
            && self.overlap_of(body) == 0.0
            && !self.is_powered(handle)
            && (down == Vector::ZERO || self.contacts_of(body).any(is_on_level_ground))
    }

    pub(super) fn is_slow(&self, body: &RigidBody) -> bool {
        let rim_speed = size_of(body.angvel()) * body.mass_properties().max_extent();
        body.linvel().length() + rim_speed < STILL * self.physics.integration_parameters.length_unit
    }

    /// How far the solver has yet to push it out of something.
    fn overlap_of(&self, body: &RigidBody) -> f32 {
        let allowed = 2.0 * self.physics.integration_parameters.allowed_linear_error();
        let depths = self.contacts_of(body).filter_map(|pair| {
            let (_, deepest) = pair.find_deepest_contact()?;
            Some(-deepest.dist - allowed)
        });
        depths.fold(0.0, f32::max)
    }

    /// Whether it may gain energy other than by falling or being hit.
    fn is_powered(&self, handle: RigidBodyHandle) -> bool {
        let body = &self.physics.bodies[handle];
        body.is_soft_frame()
            || size_of(body.user_torque()) > 0.0
            || self.joined_to(handle).next().is_some()
    }

    /// A box around all of a body's swings, if it is hinged to a fixed one.
    fn leash_of(&self, handle: RigidBodyHandle, centre: Vector, radius: f32) -> Option<Aabb> {
        let physics = self.physics;
        let mut joints = physics.impulse_joints.attached_joints(handle);
        joints.find_map(|(first, second, _, joint)| {
            let joint = &joint.data;
            let mut ends = [
                (first, joint.local_anchor1()),
                (second, joint.local_anchor2()),
            ];
            ends.rotate_left(usize::from(first == handle));
            let [(post, _), _] = ends;
            let [pivot, own] = ends.map(|(body, anchor)| physics.bodies[body].position() * anchor);
            let holds = self.other_body(post).is_some_and(RigidBody::is_fixed)
                && joint.is_enabled()
                && joint.locked_axes.contains(JointAxesMask::LIN_AXES);
            let arm = own.distance(centre) + own.distance(pivot);
            holds.then(|| box_around(pivot, arm + radius))
        })
    }
}

/// The spread of two parts of a heap. Either can lever the other up.
fn together(first: Reach, second: Reach) -> Reach {
    let [[radius1, thrust1], [radius2, thrust2]] = [&first, &second].map(|part| match part.way {
        Way::Spread { radius, thrust, .. } => [radius, thrust.max(part.pull.length())],
        _ => [0.0; 2],
    });
    Reach {
        start: first.start.merged(&second.start),
        speed: first.speed.max(second.speed),
        mass: first.mass + second.mass,
        restitution: first.restitution.max(second.restitution),
        is_solid: first.is_solid || second.is_solid,
        way: Way::Spread {
            radius: radius1.min(radius2),
            thrust: thrust1.max(thrust2),
            leash: None,
        },
        ..first
    }
}
