//! The input path, through the public API of `forerun-feel`.

mod aim;
mod delay;
mod frames;
mod jump;
mod keys;
mod movement;
mod settings;
mod state;

const TICK_SECONDS: f32 = 1.0 / 60.0;
const TICK_RATES: [f32; 3] = [30.0, 60.0, 144.0];

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
