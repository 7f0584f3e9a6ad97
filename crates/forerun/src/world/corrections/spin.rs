//! Letting round bodies spin at any rate.
//!
//! Rapier caps spin at 45° a step, so that CCD can follow a long body's tips. A ball or a wheel has
//! none, and would be braked to 47 radii a second.

use std::f32::consts::FRAC_PI_8;
use std::ops::Range;

use super::editor::{Editor, Originals};
use super::rapier::prelude::*;
use super::rapier::utils::CrossProduct;
use super::scene::{Awake, size_of};
use super::sizes_of_own_shape;

/// From half of the cap, so that a body which speeds up within the step does not reach it, to a
/// spin that can only be a mistake, and would overflow.
pub const RADIANS_IN_STEP: Range<f32> = FRAC_PI_8..1e5;
/// The sine of how far a wheel's spin may be from its axle.
const WOBBLE: f32 = 0.3;

pub fn lift_cap(awake: &[Awake], editor: &mut Editor, originals: &mut Originals) {
    for awake in awake {
        let (physics, spin) = (&*editor.physics, awake.velocity.angvel);
        if !RADIANS_IN_STEP.contains(&(size_of(spin) * physics.integration_parameters.dt)) {
            continue;
        }
        let body = &physics.bodies[awake.body];
        let mut colliders = body.colliders().iter().map(|&own| &physics.colliders[own]);
        // CCD does not follow a kinematic body.
        let is_safe = body.is_kinematic()
            || colliders.all(|own| own.is_sensor() || is_round_about(own, spin));
        if is_safe && !body.is_fast_rotation_allowed() {
            editor.body_for_step(awake.body, originals, |body| {
                body.set_allow_fast_rotation(true)
            });
        }
    }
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
