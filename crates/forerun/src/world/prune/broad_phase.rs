//! The broad phase, without the pairs of some colliders.
//!
//! Its tree stays whole: the order in which it finds pairs depends on its shape, and rapier passes
//! over leaves that have no collider.

use serde::{Deserialize, Serialize};

use super::World;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::recode;

/// Mirrors `BroadPhaseBvh`.
#[derive(Serialize, Deserialize)]
pub(super) struct BroadPhase {
    tree: Bvh,
    pairs: Vec<([ColliderHandle; 2], u32)>,
    /// For each collider's slot, its generation and partners.
    pair_adjacency: Vec<(u32, Vec<ColliderHandle>)>,
    prev_updated_leaves: Vec<u32>,
    /// Colliders that moved in the last step, and whose new pairs are yet to be found.
    pub(super) pending_set_aabb: Vec<ColliderHandle>,
    changes_since_optimize: u32,
    reinsert_leaf_updates: bool,
    frame_index: u32,
    optimization_strategy: BvhOptimizationStrategy,
    adaptive_change_detection_margin: bool,
}

impl BroadPhase {
    pub(super) fn keeping(
        mut self,
        stays: impl Fn(&ColliderHandle) -> bool,
    ) -> Option<BroadPhaseBvh> {
        self.pairs.retain(|(pair, _)| pair.iter().all(&stays));
        for (slot, (generation, partners)) in (0..).zip(&mut self.pair_adjacency) {
            let collider = ColliderHandle::from_raw_parts(slot, *generation);
            partners.retain(|partner| stays(&collider) && stays(partner));
        }
        recode(&self)
    }
}

impl World {
    /// Rapier never drops a removed collider's pairs if another takes its slot before the next
    /// step, so a game that replaces bodies would grow without end.
    pub(in super::super) fn sweep_dead_pairs(&mut self) {
        let PhysicsWorld {
            broad_phase,
            colliders,
            ..
        } = &mut *self.physics;
        let mirror = recode::<BroadPhase>(broad_phase);
        if let Some(swept) =
            mirror.and_then(|mirror| mirror.keeping(|&collider| colliders.contains(collider)))
        {
            *broad_phase = swept;
        }
    }
}
