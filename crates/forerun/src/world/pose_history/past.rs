//! Poses and casts as of a past tick.

use super::World;
use super::corrections::moves::{Displaced, is_present};
use super::frame::{Former, Frame, Poses, find, order};
use super::queries::layer::{Layer, best};
use super::rapier::parry::partitioning::Bvh;
use super::rapier::parry::query::{ShapeCastHit, ShapeCastOptions};
use super::rapier::prelude::*;

/// One tick of a [`PoseHistory`](super::PoseHistory).
///
/// Its casts are those of `World`, with the recorded bodies put back where they were. They pass
/// through one that was first recorded later, or is gone or disabled by now. Shapes are as they are now,
/// and so is any body that the history does not have, such as one inserted since the last recording.
#[derive(Clone, Debug)]
pub struct PastPoses<'a> {
    /// The bodies that differ from `latest`, in the order of their handles.
    moved: Vec<Former>,
    latest: &'a Poses,
    latest_tick: u64,
}

/// A ball that holds all that is cast, and its way.
struct Sweep {
    ray: Ray,
    max_toi: f32,
    radius: f32,
}

impl<'a> PastPoses<'a> {
    /// The poses before `frames`, which lead to `latest`.
    pub(super) fn before(
        mut frames: impl Iterator<Item = &'a Frame>,
        latest: &'a Poses,
        latest_tick: u64,
    ) -> Self {
        let mut moved = frames.next().map_or_else(Vec::new, |first| {
            [&*first.still_moving, &*first.newly_moving].concat()
        });
        frames.for_each(|later| moved.extend_from_slice(&later.newly_moving));
        // A body can stop and start again, and the first time counts.
        moved.sort_by_key(|former| order(former.body));
        moved.dedup_by_key(|former| former.body);
        Self {
            moved,
            latest,
            latest_tick,
        }
    }

    /// Where `body` was, if it was recorded then.
    #[must_use]
    pub fn pose(&self, body: RigidBodyHandle) -> Option<Pose> {
        if let Some(former) = find(&self.moved, body) {
            return former.pose;
        }
        let index = self
            .latest
            .binary_search_by_key(&order(body), |&(known, _)| order(known));
        Some(self.latest[index.ok()?].1)
    }

    /// Each body that was recorded then, and its pose. Some may have been removed since.
    pub fn poses(&self) -> impl Iterator<Item = (RigidBodyHandle, Pose)> {
        let moved = self.moved.iter();
        let stayed = self.latest.iter().copied();
        moved
            .filter_map(|former| Some((former.body, former.pose?)))
            .chain(stayed.filter(|&(body, _)| find(&self.moved, body).is_none()))
    }

    /// [`World::cast_ray`], as of this tick.
    #[must_use]
    pub fn cast_ray(
        &self,
        world: &World,
        ray: &Ray,
        max_toi: Real,
        solid: bool,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, Real)> {
        let search = |layer: &Layer| layer.cast_ray(ray, max_toi, solid);
        self.first(world, &Sweep::of(ray, max_toi), filter, search, |&toi| toi)
    }

    /// [`World::cast_ray_and_get_normal`], as of this tick.
    #[must_use]
    pub fn cast_ray_and_get_normal(
        &self,
        world: &World,
        ray: &Ray,
        max_toi: Real,
        solid: bool,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, RayIntersection)> {
        let search = |layer: &Layer| layer.cast_ray_and_get_normal(ray, max_toi, solid);
        let sweep = Sweep::of(ray, max_toi);
        self.first(world, &sweep, filter, search, |hit| hit.time_of_impact)
    }

    /// [`World::cast_shape`], as of this tick.
    #[must_use]
    pub fn cast_shape(
        &self,
        world: &World,
        shape_pos: &Pose,
        shape_vel: Vector,
        shape: &dyn Shape,
        options: ShapeCastOptions,
        filter: QueryFilter,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let (dispatcher, ball) = (world.dispatcher(), shape.compute_bounding_sphere(shape_pos));
        let search = |layer: &Layer| {
            layer
                .as_shape()
                .cast_shape(&dispatcher, shape_pos, shape_vel, shape, options)
        };
        let sweep = Sweep {
            ray: Ray::new(ball.center, shape_vel),
            max_toi: options.max_time_of_impact,
            radius: ball.radius + options.target_distance,
        };
        self.first(world, &sweep, filter, search, |hit| hit.time_of_impact)
    }

    /// Searches the world without the bodies that have moved, and then those at their old poses.
    fn first<Hit>(
        &self,
        world: &World,
        sweep: &Sweep,
        filter: QueryFilter,
        search: impl Fn(&Layer) -> Option<(u32, Hit)>,
        time: impl Fn(&Hit) -> f32,
    ) -> Option<(ColliderHandle, Hit)> {
        let unrecorded = self.moved_since_recording(world);
        let has_moved = |body| {
            find(&self.moved, body)
                .or(find(&unrecorded, body))
                .is_some()
        };
        let has_stayed = |handle, collider: &Collider| {
            !collider.parent().is_some_and(has_moved)
                && filter.predicate.is_none_or(|test| test(handle, collider))
        };
        let put_back = colliders_near(sweep, self.moved.iter().chain(&unrecorded), world);
        let layers = Layer::all(world.whole(), filter.predicate(&has_stayed))
            .chain(Layer::of(&put_back, world, filter));
        best(layers, search, time)
    }

    /// The bodies that had stayed until the newest recording, but not until now.
    fn moved_since_recording(&self, world: &World) -> Vec<Former> {
        let mut suspects = Vec::new();
        if world.tick() != self.latest_tick {
            suspects.extend(self.latest.iter().map(|&(body, _)| body));
        } else if let Some(displaced) = world.whole().displaced() {
            let colliders = displaced.colliders.iter();
            suspects.extend(colliders.filter_map(|&(collider, _)| world[collider].parent()));
            suspects.sort_unstable_by_key(|&body| order(body));
            suspects.dedup();
        }
        let former = |body| {
            let pose = self.pose(body)?;
            let is_new = find(&self.moved, body).is_none() && *world.body(body)?.position() != pose;
            is_new.then_some(Former {
                body,
                pose: Some(pose),
            })
        };
        suspects.into_iter().filter_map(former).collect()
    }
}

impl Sweep {
    fn of(ray: &Ray, max_toi: f32) -> Self {
        Self {
            ray: *ray,
            max_toi,
            radius: 0.0,
        }
    }

    /// Whether it may meet `collider`, if the body of that is at `origin`, turned any way.
    fn may_touch(&self, collider: &Collider, origin: Vector) -> bool {
        let ball = collider.shape().compute_local_bounding_sphere();
        let reach = ball.radius + ball.center.length() + offset_of(collider).translation.length();
        let (offset, direction) = (origin - self.ray.origin, self.ray.dir);
        let nearest = offset.dot(direction) / direction.length_squared();
        // With no direction that is NaN, which `max` passes over.
        let gap = offset - direction * nearest.max(0.0).min(self.max_toi);
        // The rest is room for rounding.
        let limit = (self.radius + reach) * 1.01 + offset.abs().max_element() * 1e-4;
        gap.length_squared() <= limit * limit
    }
}

/// The colliders that `sweep` may meet, where they were.
fn colliders_near<'a>(
    sweep: &Sweep,
    bodies: impl Iterator<Item = &'a Former>,
    physics: &PhysicsWorld,
) -> Displaced {
    let (mut colliders, mut tree) = (Vec::new(), Bvh::new());
    for former in bodies {
        if let Some(pose) = &former.pose
            && let Some(body) = physics.bodies.get(former.body)
        {
            for &handle in body.colliders() {
                let collider = &physics.colliders[handle];
                if sweep.may_touch(collider, pose.translation)
                    && is_present(collider, &physics.bodies)
                {
                    let pose = pose * offset_of(collider);
                    tree.insert(collider.shape().compute_aabb(&pose), colliders.len() as u32);
                    colliders.push((handle, pose));
                }
            }
        }
    }
    Displaced { colliders, tree }
}

fn offset_of(collider: &Collider) -> &Pose {
    collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY)
}
