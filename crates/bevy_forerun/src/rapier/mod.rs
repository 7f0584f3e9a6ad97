//! Previews for a game on bevy_rapier, written once and included by both `d2` and `d3`.

mod copy;
mod drift;
mod error;
mod predictor;

pub use copy::RapierCopy;
pub use drift::{Drift, DriftCheck, DriftCheckPlugin};
pub use error::RapierError;
pub use predictor::RapierPredictor;

use super::{bevy_rapier, fits_one_transform, physics, placed, pose_of};
