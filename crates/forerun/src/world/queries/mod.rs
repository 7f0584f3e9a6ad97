//! Rapier's queries, with its signatures. These hide those of the `PhysicsWorld` behind `Deref`.

pub(super) mod layer;

use super::dispatcher::Dispatcher;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{
    NonlinearRigidMotion, QueryDispatcher, ShapeCastHit, ShapeCastOptions,
};
use super::rapier::prelude::*;
use super::{State, World, corrections, rapier};
use layer::{Layer, Placed};

/// Queries see the colliders as they are now: inserted, moved, disabled or removed. In a
/// [plain](Self::set_plain_rapier) world they are rapier's, and see them as of the last step.
impl World {
    /// The first collider along a ray, and the multiple of `ray.dir` at which it is hit, below
    /// `max_toi`. A ray that starts inside a shape hits at 0 if `solid`, and else on its way out.
    #[must_use]
    pub fn cast_ray<'a>(
        &'a self,
        ray: &Ray,
        max_toi: Real,
        solid: bool,
        filter: QueryFilter<'a>,
    ) -> Option<(ColliderHandle, Real)> {
        let search = |layer: &Layer| layer.cast_ray(ray, max_toi, solid);
        self.best(filter, search, |&toi| toi)
    }

    /// As [`cast_ray`](Self::cast_ray), with the normal and the feature that is hit.
    #[must_use]
    pub fn cast_ray_and_get_normal<'a>(
        &'a self,
        ray: &Ray,
        max_toi: Real,
        solid: bool,
        filter: QueryFilter<'a>,
    ) -> Option<(ColliderHandle, RayIntersection)> {
        let search = |layer: &Layer| layer.cast_ray_and_get_normal(ray, max_toi, solid);
        self.best(filter, search, |hit| hit.time_of_impact)
    }

    /// Every collider along a ray, in no particular order.
    pub fn intersect_ray<'a>(
        &'a self,
        ray: Ray,
        max_toi: Real,
        solid: bool,
        filter: QueryFilter<'a>,
    ) -> impl Iterator<Item = (ColliderHandle, &'a Collider, RayIntersection)> + 'a {
        self.candidates(filter, move |bounds| {
            bounds.intersects_local_ray(&ray, max_toi)
        })
        .filter_map(move |placed| {
            let hit = placed.intersect_ray(&ray, max_toi, solid)?;
            Some((placed.handle, placed.collider, hit))
        })
    }

    /// The first collider that a shape meets as it moves in a straight line.
    #[must_use]
    pub fn cast_shape<'a>(
        &'a self,
        shape_pos: &Pose,
        shape_vel: Vector,
        shape: &dyn Shape,
        options: ShapeCastOptions,
        filter: QueryFilter<'a>,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let dispatcher = self.dispatcher();
        let search = |layer: &Layer| {
            layer
                .as_shape()
                .cast_shape(&dispatcher, shape_pos, shape_vel, shape, options)
        };
        self.best(filter, search, |hit| hit.time_of_impact)
    }

    /// The first collider that a shape meets as it moves and turns, between two times.
    #[must_use]
    pub fn cast_shape_nonlinear<'a>(
        &'a self,
        shape_motion: &NonlinearRigidMotion,
        shape: &dyn Shape,
        start_time: Real,
        end_time: Real,
        stop_at_penetration: bool,
        filter: QueryFilter<'a>,
    ) -> Option<(ColliderHandle, ShapeCastHit)> {
        let search = |layer: &Layer| {
            layer.as_shape().cast_shape_nonlinear(
                &self.dispatcher(),
                &NonlinearRigidMotion::identity(),
                shape_motion,
                shape,
                start_time,
                end_time,
                stop_at_penetration,
            )
        };
        self.best(filter, search, |hit| hit.time_of_impact)
    }

    /// The nearest point on any collider within `max_dist`. A point inside a shape is its own
    /// projection if `solid`, and else goes to the surface.
    #[must_use]
    pub fn project_point<'a>(
        &'a self,
        point: Vector,
        max_dist: Real,
        solid: bool,
        filter: QueryFilter<'a>,
    ) -> Option<(ColliderHandle, PointProjection)> {
        let search = |layer: &Layer| layer.as_shape().project_local_point(point, max_dist, solid);
        self.best(filter, search, |nearest| nearest.point.distance(point))
    }

    /// The nearest point on any collider's surface within `max_dist`, and the feature that it is on.
    #[must_use]
    pub fn project_point_and_get_feature<'a>(
        &'a self,
        point: Vector,
        filter: QueryFilter<'a>,
        max_dist: Real,
    ) -> Option<(ColliderHandle, PointProjection, FeatureId)> {
        let search = |layer: &Layer| {
            let (leaf, nearest, feature) = layer
                .as_shape()
                .project_local_point_and_get_feature(point, max_dist)?;
            Some((leaf, (nearest, feature)))
        };
        let (handle, (nearest, feature)) =
            self.best(filter, search, |(nearest, _)| nearest.point.distance(point))?;
        Some((handle, nearest, feature))
    }

    /// Every collider that contains a point.
    pub fn intersect_point<'a>(
        &'a self,
        point: Vector,
        filter: QueryFilter<'a>,
    ) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> + 'a {
        self.candidates(filter, move |bounds| bounds.contains_local_point(point))
            .filter(move |placed| placed.collider.shape().contains_point(placed.pose, point))
            .map(|placed| (placed.handle, placed.collider))
    }

    /// Every collider that overlaps a shape.
    pub fn intersect_shape<'a>(
        &'a self,
        shape_pos: Pose,
        shape: &'a dyn Shape,
        filter: QueryFilter<'a>,
    ) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> + 'a {
        let dispatcher = self.dispatcher();
        let overlaps = move |placed: &Placed| {
            let pose = shape_pos.inv_mul(placed.pose);
            let outcome = dispatcher.intersection_test(&pose, shape, placed.collider.shape());
            outcome.is_ok_and(|outcome| outcome.intersecting)
        };
        let region = shape.compute_aabb(&shape_pos);
        self.candidates(filter, move |bounds| bounds.intersects(&region))
            .filter(overlaps)
            .map(|placed| (placed.handle, placed.collider))
    }

    /// Every collider whose bounding box overlaps `aabb`, and some that are only near it.
    pub fn intersect_aabb_conservative<'a>(
        &'a self,
        aabb: Aabb,
        filter: QueryFilter<'a>,
    ) -> impl Iterator<Item = (ColliderHandle, &'a Collider)> + 'a {
        self.candidates(filter, move |bounds| bounds.intersects(&aabb))
            .map(|placed| (placed.handle, placed.collider))
    }

    pub(super) fn dispatcher(&self) -> Dispatcher {
        Dispatcher::new(self.is_plain_rapier())
    }

    fn best<Found>(
        &self,
        filter: QueryFilter,
        search: impl Fn(&Layer) -> Option<(u32, Found)>,
        cost: impl Fn(&Found) -> f32,
    ) -> Option<(ColliderHandle, Found)> {
        layer::best(Layer::all(self.whole(), filter), search, cost)
    }

    /// The colliders whose boxes pass `test`.
    fn candidates<'a>(
        &'a self,
        filter: QueryFilter<'a>,
        test: impl Fn(&Aabb) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Placed<'a>> + 'a {
        Layer::all(self.whole(), filter).flat_map(move |layer| {
            let leaves = layer.tree.leaves(move |node| test(&node.aabb()));
            leaves.filter_map(move |leaf| layer.collider(leaf))
        })
    }
}
