//! The boxes around the ways that colliders take within one step, to search by place.

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::{Bvh, BvhBuildStrategy};
use super::rapier::prelude::*;

/// Up to this many are read one by one, which takes less time than building a tree.
const LONGEST_LIST: usize = 64;

#[derive(Default)]
pub struct Ways {
    boxes: Vec<Aabb>,
    owners: Vec<ColliderHandle>,
    tree: Option<Bvh>,
}

impl Ways {
    pub fn extend(&mut self, ways: impl IntoIterator<Item = (ColliderHandle, Aabb)>) {
        for (owner, bounds) in ways {
            // A NaN would corrupt the tree.
            if bounds.extents().is_finite() {
                if let Some(tree) = &mut self.tree {
                    tree.insert(bounds, self.boxes.len() as u32);
                }
                self.boxes.push(bounds);
                self.owners.push(owner);
            }
        }
        if self.tree.is_none() && self.boxes.len() > LONGEST_LIST {
            self.tree = Some(Bvh::from_leaves(BvhBuildStrategy::Binned, &self.boxes));
        }
    }

    /// The colliders whose ways reach into `bounds`, in any order. One may come several times.
    pub fn through<'a>(&'a self, bounds: &'a Aabb) -> impl Iterator<Item = ColliderHandle> {
        let listed = if self.tree.is_none() {
            &self.boxes[..]
        } else {
            &[]
        };
        let listed = (0..).zip(listed).filter(|(_, way)| way.intersects(bounds));
        let found = self
            .tree
            .iter()
            .flat_map(|tree| tree.intersect_aabb(bounds));
        let indices = listed.map(|(index, _)| index).chain(found);
        indices.map(|index| self.owners[index as usize])
    }
}
