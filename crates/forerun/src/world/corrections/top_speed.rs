//! Letting a bullet keep its speed, which rapier caps at 400 m/s.

use super::rapier::prelude::*;

/// In length units a second. With no cap at all, CCD would never finish a runaway body's sweep.
const TOP_SPEED: f32 = 1e5;

/// Rapier's settings, with its cap on speed out of any game's reach.
pub fn uncapped() -> IntegrationParameters {
    IntegrationParameters {
        normalized_max_linear_velocity: TOP_SPEED,
        ..IntegrationParameters::default()
    }
}
