//! The trees that a query searches: the broad phase's, and one of the colliders that have been
//! displaced since the last step.

use super::State;
use super::corrections::moves::{Displaced, is_present};
use super::corrections::rays::missed_hit;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::parry::query::details::NormalConstraints;
use super::rapier::parry::shape::{CompositeShape, CompositeShapeRef, TypedCompositeShape};
use super::rapier::prelude::*;

#[derive(Clone, Copy)]
pub struct Layer<'a> {
    pub tree: &'a Bvh,
    leaves: Leaves<'a>,
    physics: &'a PhysicsWorld,
    filter: QueryFilter<'a>,
}

/// What a tree's leaves stand for.
#[derive(Clone, Copy)]
enum Leaves<'a> {
    /// The slots of colliders, in a plain world.
    Slots,
    SlotsExcept(&'a Displaced),
    Displaced(&'a Displaced),
}

/// A collider, and the pose at which queries see it.
pub struct Placed<'a> {
    pub handle: ColliderHandle,
    pub collider: &'a Collider,
    pub pose: &'a Pose,
    is_plain: bool,
}

impl<'a> Layer<'a> {
    pub fn all(state: &'a State, filter: QueryFilter<'a>) -> impl Iterator<Item = Self> {
        let (physics, displaced) = (state.physics(), state.displaced());
        let listed = Self {
            tree: physics.query_pipeline().bvh,
            leaves: displaced.map_or(Leaves::Slots, Leaves::SlotsExcept),
            physics,
            filter,
        };
        let rest = displaced.and_then(|displaced| Self::of(displaced, physics, filter));
        std::iter::once(listed).chain(rest)
    }

    /// `None` if it would be empty.
    pub fn of(
        displaced: &'a Displaced,
        physics: &'a PhysicsWorld,
        filter: QueryFilter<'a>,
    ) -> Option<Self> {
        (!displaced.tree.is_empty()).then_some(Self {
            tree: &displaced.tree,
            leaves: Leaves::Displaced(displaced),
            physics,
            filter,
        })
    }

    pub fn cast_ray(&self, ray: &Ray, max_toi: f32, solid: bool) -> Option<(u32, f32)> {
        let cast = |leaf, best| self.collider(leaf)?.cast_ray(ray, best, solid);
        let hit = self.tree.cast_ray(ray, max_toi, cast);
        hit.filter(|&(_, toi)| toi < max_toi)
    }

    pub fn cast_ray_and_get_normal(
        &self,
        ray: &Ray,
        max_toi: f32,
        solid: bool,
    ) -> Option<(u32, RayIntersection)> {
        self.tree.find_best(
            max_toi,
            |node, best| node.cast_ray(ray, best),
            |leaf, best| self.collider(leaf)?.intersect_ray(ray, best, solid),
        )
    }

    pub fn handle(&self, leaf: u32) -> Option<ColliderHandle> {
        match self.leaves {
            Leaves::Displaced(displaced) => Some(displaced.colliders[leaf as usize].0),
            _ => Some(self.physics.colliders.get_unknown_gen(leaf)?.1),
        }
    }

    /// `None` for one that the query is to pass over.
    pub fn collider(&self, leaf: u32) -> Option<Placed<'a>> {
        let handle = self.handle(leaf)?;
        let (collider, bodies) = (&self.physics.colliders[handle], &self.physics.bodies);
        let pose = match self.leaves {
            Leaves::Displaced(displaced) => &displaced.colliders[leaf as usize].1,
            Leaves::SlotsExcept(displaced)
                if displaced.has(handle) || !is_present(collider, bodies) =>
            {
                return None;
            }
            _ => collider.position(),
        };
        let placed = Placed {
            handle,
            collider,
            pose,
            is_plain: matches!(self.leaves, Leaves::Slots),
        };
        self.filter.test(bodies, handle, collider).then_some(placed)
    }

    pub fn as_shape(&self) -> CompositeShapeRef<'_, Self> {
        CompositeShapeRef(self)
    }
}

/// The cheapest of what `search` finds in each layer.
pub fn best<'a, Found>(
    layers: impl Iterator<Item = Layer<'a>>,
    search: impl Fn(&Layer) -> Option<(u32, Found)>,
    cost: impl Fn(&Found) -> f32,
) -> Option<(ColliderHandle, Found)> {
    let found = layers.filter_map(|layer| {
        let (leaf, found) = search(&layer)?;
        Some((layer.handle(leaf)?, found))
    });
    found.min_by(|(_, one), (_, other)| cost(one).total_cmp(&cost(other)))
}

impl CompositeShape for Layer<'_> {
    fn map_part_at(
        &self,
        leaf: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        self.map_untyped_part_at(leaf, visit);
    }

    fn bvh(&self) -> &Bvh {
        self.tree
    }
}

impl TypedCompositeShape for Layer<'_> {
    type PartShape = dyn Shape;
    type PartNormalConstraints = dyn NormalConstraints;

    fn map_typed_part_at<T>(
        &self,
        leaf: u32,
        mut visit: impl FnMut(
            Option<&Pose>,
            &Self::PartShape,
            Option<&Self::PartNormalConstraints>,
        ) -> T,
    ) -> Option<T> {
        let placed = self.collider(leaf)?;
        Some(visit(Some(placed.pose), placed.collider.shape(), None))
    }

    fn map_untyped_part_at<T>(
        &self,
        leaf: u32,
        mut visit: impl FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>) -> T,
    ) -> Option<T> {
        self.map_typed_part_at(leaf, |pose, shape, _| visit(pose, shape, None))
    }
}

impl Placed<'_> {
    pub fn cast_ray(&self, ray: &Ray, max_toi: f32, solid: bool) -> Option<f32> {
        let found = self
            .collider
            .shape()
            .cast_ray(self.pose, ray, max_toi, solid);
        let missed = self.missed_hit(ray, max_toi, found);
        missed.map(|hit| hit.time_of_impact).or(found)
    }

    pub fn intersect_ray(&self, ray: &Ray, max_toi: f32, solid: bool) -> Option<RayIntersection> {
        let found = self
            .collider
            .shape()
            .cast_ray_and_get_normal(self.pose, ray, max_toi, solid);
        let missed = self.missed_hit(ray, max_toi, found.map(|hit| hit.time_of_impact));
        missed.or(found)
    }

    fn missed_hit(&self, ray: &Ray, max_toi: f32, found: Option<f32>) -> Option<RayIntersection> {
        if self.is_plain {
            return None;
        }
        missed_hit(self.collider.shape(), self.pose, ray, max_toi, found)
    }
}
