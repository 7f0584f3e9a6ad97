//! Moving one body's pairs to another world, with all that the solver remembers of them.

use serde::{Deserialize, Serialize};

use super::rapier::parry::query::ContactManifoldsWorkspace;
use super::rapier::prelude::*;
use super::recode;

/// Mirrors `ContactPair`.
#[derive(Serialize, Deserialize)]
struct Pair {
    colliders: [ColliderHandle; 2],
    event_status: u8,
    contacts: Contacts,
}

/// The case of two soft bodies is left out.
#[derive(Serialize, Deserialize)]
enum Contacts {
    Rigid {
        manifolds: Vec<ContactManifold>,
        solver_clusters: Vec<ContactManifold>,
        solver_color: u8,
        /// The slots of the bodies that have taken the colour, or `u32::MAX`.
        solver_color_bodies: [u32; 2],
        workspace: Option<ContactManifoldsWorkspace>,
        recycle_state: Option<(Pose, [Rotation; 2], [f32; 2])>,
    },
}

/// A pair between a fixed collider and one of `body`, with the handles of another world.
pub fn relabelled(
    pair: &ContactPair,
    colliders: [ColliderHandle; 2],
    parents: [Option<RigidBodyHandle>; 2],
    body: RigidBodyHandle,
) -> Option<ContactPair> {
    let mut pair: Pair = recode(pair)?;
    pair.colliders = colliders;
    let Contacts::Rigid {
        manifolds,
        solver_clusters,
        solver_color_bodies: [slot, _],
        ..
    } = &mut pair.contacts;
    for manifold in manifolds.iter_mut().chain(solver_clusters) {
        [manifold.data.rigid_body1, manifold.data.rigid_body2] = parents;
    }
    if *slot != u32::MAX {
        *slot = body.into_raw_parts().0;
    }
    recode(&pair)
}
