//! How far from a body the effects of one tick can be.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;

/// In rapier's length units: more than the broad phase's skin on both sides of a pair.
const MARGIN: f32 = 1.0;

/// A box around everything that a collider could be paired with where it is now.
pub(super) fn of_collider(physics: &PhysicsWorld, collider: &Collider) -> Aabb {
    let parameters = &physics.integration_parameters;
    collider
        .compute_collision_aabb(parameters.prediction_distance() + MARGIN * parameters.length_unit)
}

/// A box around everything that a body could have swept through or been paired with during the
/// last `seconds`.
pub(super) fn of_body(physics: &PhysicsWorld, body: &RigidBody, seconds: f32) -> Option<Aabb> {
    let colliders = body
        .colliders()
        .iter()
        .filter_map(|&handle| physics.colliders.get(handle));
    let bounds = colliders
        .map(|collider| of_collider(physics, collider))
        .reduce(|a, b| a.merged(&b))?;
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
