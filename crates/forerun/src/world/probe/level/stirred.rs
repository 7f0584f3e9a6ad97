//! The bodies that the next step may wake or shift, because of an edit since the last.

use super::Level;
use super::fields;
use super::rapier::prelude::*;

impl Level<'_> {
    /// Whether a body was edited since the last step, other than in its velocity or its sleep.
    pub fn is_changed(&self, body: &RigidBody) -> bool {
        let mut harmless = RigidBodyChanges::IN_MODIFIED_SET | RigidBodyChanges::SLEEP;
        if self.memory.is_some() && body.is_fixed() {
            harmless |= RigidBodyChanges::COLLIDERS;
        }
        !harmless.contains(fields::changes_of(body))
    }

    /// An edit of a collider wakes all that is near it, and one of a joint or its end wakes the other.
    pub(super) fn stir(&mut self, changed: &[RigidBodyHandle]) {
        let physics = self.physics;
        let carried = changed
            .iter()
            .flat_map(|&body| physics.bodies[body].colliders())
            .filter(|&&collider| !self.is_edited(collider))
            .filter_map(|&collider| Some((collider.into_raw_parts(), self.present_box(collider)?)));
        let edited = self.edited.iter().map(|(&key, &bounds)| (key, bounds));
        let (keys, boxes): (Vec<_>, Vec<Aabb>) = edited.chain(carried).unzip();
        let removed = fields::removed_colliders(physics).into_iter();
        let partners = removed
            .map(ColliderHandle::into_raw_parts)
            .chain(keys)
            .flat_map(|(slot, _)| physics.narrow_phase.contact_pairs_with_unknown_gen(slot))
            .flat_map(|pair| [pair.collider1, pair.collider2])
            .filter_map(|collider| physics.colliders.get(collider));
        let near = boxes
            .iter()
            .flat_map(|bounds| self.tree.intersect_aabb(bounds))
            .filter_map(|slot| Some(physics.colliders.get_unknown_gen(slot)?.0));
        let bodies = partners
            .chain(near)
            .filter_map(Collider::parent)
            .chain(changed.iter().flat_map(|&body| self.joined_to(body)))
            .chain(changed.iter().copied())
            .chain(fields::queued_wake_ups(physics));
        self.stirred = bodies.map(RigidBodyHandle::into_raw_parts).collect();
    }

    pub(super) fn stirred(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let keys = self.stirred.iter();
        keys.map(|&(index, generation)| RigidBodyHandle::from_raw_parts(index, generation))
    }

    pub fn is_stirred(&self, body: RigidBodyHandle) -> bool {
        self.stirred.contains(&body.into_raw_parts())
    }
}
