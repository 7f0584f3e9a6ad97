//! The private fields of rapier that a probe or a save reads.

use forerun_reuse::seek::Step::{Field, Item};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::RapierSets;
use super::peek::peek;
use super::rapier::prelude::*;

/// The handles that the next body and the next collider will get.
pub fn next_handles(physics: RapierSets) -> (RigidBodyHandle, ColliderHandle) {
    let body = next_key(physics.bodies, "bodies", physics.bodies.len());
    let collider = next_key(physics.colliders, "colliders", physics.colliders.len());
    (
        RigidBodyHandle::from_raw_parts(body.0, body.1),
        ColliderHandle::from_raw_parts(collider.0, collider.1),
    )
}

fn next_key(set: &impl Serialize, arena: &'static str, count: usize) -> (u32, u32) {
    let free_slot: Option<u32> = read(set, [arena, "free_list_head"]);
    let generation = read(set, [arena, "generation"]);
    (free_slot.unwrap_or(count as u32), generation)
}

/// How many bodies have been removed.
pub fn body_removals(physics: RapierSets) -> u32 {
    read(physics.bodies, ["bodies", "generation"])
}

/// The bodies that were added or edited since the last step, removed ones included.
pub fn modified_bodies(physics: RapierSets) -> Vec<RigidBodyHandle> {
    read(physics.bodies, ["modified_bodies"])
}

/// The colliders that were added or edited since the last step, removed ones included.
pub fn modified_colliders(physics: RapierSets) -> Vec<ColliderHandle> {
    read(physics.colliders, ["modified_colliders"])
}

/// The colliders that were removed since the last step.
pub fn removed_colliders(physics: RapierSets) -> Vec<ColliderHandle> {
    read(physics.colliders, ["removed_colliders"])
}

/// What was edited since the last step.
pub fn changes_of(body: &RigidBody) -> RigidBodyChanges {
    read(body, ["changes"])
}

/// What was edited in a collider since the last step.
pub fn collider_changes(collider: &Collider) -> ColliderChanges {
    read(collider, ["changes"])
}

/// A contact for a hook to modify. In 3D it has private padding.
pub fn solver_contact(point: Vector, gap: f32) -> SolverContact {
    let fields = (point, point, gap, Vector::ZERO, [0_u32], [0.0_f32; DIM - 2]);
    super::recode(&fields).expect("rapier's version is pinned, and so are its fields")
}

/// The velocity that would have made the last step's motion, before CCD cut it short.
pub fn swept_velocity(body: &RigidBody) -> RigidBodyVelocity<f32> {
    read(body, ["ccd_vels"])
}

/// Whether the solver moves it, or will if it wakes. That goes on after a body is made fixed.
pub fn is_in_an_island(body: &RigidBody) -> bool {
    read::<u32, 2>(body, ["ids", "active_island_id"]) != u32::MAX
}

/// A bit for each solver colour that a body's slot has taken. Those of a removed body stay taken.
pub fn taken_colours(physics: RapierSets, body: RigidBodyHandle) -> u128 {
    let slot = body.into_raw_parts().0 as usize;
    let path = [Field("body_solver_color_masks"), Item(slot)];
    // The list ends at the last slot that has had a contact.
    peek(physics.narrow_phase, &path).unwrap_or(0)
}

/// Rapier's note of whether the solver takes a pair. That of one which began in its body's sleep
/// says no, until the pair is next worked out in full.
pub fn solver_hint(narrow_phase: &NarrowPhase, pair: &ContactPair) -> u16 {
    let mut pairs = narrow_phase.contact_pairs();
    let edge = pairs.position(|other| std::ptr::eq(other, pair));
    edge.and_then(|edge| peek(narrow_phase, &[Field("pair_solver_hints"), Item(edge)]))
        .unwrap_or(0)
}

/// The bodies that the next step will wake, because a joint of theirs was edited.
pub fn queued_wake_ups(physics: RapierSets) -> Vec<RigidBodyHandle> {
    let mut bodies: Vec<RigidBodyHandle> = read(physics.impulse_joints, ["to_wake_up"]);
    bodies.append(&mut read(physics.multibody_joints, ["to_wake_up"]));
    bodies
}

fn read<T: DeserializeOwned, const DEPTH: usize>(
    whole: &impl Serialize,
    path: [&'static str; DEPTH],
) -> T {
    peek(whole, &path.map(Field)).expect("rapier's version is pinned, and so are its fields")
}
