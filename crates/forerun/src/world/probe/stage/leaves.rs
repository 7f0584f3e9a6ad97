//! The boxes in the stage's broad phase.

use super::RapierSets;
use super::rapier::prelude::*;

/// An empty broad phase that grows its boxes as the live one does.
pub fn broad_phase_like(live: RapierSets) -> BroadPhaseBvh {
    // Tidying so small a tree costs more than it saves.
    let mut new = BroadPhaseBvh::with_optimization_strategy(BvhOptimizationStrategy::None);
    new.adaptive_change_detection_margin = live.broad_phase.adaptive_change_detection_margin;
    new
}

pub fn leaf(physics: &PhysicsWorld, collider: ColliderHandle) -> Option<Aabb> {
    let tree = physics.query_pipeline().bvh;
    Some(tree.leaf_node(collider.into_raw_parts().0)?.aabb())
}

/// Gives a collider exactly this box.
pub fn set_leaf(physics: &mut PhysicsWorld, collider: ColliderHandle, bounds: Aabb) {
    // Rapier adds a margin, in length units. With none at all it would not note the change.
    let no_margin = IntegrationParameters {
        length_unit: f32::MIN_POSITIVE,
        ..physics.integration_parameters
    };
    // It also keeps a box that holds the new one.
    if let Some(old) = leaf(physics, collider) {
        let outside = old.maxs + old.extents();
        physics
            .broad_phase
            .set_aabb(&no_margin, collider, Aabb::new(outside, outside));
    }
    physics.broad_phase.set_aabb(&no_margin, collider, bounds);
}
