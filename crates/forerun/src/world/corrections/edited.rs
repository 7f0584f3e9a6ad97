//! The game's edits, which rapier takes in only as it steps.

use super::mirror::{fields, marked};
use super::rapier::prelude::*;
use super::{has_finite_motion, mass};

/// What was added or edited since the last step.
#[derive(Default)]
pub struct Edited {
    pub bodies: Vec<RigidBodyHandle>,
    pub colliders: Vec<ColliderHandle>,
    /// Whether rapier lists anything, if only what has been removed.
    pub is_listed: bool,
}

/// Lists the edits, and gives each edited body the mass and the extent that rapier is about to.
pub fn take_in(physics: &mut PhysicsWorld) -> Edited {
    let mut bodies = fields::modified_bodies((&*physics).into());
    let mut colliders = fields::modified_colliders((&*physics).into());
    let is_steered = |&body: &RigidBodyHandle| physics.bodies.get(body).is_some_and(is_steered);
    if colliders.is_empty() && bodies.iter().all(is_steered) {
        if !bodies.is_empty() {
            unlist(&mut physics.bodies);
        }
        return Edited::default();
    }
    bodies.retain(|&body| physics.bodies.contains(body));
    colliders.retain(|&collider| physics.colliders.contains(collider));

    for &body in &bodies {
        spare_other_colliders(&mut physics.bodies, body);
    }
    update_masses(physics, &bodies, &colliders);
    let moved = RigidBodyChanges::POSITION | RigidBodyChanges::ENABLED_OR_DISABLED;
    for body in bodies.iter().map(|&body| &physics.bodies[body]) {
        if fields::changes_of(body).intersects(moved) {
            colliders.extend(body.colliders());
        }
    }
    Edited {
        bodies,
        colliders,
        is_listed: true,
    }
}

/// Whether it is awake, and has only been given what rapier needs no notice of, such as a velocity,
/// a force or a kinematic target.
fn is_steered(body: &RigidBody) -> bool {
    body.is_enabled()
        && !(body.is_fixed() || body.is_soft_frame() || body.is_sleeping())
        && has_finite_motion(body)
        && fields::changes_of(body) == RigidBodyChanges::IN_MODIFIED_SET
        && fields::is_in_an_island(body)
}

/// Empties the list of edited bodies, for any of which rapier would go through every contact pair in
/// the level. Only a pipeline can clear their marks, and with no colliders this one does nothing else.
fn unlist(bodies: &mut RigidBodySet) {
    CollisionPipeline::new().step(
        0.0,
        &mut IslandManager::new(),
        &mut BroadPhaseBvh::new(),
        &mut NarrowPhase::new(),
        bodies,
        &mut ColliderSet::new(),
        &(),
        &(),
    );
}

fn update_masses(
    physics: &mut PhysicsWorld,
    bodies: &[RigidBodyHandle],
    colliders: &[ColliderHandle],
) {
    let parts = colliders
        .iter()
        .filter_map(|&own| Some((physics.colliders[own].parent()?, Some(own))));
    let mut edits = Vec::from_iter(parts.chain(bodies.iter().map(|&body| (body, None))));
    edits.retain(|&(body, _)| !physics.bodies[body].is_fixed());
    edits.sort_by_key(|(body, _)| body.into_raw_parts());
    for of_one_body in edits.chunk_by(|left, right| left.0 == right.0) {
        let edited = Vec::from_iter(of_one_body.iter().filter_map(|&(_, own)| own));
        mass::update(physics, of_one_body[0].0, &edited);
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
