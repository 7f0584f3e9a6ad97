//! A set of bodies that keeps islands whole.

use super::mirror::Islands;
use super::rapier::prelude::*;

/// A set of the origin's bodies, by slot.
#[derive(Clone, Default)]
pub(super) struct BodySet(Vec<bool>);

impl BodySet {
    pub(super) fn is_empty(&self) -> bool {
        !self.0.contains(&true)
    }

    pub(super) fn has_slot(&self, slot: u32) -> bool {
        self.0.get(slot as usize) == Some(&true)
    }

    pub(super) fn has(&self, body: RigidBodyHandle) -> bool {
        self.has_slot(body.into_raw_parts().0)
    }

    pub(super) fn has_parent_of(&self, collider: &Collider) -> bool {
        collider.parent().is_some_and(|parent| self.has(parent))
    }

    pub(super) fn insert(&mut self, body: RigidBodyHandle) {
        let slot = body.into_raw_parts().0 as usize;
        self.0.resize(self.0.len().max(slot + 1), false);
        self.0[slot] = true;
    }

    /// Takes out `bodies`, and then every group that has lost a member.
    pub(super) fn spare(
        &mut self,
        bodies: impl IntoIterator<Item = RigidBodyHandle>,
        islands: &Islands,
    ) {
        let mut spared: Vec<RigidBodyHandle> = bodies.into_iter().collect();
        loop {
            for body in spared {
                if let Some(member) = self.0.get_mut(body.into_raw_parts().0 as usize) {
                    *member = false;
                }
            }
            let is_split = |group: &&[RigidBodyHandle]| {
                group
                    .windows(2)
                    .any(|two| self.has(two[0]) != self.has(two[1]))
            };
            spared = islands
                .groups()
                .filter(is_split)
                .flatten()
                .copied()
                .collect();
            if spared.is_empty() {
                return;
            }
        }
    }
}
