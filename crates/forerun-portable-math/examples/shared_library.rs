//! Game code as a shared library, which is how Android and Godot load it. `.ci/cross` checks that
//! its host cannot supply the maths.

#![allow(unsafe_code, reason = "a shared library exports C names")]

use forerun_portable_math as _;

/// A dying swing, whose calls the optimiser turns into `exp2f` and `sincosf`.
#[unsafe(no_mangle)]
pub extern "C" fn swing_angle(seconds: f32) -> f32 {
    let (sin, cos) = seconds.sin_cos();
    (0.5_f32.powf(seconds) * sin).atan2(cos)
}
