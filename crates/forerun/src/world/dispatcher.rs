//! The query dispatcher of a corrected world, and of a plain one with shapes for which parry panics.

use super::corrections::{grid_contacts, overlaps, seams, voxel_sweeps};
use super::rapier::parry::query::details::{
    NormalConstraints, contact_manifolds_voxels_shape_shapes,
};
use super::rapier::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit,
    ShapeCastOptions, ShapeDistance, ShapeIntersection, Unsupported,
};
use super::rapier::prelude::*;
use super::shape_pairs::would_panic;

/// What parry's loop over the voxels is shown in place of a half-space. The loop reads only a shape's
/// bounds, which are the same, and its furthest point, which a half-space cannot give.
const STAND_IN: Ball = Ball {
    radius: f32::MAX * 0.5,
};

/// In a plain world it is parry's own, wherever that does not panic.
pub(super) struct Dispatcher {
    is_plain: bool,
    /// What [`STAND_IN`] stands for, while it does.
    half_space: Option<HalfSpace>,
}

impl Dispatcher {
    pub(super) fn new(is_plain: bool) -> Self {
        Self {
            is_plain,
            half_space: None,
        }
    }
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),+) -> $outcome:ty;)+) => {$(
        fn $name(&self, $($argument: $kind),+) -> Result<$outcome, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),+)
        }
    )+};
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        if !self.is_plain
            && let Some(outcome) = overlaps::test(self, pose, first, second)
        {
            return Ok(outcome);
        }
        DefaultQueryDispatcher.intersection_test(pose, first, second)
    }

    forward! {
        fn distance(pose: &Pose, first: &dyn Shape, second: &dyn Shape) -> ShapeDistance;
        fn contact(pose: &Pose, first: &dyn Shape, second: &dyn Shape, prediction: f32)
            -> Option<Contact>;
        fn closest_points(pose: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32)
            -> ClosestPoints;
    }

    fn cast_shapes(
        &self,
        pose: &Pose,
        velocity: Vector,
        first: &dyn Shape,
        second: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        if !self.is_plain && [first, second].into_iter().any(voxel_sweeps::has_voxels) {
            return voxel_sweeps::cast_straight(pose, velocity, [first, second], options);
        }
        DefaultQueryDispatcher.cast_shapes(pose, velocity, first, second, options)
    }

    fn cast_shapes_nonlinear(
        &self,
        first_motion: &NonlinearRigidMotion,
        first: &dyn Shape,
        second_motion: &NonlinearRigidMotion,
        second: &dyn Shape,
        start: f32,
        end: f32,
        stop_at_penetration: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        if !self.is_plain && [first, second].into_iter().any(voxel_sweeps::has_voxels) {
            let (first, second) = ((first, first_motion), (second, second_motion));
            return voxel_sweeps::cast(first, second, [start, end], stop_at_penetration);
        }
        DefaultQueryDispatcher.cast_shapes_nonlinear(
            first_motion,
            first,
            second_motion,
            second,
            start,
            end,
            stop_at_penetration,
        )
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        // Between two shapes with no inside, only the old manifold knows which side they came from.
        if !self.is_plain && (first.is_convex() || second.is_convex()) {
            seams::renew_deep_manifolds(manifolds, prediction);
        }
        let (half_space, first, second): (_, &dyn Shape, &dyn Shape) =
            match (first.shape_type(), second.shape_type()) {
                (ShapeType::Voxels, ShapeType::HalfSpace) => {
                    (second.as_halfspace(), first, &STAND_IN)
                }
                (ShapeType::HalfSpace, ShapeType::Voxels) => {
                    (first.as_halfspace(), &STAND_IN, second)
                }
                // Parry's routine for a ball drops manifolds that rapier's solver still refers to.
                // A plain world has this pair only if it was a corrected one before.
                (ShapeType::Voxels, ShapeType::Ball) | (ShapeType::Ball, ShapeType::Voxels) => {
                    (None, first, second)
                }
                _ if would_panic(first, second) => {
                    // A collider that has changed shape still has the contacts of its old one.
                    manifolds.iter_mut().for_each(ContactManifold::clear);
                    return Err(Unsupported);
                }
                _ => {
                    let shapes = [first, second];
                    if !self.is_plain
                        && grid_contacts::update(
                            self, pose, shapes, prediction, manifolds, workspace,
                        )
                    {
                        return Ok(());
                    }
                    return DefaultQueryDispatcher
                        .contact_manifolds(pose, first, second, prediction, manifolds, workspace);
                }
            };
        let inner = Self {
            half_space: half_space.copied(),
            ..*self
        };
        contact_manifolds_voxels_shape_shapes(
            &inner, pose, first, second, prediction, manifolds, workspace,
        );
        Ok(())
    }

    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        let [first, second] = [first, second].map(|shape| match &self.half_space {
            Some(half_space) if shape.as_ball().is_some() => half_space,
            _ => shape,
        });
        DefaultQueryDispatcher.contact_manifold_convex_convex(
            pose,
            first,
            second,
            first_normals,
            second_normals,
            prediction,
            manifold,
        )
    }
}
