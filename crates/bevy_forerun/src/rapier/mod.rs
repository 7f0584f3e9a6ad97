//! Previews for a game on bevy_rapier, written once and included by both `d2` and `d3`.

mod copy;
mod drift;
mod preview;

pub use copy::RapierCopy;
pub use drift::{Drift, DriftCheck, DriftCheckPlugin};
pub use preview::RapierPreview;

use super::{bevy_rapier, physics};
