//! Demo games as plain simulations, with no UI. They use only the public API of `forerun`.

#![forbid(unsafe_code)]

pub mod aim_range;
pub mod ball_shooting;
#[cfg(feature = "3d")]
pub mod bike;
#[cfg(feature = "3d")]
pub mod car;
#[cfg(feature = "3d")]
pub mod grenade;
#[cfg(feature = "3d")]
mod grid_mesh;
pub mod pegs;
pub mod platformer;
#[cfg(feature = "3d")]
pub mod pool;
#[cfg(feature = "3d")]
pub mod posing;
pub mod runner;

#[cfg(feature = "3d")]
pub use grid_mesh::GridMesh;

/// Ticks in a second, in every game.
pub const TICK_RATE: u32 = 60;

/// In m/s², as in a new world.
#[cfg(feature = "3d")]
const GRAVITY: f32 = 9.81;

/// A control's `value` within `low..=high`, with NaN as 0.
fn clamp_control(value: f32, low: f32, high: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(low, high)
    }
}
