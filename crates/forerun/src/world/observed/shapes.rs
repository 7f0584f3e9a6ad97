//! Hashes of what shapes are made of.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use super::super::fingerprint::Hash;
use super::super::rapier::prelude::*;

thread_local! {
    static KNOWN: RefCell<KnownHashes> = RefCell::default();
}

/// The shapes that have been read, by their addresses. No entry can go stale: while a `Weak` to a
/// shape exists, its address is not reused, and an edit goes to a copy.
#[derive(Default)]
struct KnownHashes {
    hashes: BTreeMap<usize, (Weak<dyn Shape>, Hash)>,
    /// At this count, those of dropped shapes are cleared out.
    limit: usize,
}

impl KnownHashes {
    fn insert(&mut self, shape: &SharedShape, hash: Hash) {
        if self.hashes.len() >= self.limit {
            self.hashes.retain(|_, (old, _)| old.strong_count() > 0);
            self.limit = 2 * self.hashes.len() + 1;
        }
        let entry = (Arc::downgrade(&shape.0), hash);
        self.hashes.insert(address_of(shape), entry);
    }
}

fn address_of(shape: &SharedShape) -> usize {
    Arc::as_ptr(&shape.0).addr()
}

/// What a collider's kind and bounds do not tell of its shape. They tell all of a ball or a box, and
/// a soft body's particles tell of its mesh.
pub(super) fn contents_beyond_bounds(collider: &Collider) -> Option<u64> {
    let kind = collider.shape().shape_type();
    let is_told = matches!(kind, ShapeType::Ball | ShapeType::Cuboid)
        || collider.deformable_mesh_ref().is_some();
    (!is_told).then(|| contents(collider.shared_shape()).0)
}

/// Reads a shape only if this thread has not seen it as it is now.
pub(super) fn contents(shape: &SharedShape) -> Hash {
    let known = KNOWN.with_borrow(|known| Some(known.hashes.get(&address_of(shape))?.1));
    known.unwrap_or_else(|| {
        let hash = read(&**shape);
        KNOWN.with_borrow_mut(|known| known.insert(shape, hash));
        hash
    })
}

/// Leaves out the trees and normals that parry derives, which outweigh the shape and can depend
/// on the order of its edits.
fn read(shape: &dyn Shape) -> Hash {
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => Hash::of(&(mesh.vertices(), mesh.indices(), mesh.flags())),
        TypedShape::Polyline(line) => Hash::of(&(line.vertices(), line.indices(), line.flags())),
        TypedShape::Compound(compound) => {
            let parts = compound.shapes().iter();
            let parts = parts.map(|(pose, part)| (pose, part.shape_type() as u32, contents(part)));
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
