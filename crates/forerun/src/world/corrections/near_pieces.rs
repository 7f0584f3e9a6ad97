//! The convex pieces of a shape that are near another one, as a shape that parry can take apart.

use std::collections::BTreeMap;

use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::parry::partitioning::Bvh;
use super::rapier::parry::query::details::NormalConstraints;
use super::rapier::parry::shape::CompositeShape;
use super::rapier::prelude::*;

pub struct Pieces {
    /// A piece has the same id in every step, so that it keeps its contacts.
    by_id: BTreeMap<u32, (Option<Pose>, Box<dyn Shape>)>,
    tree: Bvh,
    is_deformable: bool,
    range: f32,
}

impl Pieces {
    /// Those of `whole` that may be within `range` of `other`, which is at `pose` in its frame.
    pub fn near(whole: &dyn Shape, other: &dyn Shape, pose: &Pose, range: f32) -> Self {
        let composite = whole.as_composite_shape();
        let mut pieces = Self {
            by_id: BTreeMap::new(),
            tree: Bvh::new(),
            is_deformable: composite.is_some_and(CompositeShape::is_deformable),
            range,
        };
        let region_at = |pose: &Pose| other.compute_aabb(pose).loosened(range);
        let Some(composite) = composite else {
            pieces.add_grid(whole, &Pose::IDENTITY, &region_at(pose), |cell| cell);
            return pieces;
        };
        let count = composite.bvh().leaf_count();
        for id in composite.bvh().intersect_aabb(&region_at(pose)) {
            composite.map_part_at(id, &mut |place, part, _| match place {
                Some(place) if is_grid(part) => {
                    let region = region_at(&place.inv_mul(pose));
                    pieces.add_grid(part, place, &region, |cell| (cell + 1) * count + id);
                }
                _ => pieces.add(id, place.copied(), part),
            });
        }
        pieces
    }

    fn add_grid(
        &mut self,
        grid: &dyn Shape,
        place: &Pose,
        region: &Aabb,
        id_of: impl Fn(u32) -> u32,
    ) {
        if let Some(field) = grid.as_heightfield() {
            for_each_cell(field, region, |id, cell| {
                self.add(id_of(id), Some(*place), cell);
            });
        } else if let Some(voxels) = grid.as_voxels()
            && let Some(region) = region.intersection(&voxels.local_aabb())
        {
            let cube = Cuboid::new(voxels.voxel_size() / 2.0);
            let inside = voxels.voxels_intersecting_local_aabb(&region);
            for voxel in inside.filter(|voxel| !voxel.state.is_empty()) {
                let id = id_of(voxel.linear_id.flat_id() as u32);
                self.add(
                    id,
                    Some(place * Pose::from_translation(voxel.center)),
                    &cube,
                );
            }
        }
    }

    fn add(&mut self, id: u32, place: Option<Pose>, piece: &dyn Shape) {
        // Against voxels parry adds no range of its own, and would wait for a piece to sink in.
        let bounds = piece.compute_aabb(&place.unwrap_or(Pose::IDENTITY));
        self.tree.insert(bounds.loosened(self.range), id);
        self.by_id.insert(id, (place, piece.clone_dyn()));
    }

    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
    }
}

impl CompositeShape for Pieces {
    fn map_part_at(
        &self,
        id: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        let (place, piece) = &self.by_id[&id];
        visit(place.as_ref(), &**piece, None);
    }

    fn bvh(&self) -> &Bvh {
        &self.tree
    }

    fn is_deformable(&self) -> bool {
        self.is_deformable
    }
}

pub fn is_grid(shape: &dyn Shape) -> bool {
    matches!(
        shape.shape_type(),
        ShapeType::HeightField | ShapeType::Voxels
    )
}

/// Visits the triangles, or in 2D the segments, that may be in `region`, with their ids.
pub fn for_each_cell(field: &HeightField, region: &Aabb, mut visit: impl FnMut(u32, &dyn Shape)) {
    // Parry finds no cell for a flat box on a grid line, and a half-space's would overflow.
    let bounds = field.local_aabb();
    let margin = 1e-5 * bounds.extents().max_element();
    if let Some(region) = region.intersection(&bounds.loosened(margin)) {
        field.map_elements_in_local_aabb(&region.loosened(margin), &mut |id, cell| visit(id, cell));
    }
}
