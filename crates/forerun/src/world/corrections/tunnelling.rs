//! Keeping two fast bodies from passing through each other, for those that rapier's solver moves.
//!
//! Rapier's CCD stops a body only at fixed colliders, or at slower bodies if it is turned on. Two
//! that are about to meet get its soft CCD for the step, which has their contact made in advance.

use super::balls::Flights;
use super::editor::{Editor, Originals};
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::query::{ShapeCastOptions, cast_shapes};
use super::rapier::prelude::*;
use super::scene::Scene;

/// The pairs that would sink in by over half of their thickness within the step.
pub fn find(scene: &Scene, flights: &Flights) -> Vec<[ColliderHandle; 2]> {
    let physics = scene.physics;
    let range = physics.integration_parameters.prediction_distance();
    let depth_of = |collider: &Collider| 0.5 * collider.shape().ccd_thickness();
    let mut pairs = Vec::new();
    for awake in &scene.awake {
        let body = &physics.bodies[awake.body];
        let travel = awake.velocity.linvel.length() * scene.seconds;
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

pub fn look_ahead(pairs: &[[ColliderHandle; 2]], editor: &mut Editor, originals: &mut Originals) {
    let parameters = editor.physics.integration_parameters;
    for &handle in pairs.as_flattened() {
        let collider = &editor.physics.colliders[handle];
        let Some(parent) = collider.parent() else {
            continue;
        };
        let body = &editor.physics.bodies[parent];
        let shift = match body.body_type() {
            RigidBodyType::KinematicPositionBased => {
                body.next_position().translation - body.translation()
            }
            _ => body.linvel() * parameters.dt,
        };
        // Its box in the broad phase is from the last step, which did not look ahead.
        let bounds = collider.compute_collision_aabb(0.0);
        let swept = bounds.merged(&bounds.translated(shift));
        editor
            .physics
            .broad_phase
            .set_aabb(&parameters, handle, swept);
        let reach = shift.length().max(parameters.prediction_distance());
        editor.body_for_step(parent, originals, |body| {
            body.set_soft_ccd_prediction(body.soft_ccd_prediction().max(reach));
        });
    }
}
