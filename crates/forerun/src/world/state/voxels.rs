//! Keeping balls and voxel grids out of one world.
//!
//! Parry drops and reorders the manifolds between the two while rapier's solver still refers to
//! them.

use super::WorldError;
use super::rapier::prelude::*;
use super::validate::Checked;

/// The colliders that were voxel grids when they were inserted or last checked.
#[derive(Clone, Default)]
pub(super) struct VoxelGrids(pub(super) Vec<ColliderHandle>);

impl VoxelGrids {
    pub(super) fn has(&self, collider: ColliderHandle) -> bool {
        self.0.contains(&collider)
    }

    pub(super) fn note_checked(&mut self, collider: ColliderHandle, colliders: &ColliderSet) {
        if colliders[collider].shape().as_voxels().is_some() && !self.has(collider) {
            self.0.retain(|&grid| colliders.contains(grid));
            self.0.push(collider);
        }
    }

    /// Whether `collider` can share a world with `others`.
    pub(super) fn check(&self, collider: &Collider, others: &ColliderSet) -> Checked {
        let clash = if is_solid(collider, ShapeType::Ball) {
            let mut grids = self.0.iter().filter_map(|&grid| others.get(grid));
            grids.any(|grid| is_solid(grid, ShapeType::Voxels))
        } else {
            is_solid(collider, ShapeType::Voxels)
                && others
                    .iter()
                    .any(|(_, other)| is_solid(other, ShapeType::Ball) && !is_switched_off(other))
        };
        if clash {
            Err(WorldError::BallWithVoxels)
        } else {
            Ok(())
        }
    }
}

fn is_solid(collider: &Collider, shape: ShapeType) -> bool {
    !collider.is_sensor() && collider.shape().shape_type() == shape
}

/// Whether the collider itself is disabled. One that only waits for its body can come back unchecked.
fn is_switched_off(collider: &Collider) -> bool {
    // Rapier tells the two apart only by whether enabling the collider works.
    let mut trial = collider.clone();
    trial.set_enabled(true);
    trial.is_enabled() && !collider.is_enabled()
}
