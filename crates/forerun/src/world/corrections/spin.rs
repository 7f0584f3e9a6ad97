//! Letting round bodies spin at any rate.
//!
//! Rapier caps spin at 45° a step, so that CCD can follow a long body's tips. A ball or a wheel has
//! none, and would be braked to 47 radii a second.

use std::f32::consts::FRAC_PI_8;
use std::ops::Range;

use super::awake::AwakeBodies;
use super::editor::{Editor, Originals};
use super::round::{is_round_about, size_of};

/// From half of the cap, so that a body which speeds up within the step does not reach it, to a
/// spin that can only be a mistake, and would overflow.
pub const RADIANS_IN_STEP: Range<f32> = FRAC_PI_8..1e5;
pub fn lift_cap(awake: &AwakeBodies, editor: &mut Editor, originals: &mut Originals) {
    for awake in awake.iter() {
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
