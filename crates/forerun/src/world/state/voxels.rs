//! Keeping balls and voxel grids out of one plain world.
//!
//! Parry drops and reorders the manifolds between the two while rapier's solver still refers to
//! them. Our dispatcher has sound contacts for them, but those are not rapier's.

use std::collections::BTreeSet;

use super::rapier::prelude::*;
use super::validate::{Checked, is_switched_off};
use super::{Key, WorldError};

#[derive(Clone, Default)]
pub(super) struct VoxelGrids {
    /// The colliders that were voxel grids when they were inserted or checked.
    pub(super) grids: BTreeSet<Key>,
    /// Spares a level of many grids from being searched again for each of them.
    last_search: Option<Search>,
}

/// The world was found to have no solid collider of some shape.
#[derive(Clone)]
struct Search {
    absent: ShapeType,
    /// Only these can have become one.
    edited_since: BTreeSet<Key>,
}

impl VoxelGrids {
    pub(super) fn new(grids: BTreeSet<Key>) -> Self {
        Self {
            grids,
            last_search: None,
        }
    }

    pub(super) fn has(&self, collider: ColliderHandle) -> bool {
        self.grids.contains(&collider.into_raw_parts())
    }

    /// Whether `collider` can share a world with `others`.
    pub(super) fn check(&self, collider: &Collider, others: &ColliderSet) -> Checked {
        let other = |&(index, generation): &Key| {
            others.get(ColliderHandle::from_raw_parts(index, generation))
        };
        let is_ball =
            |other: &Collider| is_solid(other, ShapeType::Ball) && !is_switched_off(other);
        let clash = if is_solid(collider, ShapeType::Ball) {
            self.suspects(ShapeType::Voxels)
                .unwrap_or(&self.grids)
                .intersection(&self.grids)
                .filter_map(other)
                .any(|grid| is_solid(grid, ShapeType::Voxels))
        } else if is_solid(collider, ShapeType::Voxels) {
            match self.suspects(ShapeType::Ball) {
                Some(suspects) => suspects.iter().filter_map(other).any(is_ball),
                None => others.iter().any(|(_, other)| is_ball(other)),
            }
        } else {
            false
        };
        if clash {
            Err(WorldError::BallWithVoxels)
        } else {
            Ok(())
        }
    }

    /// Call this when a collider in the world has passed [`check`](Self::check).
    pub(super) fn note_checked(&mut self, handle: ColliderHandle, colliders: &ColliderSet) {
        let collider = &colliders[handle];
        if collider.shape().as_voxels().is_some() {
            self.grids.insert(handle.into_raw_parts());
        }
        let absent = if is_solid(collider, ShapeType::Voxels) {
            ShapeType::Ball
        } else if is_solid(collider, ShapeType::Ball) {
            ShapeType::Voxels
        } else {
            return self.clear_of_suspicion(handle);
        };
        self.last_search = (!self.grids.is_empty()).then(|| Search {
            absent,
            edited_since: BTreeSet::new(),
        });
    }

    pub(super) fn note_edit(&mut self, collider: ColliderHandle) {
        if let Some(search) = &mut self.last_search {
            search.edited_since.insert(collider.into_raw_parts());
        }
    }

    pub(super) fn note_removal(&mut self, collider: ColliderHandle) {
        self.grids.remove(&collider.into_raw_parts());
        self.clear_of_suspicion(collider);
    }

    /// Call this when rapier may change or add colliders unseen.
    pub(super) fn forget_search(&mut self) {
        self.last_search = None;
    }

    /// The only colliders that can be solid ones of `shape`, if that is known.
    fn suspects(&self, shape: ShapeType) -> Option<&BTreeSet<Key>> {
        let search = self.last_search.as_ref()?;
        (search.absent == shape).then_some(&search.edited_since)
    }

    fn clear_of_suspicion(&mut self, collider: ColliderHandle) {
        if let Some(search) = &mut self.last_search {
            search.edited_since.remove(&collider.into_raw_parts());
        }
    }
}

/// [`VoxelGrids::check`] for colliders of which no notes were kept.
pub fn check_ball_with_any_voxels(collider: &Collider, others: &ColliderSet) -> Checked {
    let grids = others
        .iter()
        .take_while(|_| is_solid(collider, ShapeType::Ball))
        .filter(|(_, other)| other.shape().shape_type() == ShapeType::Voxels)
        .map(|(handle, _)| handle.into_raw_parts());
    VoxelGrids::new(grids.collect()).check(collider, others)
}

fn is_solid(collider: &Collider, shape: ShapeType) -> bool {
    !collider.is_sensor() && collider.shape().shape_type() == shape
}
