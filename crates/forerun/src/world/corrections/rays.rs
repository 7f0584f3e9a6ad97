//! Rays that slip between the triangles of a mesh or a heightfield, or between voxels.
//!
//! For a ray along their shared edge, rounding can put it outside both.

use super::rapier::prelude::*;

/// How far aside the second ray is cast, as a part of the largest coordinate. It is some ten times
/// the rounding.
const NUDGE: f32 = 2e-6;
/// Uneven, so that the nudge follows neither a grid's lines nor its diagonals.
const SKEW: [f32; 3] = [1.0, 0.71, 0.43];
/// In nudges: the most that the two rays' lengths may differ. Beyond it they only graze the surface.
const MOST_SLANT: f32 = 100.0;
/// In nudges: hits that are closer together than this are on one surface.
const SAME_SURFACE: f32 = 4.0;

/// A hit that parry missed. `found` is the time of the one that it gave, if any, which may be on the
/// far side of the same mesh.
pub fn missed_hit(
    shape: &dyn Shape,
    pose: &Pose,
    ray: &Ray,
    max_toi: f32,
    found: Option<f32>,
) -> Option<RayIntersection> {
    let has_seams = matches!(
        shape.shape_type(),
        ShapeType::TriMesh | ShapeType::Polyline | ShapeType::HeightField | ShapeType::Voxels
    );
    if !has_seams {
        return None;
    }
    let Ray { origin, dir } = ray.inverse_transform_by(pose);
    let bounds = shape.compute_local_aabb();
    let furthest = bounds.mins.abs().max(bounds.maxs.abs()).max(origin.abs());
    let nudge = NUDGE * furthest.max_element();
    // Toward the middle, so that a ray on the outer edge stays over the shape.
    let inward = (bounds.center() - origin).signum() * Vector::from_slice(&SKEW);
    let aside = (inward - dir * (inward.dot(dir) / dir.length_squared())).try_normalize()? * nudge;
    let time_per_nudge = nudge / dir.length();
    let latest = found.map_or(max_toi, |found| found - SAME_SURFACE * time_per_nudge);

    let nudged = Ray::new(origin + aside, dir);
    let mut hit = shape.cast_local_ray_and_get_normal(&nudged, latest.max(0.0), false)?;
    // The true ray must meet the same plane. One that starts just above it and leaves does not.
    let delay = aside.dot(hit.normal) / dir.dot(hit.normal);
    hit.time_of_impact += delay;
    let is_true =
        delay.abs() <= MOST_SLANT * time_per_nudge && (0.0..=latest).contains(&hit.time_of_impact);
    is_true.then(|| hit.transform_by(pose))
}
