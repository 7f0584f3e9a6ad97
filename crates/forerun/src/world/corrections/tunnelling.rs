//! Keeping two fast bodies from passing through each other, for those that rapier's solver moves.
//!
//! Rapier's CCD stops a body only at fixed colliders, or at slower bodies if it is turned on. Two
//! that are about to meet get its soft CCD for the step, which has their contact made in advance.

use super::balls::Flights;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{ShapeCastOptions, cast_shapes};
use super::rapier::prelude::*;
use super::scene::Scene;
use super::settings::Overrides;

/// The pairs that would sink in by over half of their thickness within the step.
pub fn find(scene: &Scene, flights: &Flights) -> Vec<[ColliderHandle; 2]> {
    let physics = scene.physics;
    let range = physics.integration_parameters.prediction_distance();
    let depth_of = |collider: &Collider| 0.5 * collider.shape().ccd_thickness();
    let mut pairs = Vec::new();
    for awake in &scene.awake {
        let body = &physics.bodies[awake.body];
        let travel = scene.velocity_of(body).linvel.length() * scene.seconds;
        for &handle in body.colliders() {
            let own = &physics.colliders[handle];
            if travel <= depth_of(own).max(0.5 * range) || flights.is_muted(handle) {
                continue;
            }
            let way = scene.way_of(own);
            let will_sink_into = |other: &Collider| {
                let other_way = scene.way_of(other);
                let closing = (way.linvel - other_way.linvel).length() * scene.seconds;
                closing > range.max(depth_of(own) + depth_of(other))
                    && cast_shapes(
                        &way.start,
                        way.linvel,
                        own.shape(),
                        &other_way.start,
                        other_way.linvel,
                        other.shape(),
                        ShapeCastOptions::with_max_time_of_impact(scene.seconds),
                    )
                    .is_ok_and(|hit| hit.is_some_and(|hit| hit.time_of_impact > 0.0))
            };
            let is_movable = |other: &Collider| {
                scene.type_of(other) != RigidBodyType::Fixed
                    && scene.type_of(other) != RigidBodyType::SoftFrame
                    && scene.can_push(own, other)
            };
            let near = scene.near(&scene.swept_box(own), is_movable).into_iter();
            pairs.extend(
                near.filter(|&other| !flights.is_muted(other))
                    .filter(|&other| will_sink_into(&physics.colliders[other]))
                    .map(|other| [handle, other]),
            );
        }
    }
    pairs
}

pub fn look_ahead(
    pairs: &[[ColliderHandle; 2]],
    physics: &mut PhysicsWorld,
    overrides: &mut Overrides,
) {
    let parameters = physics.integration_parameters;
    for &handle in pairs.as_flattened() {
        let Some(parent) = physics.colliders[handle].parent() else {
            continue;
        };
        let body = overrides.edit(physics, parent);
        let shift =
            body.linvel() * parameters.dt + body.next_position().translation - body.translation();
        let reach = shift.length().max(parameters.prediction_distance());
        body.set_soft_ccd_prediction(body.soft_ccd_prediction().max(reach));
        // Its box in the broad phase is from the last step, which did not look ahead.
        let bounds = physics.colliders[handle].compute_collision_aabb(0.0);
        let swept = bounds.merged(&bounds.translated(shift));
        physics.broad_phase.set_aabb(&parameters, handle, swept);
    }
}
