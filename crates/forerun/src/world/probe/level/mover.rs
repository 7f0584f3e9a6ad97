//! Where a moving body is taken to be in the future.

use forerun_core::{AnyWorld, Sample, Trajectory};

use super::motion::{bounds_of, radius_of, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::RayCast;
use super::rapier::prelude::*;
use super::{Source, World};

/// A body that follows its predicted samples, if it has any, and then keeps its velocity.
#[derive(Clone)]
pub struct Mover<'a> {
    pub handle: RigidBodyHandle,
    pub body: &'a RigidBody,
    /// How far its colliders reach from its centre of mass.
    radius: f32,
    present_bounds: Aabb,
    /// Those after the present.
    samples: &'a [Sample<World>],
    vanishes_after_seconds: f32,
    present_tick: u64,
    tick_seconds: f32,
}

impl<'a> Mover<'a> {
    pub fn new(
        world: &'a Source,
        handle: RigidBodyHandle,
        predicted: &'a [Trajectory<World>],
    ) -> Self {
        let (body, now) = (&world.sets().bodies[handle], world.tick());
        let found = predicted.binary_search_by_key(&World::id(handle), |way| World::id(way.body()));
        let way = found.ok().map(|at| &predicted[at]);
        let samples = way.map_or(&[][..], Trajectory::samples);
        let last_tick = way
            .and_then(Trajectory::vanished_at)
            .filter(|&tick| tick > now);
        let present_bounds = bounds_of(body, world.sets().colliders);
        Self {
            handle,
            body,
            radius: radius_of(body, &present_bounds) + soft_ccd_reach(body),
            present_bounds,
            samples: &samples[samples.partition_point(|sample| sample.tick <= now)..],
            vanishes_after_seconds: last_tick.map_or(f32::INFINITY, |tick| {
                (tick - now) as f32 * world.tick_seconds()
            }),
            present_tick: now,
            tick_seconds: world.tick_seconds(),
        }
    }

    /// `None` once it has been removed.
    pub fn pose_after(&self, seconds: f32) -> Option<Pose> {
        if seconds > self.vanishes_after_seconds {
            return None;
        }
        let (since, pose, velocity, next) = self.last_known(seconds);
        Some(match next.first() {
            Some(next) => pose.lerp(
                &next.pose,
                (seconds - since) / (self.seconds_to(next) - since),
            ),
            None => velocity.integrate(seconds - since, &pose, &self.body.local_center_of_mass()),
        })
    }

    /// A box around it from one time to another.
    pub fn bounds(&self, [from, to]: [f32; 2]) -> Aabb {
        let centre = |pose: &Pose| pose * self.body.local_center_of_mass();
        let around = |point: Vector| Aabb::from_half_extents(point, Vector::splat(self.radius));
        let (_, start, _, later) = self.last_known(from);
        let (since, last, velocity, _) = self.last_known(to);
        let coasted = |seconds: f32| around(centre(&last) + velocity.linvel * (seconds - since));
        if later.is_empty() {
            return coasted(from).merged(&coasted(to));
        }
        let passed = later.partition_point(|sample| self.seconds_to(sample) < to);
        let on_the_way = later.iter().take(passed + 1);
        on_the_way.fold(
            around(centre(&start)).merged(&coasted(to)),
            |bounds, sample| bounds.merged(&around(centre(&sample.pose))),
        )
    }

    /// Whether it is dynamic, has no prediction, and passes through `place` within `seconds`.
    pub fn has_coasted_through(&self, place: &Aabb, seconds: f32) -> bool {
        let half_size = self.present_bounds.half_extents();
        let grown = Aabb::new(place.mins - half_size, place.maxs + half_size);
        let way = Ray::new(self.present_bounds.center(), self.body.linvel());
        self.body.is_dynamic()
            && self.samples.is_empty()
            && grown.intersects_local_ray(&way, seconds)
    }

    /// The time, pose and velocity of the last state up to `seconds`, and the samples after it.
    fn last_known(&self, seconds: f32) -> (f32, Pose, RigidBodyVelocity<f32>, &'a [Sample<World>]) {
        let passed = self
            .samples
            .partition_point(|sample| self.seconds_to(sample) <= seconds);
        match self.samples.split_at(passed) {
            ([.., last], later) => {
                let velocity = RigidBodyVelocity::new(last.linvel, last.angvel);
                (self.seconds_to(last), last.pose, velocity, later)
            }
            ([], later) => (0.0, *self.body.position(), *self.body.vels(), later),
        }
    }

    fn seconds_to(&self, sample: &Sample<World>) -> f32 {
        (sample.tick - self.present_tick) as f32 * self.tick_seconds
    }
}
