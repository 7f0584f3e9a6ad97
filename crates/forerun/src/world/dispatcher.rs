//! The query dispatcher of a world that has voxels, on some of whose contacts parry panics.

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

/// Parry's own dispatcher, wherever that does not panic.
#[derive(Default)]
pub(super) struct VoxelDispatcher {
    /// What [`STAND_IN`] stands for, while it does.
    half_space: Option<HalfSpace>,
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $kind:ty),+) -> $outcome:ty;)+) => {$(
        fn $name(&self, $($argument: $kind),+) -> Result<$outcome, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),+)
        }
    )+};
}

impl QueryDispatcher for VoxelDispatcher {
    forward! {
        fn intersection_test(pose: &Pose, first: &dyn Shape, second: &dyn Shape)
            -> ShapeIntersection;
        fn distance(pose: &Pose, first: &dyn Shape, second: &dyn Shape) -> ShapeDistance;
        fn contact(pose: &Pose, first: &dyn Shape, second: &dyn Shape, prediction: f32)
            -> Option<Contact>;
        fn closest_points(pose: &Pose, first: &dyn Shape, second: &dyn Shape, reach: f32)
            -> ClosestPoints;
        fn cast_shapes(
            pose: &Pose, velocity: Vector, first: &dyn Shape, second: &dyn Shape,
            options: ShapeCastOptions
        ) -> Option<ShapeCastHit>;
        fn cast_shapes_nonlinear(
            first_motion: &NonlinearRigidMotion, first: &dyn Shape,
            second_motion: &NonlinearRigidMotion, second: &dyn Shape,
            start: f32, end: f32, stop_at_penetration: bool
        ) -> Option<ShapeCastHit>;
    }
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for VoxelDispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let (half_space, first, second): (_, &dyn Shape, &dyn Shape) =
            match (first.shape_type(), second.shape_type()) {
                (ShapeType::Voxels, ShapeType::HalfSpace) => (second, first, &STAND_IN),
                (ShapeType::HalfSpace, ShapeType::Voxels) => (first, &STAND_IN, second),
                _ if would_panic(first, second) => {
                    // A collider that has changed shape still has the contacts of its old one.
                    manifolds.iter_mut().for_each(ContactManifold::clear);
                    return Err(Unsupported);
                }
                _ => {
                    return DefaultQueryDispatcher
                        .contact_manifolds(pose, first, second, prediction, manifolds, workspace);
                }
            };
        let inner = Self {
            half_space: half_space.as_halfspace().copied(),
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
