//! How far from a body the effects of one tick can be.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;

/// In rapier's length units: more than the broad phase's skin on both sides of a pair.
const MARGIN: f32 = 1.0;

/// A box around everything that a collider is or could be paired with where it is now.
pub(super) fn of_collider(physics: &PhysicsWorld, handle: ColliderHandle) -> Option<Aabb> {
    let parameters = &physics.integration_parameters;
    let margin = parameters.prediction_distance() + MARGIN * parameters.length_unit;
    let bounds = physics
        .colliders
        .get(handle)?
        .compute_collision_aabb(margin);
    // The broad phase's box for it does not shrink when it does.
    let leaf = physics
        .query_pipeline()
        .bvh
        .leaf_node(handle.into_raw_parts().0);
    Some(leaf.map_or(bounds, |leaf| bounds.merged(&leaf.aabb())))
}

/// A box around everything that a body could have swept through or been paired with during the
/// last `seconds`.
pub(super) fn of_body(physics: &PhysicsWorld, body: &RigidBody, seconds: f32) -> Option<Aabb> {
    let colliders = body
        .colliders()
        .iter()
        .filter_map(|&handle| of_collider(physics, handle));
    let bounds = colliders.reduce(|a, b| a.merged(&b))?;
    if body.is_fixed() || !body.is_enabled() {
        return Some(bounds);
    }
    // Its speed now says nothing of its speed before a hit, so the solver's cap stands in.
    let speed = physics
        .integration_parameters
        .max_linear_velocity()
        .max(body.linvel().length());
    let centre = body.center_of_mass();
    let radius = (bounds.mins - centre)
        .abs()
        .max((bounds.maxs - centre).abs())
        .length();
    Some(Aabb::from_half_extents(
        centre,
        Vector::splat(radius + speed * seconds + body.soft_ccd_prediction()),
    ))
}
