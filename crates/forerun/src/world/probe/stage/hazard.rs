//! A place where the live world may not be as the stage is.

use super::Doubt;
use super::rapier::prelude::*;

/// A collider that does not move, at a pose that it has or may have in the live world.
pub struct Hazard {
    pub collider: Collider,
    pub has_soft_ccd: bool,
    pub doubt: Doubt,
}
