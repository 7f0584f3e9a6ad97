//! Hashes of what shapes are made of.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::super::fingerprint::Hash;
use super::super::rapier::prelude::*;

/// The shapes of one world by their addresses, so that a rock placed many times is read once.
#[derive(Default)]
pub(super) struct ShapeHashes(BTreeMap<usize, Hash>);

impl ShapeHashes {
    pub(super) fn of(&mut self, shape: &SharedShape) -> Hash {
        let address = Arc::as_ptr(&shape.0).addr();
        if let Some(&known) = self.0.get(&address) {
            return known;
        }
        let hash = self.read(&**shape);
        self.0.insert(address, hash);
        hash
    }

    /// Leaves out the trees and normals that parry derives, which outweigh the shape and can depend
    /// on the order of its edits.
    fn read(&mut self, shape: &dyn Shape) -> Hash {
        match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => Hash::of(&(mesh.vertices(), mesh.indices(), mesh.flags())),
            TypedShape::Polyline(line) => {
                Hash::of(&(line.vertices(), line.indices(), line.flags()))
            }
            TypedShape::Compound(compound) => {
                let parts = compound.shapes().iter();
                let parts =
                    parts.map(|(pose, part)| (pose, part.shape_type() as u32, self.of(part)));
                Hash::of(&(Vec::from_iter(parts), compound.flags()))
            }
            TypedShape::Voxels(grid) => {
                let filled = grid.voxels().filter(|voxel| !voxel.state.is_empty());
                let mut cells = Vec::from_iter(filled.map(|voxel| voxel.grid_coords.to_array()));
                cells.sort_unstable();
                Hash::of(&(grid.voxel_size(), cells))
            }
            // A game's own shape has no serde.
            TypedShape::Custom(own) => Hash::of(&own.compute_local_aabb()),
            plain => Hash::of(&plain),
        }
    }
}
