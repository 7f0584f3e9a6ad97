//! The broad phase, with other pairs than it had.
//!
//! Its tree stays whole: the order in which it finds pairs depends on its shape, and rapier passes
//! over leaves that have no collider.

use serde::{Deserialize, Serialize};

use super::rapier::parry::partitioning::Bvh;
use super::rapier::prelude::*;
use super::recode;

/// Mirrors `BroadPhaseBvh`.
#[derive(Serialize, Deserialize)]
pub struct BroadPhase {
    tree: Bvh,
    pairs: Vec<([ColliderHandle; 2], u32)>,
    /// For each collider's slot, its generation and partners.
    pair_adjacency: Vec<(u32, Vec<ColliderHandle>)>,
    prev_updated_leaves: Vec<u32>,
    /// Colliders that moved in the last step, and whose new pairs are yet to be found.
    pub pending_set_aabb: Vec<ColliderHandle>,
    changes_since_optimize: u32,
    reinsert_leaf_updates: bool,
    frame_index: u32,
    optimization_strategy: BvhOptimizationStrategy,
    adaptive_change_detection_margin: bool,
}

impl BroadPhase {
    pub fn pairs(&self) -> impl Iterator<Item = [ColliderHandle; 2]> {
        self.pairs.iter().map(|&(pair, _)| pair)
    }

    pub fn keeping(mut self, stays: impl Fn(&ColliderHandle) -> bool) -> Option<BroadPhaseBvh> {
        self.pairs.retain(|(pair, _)| pair.iter().all(&stays));
        for (slot, (generation, partners)) in (0..).zip(&mut self.pair_adjacency) {
            let collider = ColliderHandle::from_raw_parts(slot, *generation);
            partners.retain(|partner| stays(&collider) && stays(partner));
        }
        recode(&self)
    }

    /// Has it take these pairs as found already. Each has its lower slot first.
    pub fn knowing(
        mut self,
        pairs: impl Iterator<Item = [ColliderHandle; 2]>,
    ) -> Option<BroadPhaseBvh> {
        for [first, second] in pairs {
            self.pairs.push(([first, second], self.frame_index));
            for (collider, partner) in [(first, second), (second, first)] {
                let (slot, generation) = collider.into_raw_parts();
                let slots = self.pair_adjacency.len().max(slot as usize + 1);
                self.pair_adjacency.resize(slots, (u32::MAX, Vec::new()));
                let entry = &mut self.pair_adjacency[slot as usize];
                entry.0 = generation;
                entry.1.push(partner);
            }
        }
        recode(&self)
    }
}
