//! The world as the coming step will find it: what is awake, how it moves, and what is near what.
//!
//! Rapier takes in the game's edits only as it steps, so its poses and its tree may be behind.

use super::awake::{Awake, AwakeBodies};
use super::context::Context;
use super::edited::Edited;
use super::has_finite_motion;
use super::moves::is_present;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::rapier::utils::CrossProduct;
use super::round::size_of;
use super::ways::Ways;

/// In length units: how far a collider may stray from its box in rapier's tree, or from the way that
/// was noted for it, and still be found.
const LEEWAY: f32 = 0.015;

pub struct Scene<'a> {
    pub physics: &'a PhysicsWorld,
    pub context: &'a Context<'a>,
    /// The length of the step.
    pub seconds: f32,
    pub awake: AwakeBodies,
    /// Whether a collider was added, edited or moved since the last step.
    pub has_edited_colliders: bool,
    pub top_speed: f32,
    tree: &'a Bvh,
    /// The ways that rapier's tree does not cover.
    pub ways: Ways,
}

/// A collider's way through the step, if its body keeps its velocity.
#[derive(Clone, Copy)]
pub struct Way {
    pub start: Pose,
    /// The point that it turns about.
    pub pivot: Vector,
    pub linvel: Vector,
    pub angvel: AngVector,
}

impl<'a> Scene<'a> {
    pub fn new(physics: &'a PhysicsWorld, context: &'a Context<'a>, edited: &Edited) -> Self {
        let seconds = physics.integration_parameters.dt;
        let mut scene = Self {
            physics,
            context,
            seconds,
            awake: AwakeBodies::of(physics, &edited.bodies),
            has_edited_colliders: !edited.colliders.is_empty(),
            top_speed: 0.0,
            tree: physics.query_pipeline().bvh,
            ways: Ways::default(),
        };
        let new_way =
            |&handle: &ColliderHandle| (handle, scene.swept_box(&physics.colliders[handle]));
        let is_fast = |awake: &&Awake| (awake.speed + awake.rim_speed) * seconds > scene.leeway();
        let fast = scene
            .awake
            .iter()
            .filter(is_fast)
            .flat_map(|awake| scene.rough_boxes(awake));
        let mut ways = Ways::default();
        ways.extend(edited.colliders.iter().map(new_way).chain(fast));
        scene.top_speed = scene
            .awake
            .iter()
            .map(|awake| awake.speed)
            .fold(0.0, f32::max);
        Self { ways, ..scene }
    }

    /// A box around the way of each of a body's colliders that has not been edited. It is quicker
    /// to find than the [tight one](Self::swept_box).
    pub fn rough_boxes(&self, awake: &Awake) -> impl Iterator<Item = (ColliderHandle, Aabb)> {
        let body = &self.physics.bodies[awake.body];
        let (from, radius) = (body.center_of_mass(), body.mass_properties().max_extent());
        let to = from + awake.velocity.linvel * self.seconds;
        body.colliders().iter().map(move |&own| {
            let radius = radius + self.physics.colliders[own].contact_skin().max(0.0);
            (own, Aabb::new(from.min(to) - radius, from.max(to) + radius))
        })
    }

    /// The colliders that may be in `bounds` during the step and pass `test`, in the live world's order.
    pub fn near(&self, bounds: &Aabb, test: impl Fn(&Collider) -> bool) -> Vec<ColliderHandle> {
        let mut found = Vec::new();
        self.visit_near(bounds, |handle, collider| {
            if test(collider) && self.takes_part(collider) {
                found.push(handle);
            }
            true
        });
        found.sort_unstable_by_key(|&handle| (self.context.live)(handle).into_raw_parts());
        found.dedup();
        found
    }

    /// Visits them in any order, some twice, while `visit` returns true. Returns whether it did.
    pub fn visit_near(
        &self,
        bounds: &Aabb,
        mut visit: impl FnMut(ColliderHandle, &Collider) -> bool,
    ) -> bool {
        let colliders = &self.physics.colliders;
        // One leeway is for a short way, which is not noted, and one for straying from that.
        let [wide, wider] = [1.0, 2.0].map(|times| bounds.loosened(times * self.leeway()));
        let mut slow = self
            .tree
            .intersect_aabb(&wider)
            .filter_map(|slot| colliders.get_unknown_gen(slot));
        slow.all(|(collider, handle)| visit(handle, collider))
            && self
                .ways
                .through(&wide)
                .all(|handle| visit(handle, &colliders[handle]))
    }

    /// How far a collider may stray from the way that its velocity gives, and still be found.
    pub fn leeway(&self) -> f32 {
        LEEWAY * self.physics.integration_parameters.length_unit
    }

    pub fn body_of(&self, collider: &Collider) -> Option<&'a RigidBody> {
        self.physics.bodies.get(collider.parent()?)
    }

    pub fn type_of(&self, collider: &Collider) -> RigidBodyType {
        self.body_of(collider)
            .map_or(RigidBodyType::Fixed, RigidBody::body_type)
    }

    pub fn takes_part(&self, collider: &Collider) -> bool {
        is_present(collider, &self.physics.bodies)
            && self.body_of(collider).is_none_or(has_finite_motion)
    }

    /// Whether rapier would look for a contact or an overlap between the two, hooks aside.
    pub fn can_meet(&self, first: &Collider, second: &Collider) -> bool {
        first.parent() != second.parent()
            && first.collision_groups().test(second.collision_groups())
            && (first.active_collision_types() | second.active_collision_types())
                .test(self.type_of(first), self.type_of(second))
    }

    /// Whether the two would also push on each other.
    pub fn can_push(&self, first: &Collider, second: &Collider) -> bool {
        !(first.is_sensor() || second.is_sensor())
            && first.solver_groups().test(second.solver_groups())
            && self.can_meet(first, second)
    }

    /// The acceleration from gravity and the game's forces.
    pub fn pull_on(&self, body: &RigidBody) -> Vector {
        let inverse_mass = body.mass_properties().effective_inv_mass;
        let gravity = self.physics.gravity * body.gravity_scale();
        Vector::select(inverse_mass.cmpgt(Vector::ZERO), gravity, Vector::ZERO)
            + body.user_force() * inverse_mass
    }

    pub fn pose_of(&self, collider: &Collider) -> Pose {
        match (self.body_of(collider), collider.position_wrt_parent()) {
            (Some(body), Some(offset)) => body.position() * offset,
            _ => *collider.position(),
        }
    }

    pub fn way_of(&self, collider: &Collider) -> Way {
        let (body, start) = (self.body_of(collider), self.pose_of(collider));
        let velocity = self.velocity_of(collider.parent());
        Way {
            start,
            pivot: body.map_or(start.translation, RigidBody::center_of_mass),
            linvel: velocity.linvel,
            angvel: velocity.angvel,
        }
    }

    /// A box around all of a collider's [`Way`].
    pub fn swept_box(&self, collider: &Collider) -> Aabb {
        let way = self.way_of(collider);
        let bounds = collider.shape().compute_aabb(&way.start);
        let is_ball = collider.shape().as_ball().is_some();
        let arm = if is_ball {
            way.start.translation - way.pivot
        } else {
            (bounds.maxs - way.pivot).max(way.pivot - bounds.mins)
        };
        let radians = (size_of(way.angvel) * self.seconds).min(2.0);
        let swing = if radians > 0.0 {
            radians * arm.length()
        } else {
            0.0
        };
        bounds
            .merged(&bounds.translated(way.linvel * self.seconds))
            .loosened(swing.max(0.0) + collider.contact_skin().max(0.0))
    }

    /// Zero for one that is not awake.
    pub fn velocity_of(&self, body: Option<RigidBodyHandle>) -> RigidBodyVelocity<f32> {
        body.and_then(|body| self.awake.get(body))
            .map_or(RigidBodyVelocity::zero(), |awake| awake.velocity)
    }
}

impl Way {
    pub fn is_turning(&self) -> bool {
        self.angvel != AngVector::default()
    }

    pub fn pose_at(&self, seconds: f32) -> Pose {
        self.carry(&self.start, seconds)
    }

    /// Where something that is fixed to the collider, and starts at `pose`, is after `seconds`.
    pub fn carry(&self, pose: &Pose, seconds: f32) -> Pose {
        if self.is_turning() {
            let velocity = RigidBodyVelocity::new(self.linvel, self.angvel);
            velocity.integrate(seconds, pose, &pose.inverse_transform_point(self.pivot))
        } else {
            pose.append_translation(self.linvel * seconds)
        }
    }

    /// From the pivot to `point`.
    pub fn arm_to(&self, point: Vector, seconds: f32) -> Vector {
        point - (self.pivot + self.linvel * seconds)
    }

    pub fn velocity_at(&self, point: Vector, seconds: f32) -> Vector {
        self.linvel + self.angvel.gcross(self.arm_to(point, seconds))
    }
}
