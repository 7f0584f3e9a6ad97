//! Setting the marks that tell rapier what was edited in a body.

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;
use super::recode;

/// Mirrors `RigidBody`.
#[derive(Serialize, Deserialize)]
struct Fields {
    ids: RigidBodyIds,
    position: RigidBodyPosition,
    damping: RigidBodyDamping<f32>,
    velocity: RigidBodyVelocity<f32>,
    forces: RigidBodyForces,
    mass: RigidBodyMassProps,
    ccd_velocity: RigidBodyVelocity<f32>,
    ccd: RigidBodyCcd,
    colliders: RigidBodyColliders,
    activation: RigidBodyActivation,
    changes: RigidBodyChanges,
    kind: RigidBodyType,
    dominance: RigidBodyDominance,
    is_enabled: bool,
    additional_iterations: [usize; 2],
    soft_body: SoftBodyHandle,
    soft_cluster: u32,
    soft_motion_margin: f32,
    user_data: u128,
}

/// `body` with exactly the marks in `changes`.
pub fn marked(body: &RigidBody, changes: RigidBodyChanges) -> RigidBody {
    recode(body)
        .and_then(|fields| recode(&Fields { changes, ..fields }))
        .expect("rapier's version is pinned, and so is its layout")
}
