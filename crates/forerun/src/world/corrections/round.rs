//! Telling round bodies from others.

use super::rapier::prelude::*;
use super::rapier::utils::{CrossProduct, DotProduct};
use super::{is_switched_off, sizes_of_own_shape};

/// The sine of how far a wheel's spin may be from its axle.
const WOBBLE: f32 = 0.3;

/// A body's solid collider, if it has just one and that is a ball.
pub fn only_ball(body: &RigidBody, colliders: &ColliderSet) -> Option<(ColliderHandle, f32)> {
    let mut found = None;
    for &handle in body.colliders() {
        let own = &colliders[handle];
        if own.is_sensor() || (!own.is_enabled() && is_switched_off(own)) {
            continue;
        }
        if found.is_some() || own.shape().shape_type() != ShapeType::Ball {
            return None;
        }
        found = Some((handle, own.shape().as_ball()?.radius));
    }
    found
}

/// Whether a collider fills the same space as it turns.
pub fn is_round_about(collider: &Collider, spin: AngVector) -> bool {
    let axle = match collider.shape().as_typed_shape() {
        TypedShape::Ball(_) => return true,
        TypedShape::Capsule(capsule) => capsule.segment.scaled_direction().normalize_or_zero(),
        _ if sizes_of_own_shape(collider.shape()).is_some() => Vector::Y,
        _ => return false,
    };
    spin.gcross(collider.position().rotation * axle).length() < WOBBLE * size_of(spin)
}

/// The length of a spin or a torque, which in 2D is a number.
pub fn size_of(spin: AngVector) -> f32 {
    spin.gdot(spin).sqrt()
}
