//! A shape of the game's own, which counts the calls made to it and can be told to panic.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::rapier::parry::bounding_volume::BoundingSphere;
use super::*;

/// A unit ball that does not say so. Its clones share the count and the fuse.
#[derive(Clone, Default)]
pub struct Spy {
    calls: Arc<AtomicU32>,
    is_armed: Arc<AtomicBool>,
}

impl Spy {
    pub fn shape(&self) -> SharedShape {
        SharedShape::new(self.clone())
    }

    /// How often `job` asks the shape for its mass or its type.
    pub fn calls_in(&self, job: impl FnOnce()) -> u32 {
        self.calls.store(0, Relaxed);
        job();
        self.calls.load(Relaxed)
    }

    /// Makes the next request for its bounds panic.
    pub fn arm(&self) {
        self.is_armed.store(true, Relaxed);
    }
}

const BALL: Ball = Ball { radius: 1.0 };

impl Shape for Spy {
    fn compute_local_aabb(&self) -> Aabb {
        assert!(!self.is_armed.swap(false, Relaxed), "the spy was armed");
        BALL.local_aabb()
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.calls.fetch_add(1, Relaxed);
        BALL.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        self.calls.fetch_add(1, Relaxed);
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        BALL.local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vector, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn ccd_thickness(&self) -> f32 {
        BALL.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        BALL.ccd_angular_thickness()
    }
}

impl RayCast for Spy {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        solid: bool,
    ) -> Option<RayIntersection> {
        BALL.cast_local_ray_and_get_normal(ray, reach, solid)
    }
}

impl PointQuery for Spy {
    fn project_local_point(&self, point: Vector, solid: bool) -> PointProjection {
        BALL.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        BALL.project_local_point_and_get_feature(point)
    }
}
