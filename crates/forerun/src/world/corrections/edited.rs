//! The game's edits, which rapier takes in only as it steps.

use super::mass;
use super::mirror::{fields, marked};
use super::rapier::prelude::*;
use super::round::only_ball;

/// What was added or edited since the last step.
pub struct Edited {
    pub bodies: Vec<RigidBodyHandle>,
    pub colliders: Vec<ColliderHandle>,
    /// Whether rapier lists nothing at all, not even what has been removed.
    pub is_empty: bool,
}

/// Lists the edits, and gives each edited ball the mass that rapier is about to.
pub fn take_in(physics: &mut PhysicsWorld) -> Edited {
    let mut bodies = fields::modified_bodies((&*physics).into());
    let mut colliders = fields::modified_colliders((&*physics).into());
    let is_empty = bodies.is_empty() && colliders.is_empty();
    bodies.retain(|&body| physics.bodies.contains(body));
    colliders.retain(|&collider| physics.colliders.contains(collider));

    for &body in &bodies {
        spare_other_colliders(&mut physics.bodies, body);
    }
    let moved = RigidBodyChanges::POSITION | RigidBodyChanges::ENABLED_OR_DISABLED;
    for body in bodies.iter().map(|&body| &physics.bodies[body]) {
        if fields::changes_of(body).intersects(moved) {
            colliders.extend(body.colliders());
        }
    }
    let parents = colliders
        .iter()
        .filter_map(|&collider| physics.colliders[collider].parent());
    for handle in Vec::from_iter(parents.chain(bodies.iter().copied())) {
        let body = &physics.bodies[handle];
        if body.is_dynamic() && only_ball(body, &physics.colliders).is_some() {
            let own = body.colliders().to_vec();
            mass::update(physics, handle, &own);
        }
    }
    Edited {
        bodies,
        colliders,
        is_empty,
    }
}

/// When a fixed body gains or loses a collider, rapier takes all its others as moved, and wakes
/// whatever lies on them, however far away.
fn spare_other_colliders(bodies: &mut RigidBodySet, handle: RigidBodyHandle) {
    let body = &bodies[handle];
    if !body.is_fixed() {
        return;
    }
    let changes = fields::changes_of(body);
    if changes.contains(RigidBodyChanges::COLLIDERS)
        && !changes.contains(RigidBodyChanges::POSITION)
    {
        let rest = changes - RigidBodyChanges::COLLIDERS;
        bodies[handle] = marked(body, rest | RigidBodyChanges::LOCAL_MASS_PROPERTIES);
    }
}
