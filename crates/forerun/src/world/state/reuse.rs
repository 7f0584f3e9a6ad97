//! Copies that cost what changed.
//!
//! Nearly all of a sleeping level's size is in its contact pairs. A dropped world leaves them as a
//! spare, and the next clone of a related world keeps each pair whose two colliders have the same
//! stamps in both. A collider gets a stamp that no other step has given whenever a step may change
//! its pairs, so equal stamps mean a shared past, however the two worlds have branched.
//!
//! Rapier writes to sleeping bodies too, as it sorts its islands. So the spare's bodies, like its broad
//! phase, are all overwritten, which saves only their allocations.

use std::mem;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use forerun_reuse::{Overwrite, Reuse};

use super::RapierSets;
use super::mirror::{encode, fields};
use super::rapier::prelude::*;

/// A world with fewer pairs is cloned as fast with no stamps.
const MANY_PAIRS: usize = 256;
/// Debug builds also reuse a small world's pairs, and compare each with the one that it stands for.
const LEAST_PAIRS: usize = if cfg!(debug_assertions) {
    4
} else {
    MANY_PAIRS
};
const MOST_SPARES: usize = 4;

static NEXT_STAMP: AtomicU64 = AtomicU64::new(0);

#[derive(Clone)]
pub(super) struct Stamps {
    /// By collider slot.
    stamps: Vec<u64>,
    /// Equal in two worlds that have removed the same bodies in the same order.
    last_removal: u64,
    /// The least `time_until_sleep` that a body has had.
    least_seconds_awake: f32,
    /// Shared with all the worlds that were cloned from one another.
    spares: Arc<Mutex<Vec<Spare>>>,
}

struct Spare {
    bodies: RigidBodySet,
    broad_phase: BroadPhaseBvh,
    narrow_phase: NarrowPhase,
    stamps: Vec<u64>,
    last_removal: u64,
}

impl Stamps {
    /// `None` if the world is small.
    pub(super) fn begin(physics: &PhysicsWorld) -> Option<Self> {
        (count_pairs(&physics.narrow_phase) >= LEAST_PAIRS).then(|| {
            let mut stamps = Self {
                stamps: Vec::new(),
                last_removal: fresh_stamp(),
                least_seconds_awake: f32::MAX,
                spares: Arc::default(),
            };
            stamps.renew_bodies(physics.bodies.iter().map(|(body, _)| body), physics);
            stamps.renew(physics.colliders.iter().map(|(collider, _)| collider));
            stamps
        })
    }

    pub(super) fn note_removal(&mut self) {
        self.last_removal = fresh_stamp();
    }

    pub(super) fn before_step(&mut self, physics: &PhysicsWorld) {
        let edited = fields::modified_bodies(physics.into());
        self.renew_bodies(physics.islands.active_bodies().chain(edited), physics);
        self.renew(fields::modified_colliders(physics.into()));
    }

    pub(super) fn after_step(&mut self, physics: &PhysicsWorld) {
        // Then a body can wake and sleep again within one step, and leave no trace.
        if self.least_seconds_awake <= 2.0 * physics.integration_parameters.dt {
            self.stamps.fill(fresh_stamp());
        }
        self.renew_bodies(physics.islands.active_bodies(), physics);
    }

    fn renew_bodies(
        &mut self,
        bodies: impl Iterator<Item = RigidBodyHandle>,
        physics: &PhysicsWorld,
    ) {
        let mut least = self.least_seconds_awake;
        let bodies = bodies.filter_map(|body| physics.bodies.get(body));
        self.renew(bodies.flat_map(|body| {
            least = least.min(body.activation().time_until_sleep);
            body.colliders().iter().copied()
        }));
        self.least_seconds_awake = least;
    }

    fn renew(&mut self, colliders: impl IntoIterator<Item = ColliderHandle>) {
        let stamp = fresh_stamp();
        for slot in colliders.into_iter().map(slot_of) {
            if slot >= self.stamps.len() {
                self.stamps.resize(slot + 1, stamp);
            }
            self.stamps[slot] = stamp;
        }
    }

    /// A clone of the world that these are the stamps of. `None` if there is no spare.
    pub(super) fn clone_from_spare(&self, source: RapierSets) -> Option<PhysicsWorld> {
        let spare = self.spares.lock().ok()?.pop()?;
        let is_checked = cfg!(debug_assertions) && count_pairs(source.narrow_phase) < MANY_PAIRS;
        // The order of removals decides which handles are given out next.
        let spent_bodies = (spare.last_removal == self.last_removal).then_some(spare.bodies);
        let bodies = spent_bodies
            .and_then(|spent| source.bodies.clone_over(spent))
            .unwrap_or_else(|| source.bodies.clone());
        assert!(!is_checked || encode(&bodies) == encode(source.bodies));
        let broad_phase = source.broad_phase.clone_over(spare.broad_phase)?;
        let has_same_stamp = |collider| {
            let own = self.stamps.get(slot_of(collider));
            own.is_some() && own == spare.stamps.get(slot_of(collider))
        };
        let is_same = |old: &ContactPair, new: &ContactPair| {
            // The broad phase can drop a sleeping pair, and make it again with no manifolds.
            let is_same = (old.collider1, old.collider2) == (new.collider1, new.collider2)
                && has_same_stamp(new.collider1)
                && has_same_stamp(new.collider2)
                && !(old.manifolds().is_empty() || new.manifolds().is_empty());
            if is_same && is_checked {
                assert!(
                    encode(old) == encode(new),
                    "a pair changed, and its stamps did not"
                );
            }
            is_same
        };
        let contacts = source
            .narrow_phase
            .clone_reusing(spare.narrow_phase, is_same)?;
        Some(source.to_physics_with(bodies, broad_phase, contacts))
    }

    /// Keeps the largest parts of a world that is being dropped, if another world can use it.
    pub(super) fn leave_spare(self, physics: &mut PhysicsWorld) {
        if Arc::strong_count(&self.spares) > 1
            && let Ok(mut spares) = self.spares.lock()
            && spares.len() < MOST_SPARES
        {
            spares.push(Spare {
                bodies: mem::take(&mut physics.bodies),
                broad_phase: mem::take(&mut physics.broad_phase),
                narrow_phase: mem::take(&mut physics.narrow_phase),
                stamps: self.stamps,
                last_removal: self.last_removal,
            });
        }
    }
}

fn fresh_stamp() -> u64 {
    NEXT_STAMP.fetch_add(1, Ordering::Relaxed)
}

fn slot_of(collider: ColliderHandle) -> usize {
    collider.into_raw_parts().0 as usize
}

fn count_pairs(narrow_phase: &NarrowPhase) -> usize {
    narrow_phase.contact_graph().raw_graph().raw_edges().len()
}
