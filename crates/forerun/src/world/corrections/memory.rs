//! What the corrections carry from one step to the next. It is forked and saved with the world.

use std::collections::{BTreeMap, BTreeSet};

use super::awake::AwakeBodies;
use super::kicks::Kicks;
use super::rapier::prelude::*;
use super::{Key, collider_of};

#[derive(Clone, Default)]
pub struct Memory {
    /// The balls whose pairs rapier last updated with its solver turned off. It would go on reusing
    /// them like that.
    pub muted: BTreeSet<Key>,
    /// The colliders that woke within the last step. Rapier leaves a pair that began in its sleep
    /// out of the solver, until it next works the pair out in full.
    pub woken: BTreeSet<Key>,
    /// The balls that met something which only rapier's solver can deal with.
    pub yielded: BTreeSet<Key>,
    /// The collisions that started in mid-step, and that rapier has yet to see.
    pub announced: Vec<[ColliderHandle; 2]>,
    /// The pairs that had a force event.
    pub forceful: Vec<[ColliderHandle; 2]>,
    /// The last acceleration of each island that is about to sleep, under its first body.
    pub drowsy: BTreeMap<Key, Vector>,
    pub kicks: Kicks,
}

impl Memory {
    pub(super) fn note_step(
        &mut self,
        physics: &PhysicsWorld,
        awake: &AwakeBodies,
        muted: impl Iterator<Item = ColliderHandle>,
        may_have_woken: bool,
    ) {
        // A sleeper's pairs were not updated, so they are as they were.
        self.muted.retain(|&key| {
            let body = physics
                .colliders
                .get(collider_of(key))
                .and_then(Collider::parent);
            body.is_some_and(|body| awake.get(body).is_none() && physics.bodies[body].is_sleeping())
        });
        self.muted.extend(muted.map(ColliderHandle::into_raw_parts));
        self.woken = physics
            .islands
            .active_bodies()
            .take_while(|_| may_have_woken)
            .filter(|&body| awake.get(body).is_none())
            .flat_map(|body| physics.bodies[body].colliders())
            .map(|collider| collider.into_raw_parts())
            .collect();
    }

    /// The colliders whose pairs rapier must work out in full on their next step.
    pub fn outdated(&self) -> impl Iterator<Item = ColliderHandle> {
        self.muted
            .iter()
            .chain(&self.woken)
            .copied()
            .map(collider_of)
    }

    /// The part that concerns one body, for a world in which it is `here`, and colliders have the
    /// handles that `copy_of` gives.
    pub fn of_one_body(
        &self,
        [there, here]: [RigidBodyHandle; 2],
        copy_of: impl Fn(ColliderHandle) -> Option<ColliderHandle>,
    ) -> Self {
        let keys = |keys: &BTreeSet<Key>| {
            let copies = keys.iter().filter_map(|&key| copy_of(collider_of(key)));
            copies.map(ColliderHandle::into_raw_parts).collect()
        };
        let pairs = |pairs: &[[ColliderHandle; 2]]| {
            let copy = |pair: &[ColliderHandle; 2]| Some([copy_of(pair[0])?, copy_of(pair[1])?]);
            pairs.iter().filter_map(copy).collect()
        };
        let drowsy = self.drowsy.get(&there.into_raw_parts());
        let kick = self.kicks.of(there);
        Self {
            muted: keys(&self.muted),
            woken: keys(&self.woken),
            yielded: keys(&self.yielded),
            announced: pairs(&self.announced),
            forceful: pairs(&self.forceful),
            drowsy: BTreeMap::from_iter(drowsy.map(|&last| (here.into_raw_parts(), last))),
            kicks: Kicks(Vec::from_iter(
                kick.map(|last| (here.into_raw_parts(), last)),
            )),
        }
    }
}
