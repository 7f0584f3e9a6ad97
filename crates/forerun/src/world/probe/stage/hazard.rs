//! A place where the live world may not be as the stage is.

use super::Doubt;
use super::rapier::prelude::*;

pub enum Hazard {
    /// A collider that does not move, at a pose that it has or may have in the live world.
    Place {
        collider: Box<Collider>,
        has_soft_ccd: bool,
        doubt: Doubt,
    },
    /// The way that a dynamic body has coasted. It may really have stopped anywhere along it.
    Trail(RigidBodyHandle),
}
