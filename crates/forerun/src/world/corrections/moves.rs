//! Showing queries the colliders as they are now, where the broad phase has the last step's.
//!
//! A new collider gets its box at once. An edit is made through a `&mut` that nothing here sees the
//! end of, so the colliders that it has displaced are found by the next query, which changes nothing
//! in rapier.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::mirror::fields;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::{Key, validate};

/// Puts a new collider in the broad phase's tree. The next step gives it a fresh box in any case.
pub fn list_new_collider(physics: &mut PhysicsWorld, handle: ColliderHandle) {
    let collider = &physics.colliders[handle];
    let bounds = collider.compute_aabb();
    if collider.is_enabled() && is_finite(&bounds) {
        let parameters = &physics.integration_parameters;
        physics.broad_phase.set_aabb(parameters, handle, bounds);
    }
}

/// Whether neither the collider nor its body has been disabled.
pub fn is_present(collider: &Collider, bodies: &RigidBodySet) -> bool {
    let parent = collider.parent().and_then(|parent| bodies.get(parent));
    parent.is_none_or(RigidBody::is_enabled)
        && (collider.is_enabled() || !validate::is_switched_off(collider))
}

/// The bodies that may have been moved or enabled since the last step. They spare a query from
/// looking at every body that was given a force, and only save time, so a save leaves them out.
#[derive(Clone, Default)]
pub struct Moves {
    bodies: BTreeSet<Key>,
    /// The last one that was handed out, as it was then.
    lent: Option<(RigidBodyHandle, Placement)>,
    /// Others may have moved too, so rapier's own lists of edits must be read.
    pub are_incomplete: bool,
    displaced: OnceLock<Box<Displaced>>,
}

/// A body's pose, and whether it is enabled.
type Placement = (Pose, bool);

/// The colliders that are not where the broad phase has them.
#[derive(Clone)]
pub struct Displaced {
    /// With their true poses, in the order of their slots.
    pub colliders: Vec<(ColliderHandle, Pose)>,
    /// Its leaves are places in that list.
    pub tree: Bvh,
}

impl Moves {
    pub fn unknown() -> Self {
        Self {
            are_incomplete: true,
            ..Self::default()
        }
    }

    /// Call this for a change of any kind.
    pub fn note_change(&mut self) {
        self.displaced.take();
    }

    /// Call this before the edit.
    pub fn note_body(&mut self, body: RigidBodyHandle, bodies: &RigidBodySet) {
        let moved = self.lent_if_moved(bodies);
        self.bodies
            .extend(moved.map(|moved| moved.into_raw_parts()));
        self.lent = bodies.get(body).map(|found| (body, placement_of(found)));
    }

    /// `edited` has the colliders that were edited in place.
    pub fn displaced(
        &self,
        physics: &PhysicsWorld,
        edited: impl Iterator<Item = ColliderHandle>,
    ) -> &Displaced {
        self.displaced.get_or_init(|| {
            let mut suspects: Vec<ColliderHandle> = edited.collect();
            let mut bodies: Vec<RigidBodyHandle> = self
                .bodies
                .iter()
                .map(|&(index, generation)| RigidBodyHandle::from_raw_parts(index, generation))
                .chain(self.lent_if_moved(&physics.bodies))
                .collect();
            if self.are_incomplete {
                suspects.extend(fields::modified_colliders(physics.into()));
                bodies.extend(fields::modified_bodies(physics.into()));
            }
            let bodies = bodies.iter().filter_map(|&body| physics.bodies.get(body));
            suspects.extend(bodies.flat_map(RigidBody::colliders));
            Box::new(Displaced::among(suspects, physics))
        })
    }

    fn lent_if_moved(&self, bodies: &RigidBodySet) -> Option<RigidBodyHandle> {
        let (body, before) = self.lent?;
        (placement_of(bodies.get(body)?) != before).then_some(body)
    }
}

impl Displaced {
    fn among(mut suspects: Vec<ColliderHandle>, physics: &PhysicsWorld) -> Self {
        suspects.sort_unstable_by_key(|suspect| suspect.into_raw_parts());
        suspects.dedup();
        let (mut colliders, mut tree) = (Vec::new(), Bvh::new());
        for handle in suspects {
            if let Some((pose, bounds)) = new_place(physics, handle) {
                tree.insert(bounds, colliders.len() as u32);
                colliders.push((handle, pose));
            }
        }
        Self { colliders, tree }
    }

    pub fn has(&self, collider: ColliderHandle) -> bool {
        let key = |(handle, _): &(ColliderHandle, Pose)| handle.into_raw_parts();
        let place = self
            .colliders
            .binary_search_by_key(&collider.into_raw_parts(), key);
        place.is_ok()
    }
}

/// A collider's true pose and box, if rapier's queries would use another pose or could miss it.
fn new_place(physics: &PhysicsWorld, handle: ColliderHandle) -> Option<(Pose, Aabb)> {
    let collider = physics.colliders.get(handle)?;
    if !is_present(collider, &physics.bodies) || validate::collider(collider).is_err() {
        return None;
    }
    let pose = pose_from_parent(collider, &physics.bodies).unwrap_or(*collider.position());
    let bounds = collider.shape().compute_aabb(&pose);
    let leaf = physics
        .query_pipeline()
        .bvh
        .leaf_node(handle.into_raw_parts().0);
    let is_listed =
        pose == *collider.position() && leaf.is_some_and(|leaf| leaf.aabb().contains(&bounds));
    (!is_listed && pose.is_finite() && is_finite(&bounds)).then_some((pose, bounds))
}

/// The new pose that its body will give it as the next step begins, if any.
fn pose_from_parent(collider: &Collider, bodies: &RigidBodySet) -> Option<Pose> {
    let body = bodies.get(collider.parent()?)?;
    let pose = body.position() * collider.position_wrt_parent()?;
    let is_due = pose != *collider.position()
        && (fields::changes_of(body).contains(RigidBodyChanges::POSITION)
            || fields::collider_changes(collider).contains(ColliderChanges::PARENT));
    is_due.then_some(pose)
}

fn placement_of(body: &RigidBody) -> Placement {
    (*body.position(), body.is_enabled())
}

/// Any other box would corrupt a tree.
fn is_finite(bounds: &Aabb) -> bool {
    bounds.mins.is_finite() && bounds.maxs.is_finite()
}
