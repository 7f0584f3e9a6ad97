//! Where a moving body is taken to be in the future.

use forerun_core::{AnyWorld, Sample, Trajectory};

use super::corrections::velocity_between;
use super::motion::{bounds_of, box_around, radius_of, soft_ccd_reach};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::{Source, World};

/// A body that follows its predicted samples, if it has any, and then keeps its velocity.
#[derive(Clone)]
pub struct Mover<'a> {
    pub handle: RigidBodyHandle,
    pub body: &'a RigidBody,
    /// Whether it has a sample for each tick, in a prediction that has come true so far.
    pub is_foretold: bool,
    /// Whether it cannot turn over, and the game edits it on each tick.
    pub is_character: bool,
    /// How far its colliders reach from its centre of mass.
    radius: f32,
    /// Those after the present.
    samples: &'a [Sample<World>],
    vanishes_after_seconds: f32,
    present_tick: u64,
    tick_seconds: f32,
}

/// How a mover is at some time from now.
#[derive(Clone, Copy)]
pub struct Waypoint {
    pub seconds: f32,
    pub pose: Pose,
    pub velocity: RigidBodyVelocity<f32>,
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
        let bounds = bounds_of(body, world.sets().colliders);
        let (past, samples) =
            samples.split_at(samples.partition_point(|sample| sample.tick <= now));
        let is_true = past.last().is_some_and(|sample| {
            sample.tick == now && sample.pose == *body.position() && sample.linvel == body.linvel()
        });
        let has_each_tick = samples
            .last()
            .is_some_and(|last| last.tick - now == samples.len() as u64);
        Self {
            handle,
            body,
            is_foretold: is_true && has_each_tick,
            is_character: world.is_steered(handle) && stays_upright(body),
            radius: radius_of(body, &bounds) + soft_ccd_reach(body),
            samples,
            vanishes_after_seconds: last_tick.map_or(f32::INFINITY, |tick| {
                (tick - now) as f32 * world.tick_seconds()
            }),
            present_tick: now,
            tick_seconds: world.tick_seconds(),
        }
    }

    pub fn present(&self) -> Waypoint {
        let (body, pose) = (self.body, *self.body.position());
        let has_target = body.body_type() == RigidBodyType::KinematicPositionBased
            && pose != *body.next_position();
        let velocity = if has_target {
            velocity_between([pose, *body.next_position()], body, self.tick_seconds)
        } else {
            *body.vels()
        };
        Waypoint {
            seconds: 0.0,
            pose,
            velocity,
        }
    }

    pub fn future(&self) -> impl DoubleEndedIterator<Item = Waypoint> {
        self.samples.iter().map(|sample| self.waypoint(sample))
    }

    pub fn vanishes(&self) -> bool {
        self.vanishes_after_seconds.is_finite()
    }

    /// `None` once it has been removed.
    pub fn pose_after(&self, seconds: f32) -> Option<Pose> {
        if seconds > self.vanishes_after_seconds {
            return None;
        }
        let (last, later) = self.last_known(seconds);
        let (passed, centre) = (seconds - last.seconds, self.body.local_center_of_mass());
        Some(match later.first() {
            Some(next) => last
                .pose
                .lerp(&next.pose, passed / (self.seconds_to(next) - last.seconds)),
            None => last.velocity.integrate(passed, &last.pose, &centre),
        })
    }

    /// A box around it from one time to another.
    pub fn bounds(&self, [from, to]: [f32; 2]) -> Aabb {
        let centre = |pose: &Pose| pose * self.body.local_center_of_mass();
        let around = |point: Vector| box_around(point, self.radius);
        let ((first, later), (last, _)) = (self.last_known(from), self.last_known(to));
        let coasted = |seconds: f32| {
            around(centre(&last.pose) + last.velocity.linvel * (seconds - last.seconds))
        };
        if later.is_empty() {
            return coasted(from).merged(&coasted(to));
        }
        let passed = later.partition_point(|sample| self.seconds_to(sample) < to);
        let on_the_way = later.iter().take(passed + 1);
        on_the_way.fold(
            around(centre(&first.pose)).merged(&coasted(to)),
            |bounds, sample| bounds.merged(&around(centre(&sample.pose))),
        )
    }

    /// The last that is known of it up to `seconds`, and the samples after that.
    fn last_known(&self, seconds: f32) -> (Waypoint, &'a [Sample<World>]) {
        let passed = self
            .samples
            .partition_point(|sample| self.seconds_to(sample) <= seconds);
        match self.samples.split_at(passed) {
            ([.., last], later) => (self.waypoint(last), later),
            ([], later) => (self.present(), later),
        }
    }

    fn waypoint(&self, sample: &Sample<World>) -> Waypoint {
        Waypoint {
            seconds: self.seconds_to(sample),
            pose: sample.pose,
            velocity: RigidBodyVelocity::new(sample.linvel, sample.angvel),
        }
    }

    fn seconds_to(&self, sample: &Sample<World>) -> f32 {
        (sample.tick - self.present_tick) as f32 * self.tick_seconds
    }
}

/// In 3D it may still turn about one axis.
fn stays_upright(body: &RigidBody) -> bool {
    let locked = body.locked_axes() & LockedAxes::ROTATION_LOCKED;
    match DIM {
        2 => locked.contains(LockedAxes::ROTATION_LOCKED_Z),
        _ => locked.bits().count_ones() >= 2,
    }
}
