//! How far from a body the effects of one tick can be.

use super::State;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;

/// In rapier's length units: more than the broad phase's skin on both sides of a pair.
const MARGIN: f32 = 1.0;
/// How many times the fastest body's speed another can be given within a step.
const MOST_SPEED_GAINED: f32 = 4.0;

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

/// How far a body can have gone in the last tick. Its speed now says nothing of its speed before a
/// hit, so rapier's cap stands in. In a corrected world, so does the fastest body if it is over that.
pub(super) fn longest_way(state: &State, body: &RigidBody) -> f32 {
    let parameters = &state.physics().integration_parameters;
    let mut cap = parameters.max_linear_velocity();
    if !state.is_plain_rapier() {
        let usual = IntegrationParameters::default().max_linear_velocity() * parameters.length_unit;
        cap = cap.min(usual.max(MOST_SPEED_GAINED * state.top_speed()));
    }
    cap.max(body.linvel().length()) * state.tick_seconds()
}

/// A box around everything that a body could have swept through or been paired with, if it has
/// come up to `way` to where it is.
pub(super) fn of_body(physics: &PhysicsWorld, body: &RigidBody, way: f32) -> Option<Aabb> {
    let colliders = body
        .colliders()
        .iter()
        .filter_map(|&handle| of_collider(physics, handle));
    let bounds = colliders.reduce(|a, b| a.merged(&b))?;
    if body.is_fixed() || !body.is_enabled() {
        return Some(bounds);
    }
    let centre = body.center_of_mass();
    let radius = (bounds.mins - centre)
        .abs()
        .max((bounds.maxs - centre).abs())
        .length();
    Some(Aabb::from_half_extents(
        centre,
        Vector::splat(radius + way + body.soft_ccd_prediction()),
    ))
}
