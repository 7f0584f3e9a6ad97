//! Contacts of heightfields and voxels with the shapes that parry lets pass through them.
//!
//! Parry takes only one shape of such a pair apart, and then has nothing for a piece against a whole
//! grid. It does have routines for a grid against many pieces, which are chosen here.

use super::near_pieces::{Pieces, is_grid};
use super::rapier::parry::query::details::{
    contact_manifolds_composite_shape_composite_shape, contact_manifolds_composite_shape_shape,
    contact_manifolds_heightfield_composite_shape, contact_manifolds_voxels_composite_shape,
};
use super::rapier::parry::query::{ContactManifoldsWorkspace, PersistentQueryDispatcher};
use super::rapier::parry::shape::CompositeShape;
use super::rapier::prelude::*;
use super::shape_pairs::parts;

/// Updates the manifolds of such a pair, and returns false for any other.
pub fn update(
    dispatcher: &dyn PersistentQueryDispatcher<ContactManifoldData, ContactData>,
    pose: &Pose,
    [first, second]: [&dyn Shape; 2],
    prediction: f32,
    manifolds: &mut Vec<ContactManifold>,
    workspace: &mut Option<ContactManifoldsWorkspace>,
) -> bool {
    let (whole, other, pose, is_whole_first) = if needs_splitting(first, second) {
        (first, second, *pose, true)
    } else if needs_splitting(second, first) {
        (second, first, pose.inverse(), false)
    } else {
        return false;
    };
    let inverse = pose.inverse();
    let (own_pieces, other_pieces);
    let pieces: &(dyn CompositeShape + Sync) = match whole.as_trimesh() {
        Some(mesh) if other.as_heightfield().is_some() => mesh,
        _ => {
            own_pieces = Pieces::near(whole, other, &pose, prediction);
            if own_pieces.is_empty() {
                return part(manifolds);
            }
            &own_pieces
        }
    };

    if let Some(field) = other.as_heightfield() {
        contact_manifolds_heightfield_composite_shape(
            dispatcher,
            &inverse,
            &pose,
            field,
            pieces,
            prediction,
            manifolds,
            workspace,
            is_whole_first,
        );
    } else if let Some(voxels) = other.as_voxels() {
        contact_manifolds_voxels_composite_shape(
            dispatcher,
            &inverse,
            voxels,
            pieces,
            prediction,
            manifolds,
            workspace,
            is_whole_first,
        );
    } else if other.as_composite_shape().is_some() {
        other_pieces = Pieces::near(other, whole, &inverse, prediction);
        if other_pieces.is_empty() {
            return part(manifolds);
        }
        let (pose, first, second): (_, &dyn CompositeShape, &dyn CompositeShape) = if is_whole_first
        {
            (pose, pieces, &other_pieces)
        } else {
            (inverse, &other_pieces, pieces)
        };
        contact_manifolds_composite_shape_composite_shape(
            dispatcher, &pose, first, second, prediction, manifolds, workspace,
        );
    } else {
        contact_manifolds_composite_shape_shape(
            dispatcher,
            &pose,
            pieces,
            other,
            prediction,
            manifolds,
            workspace,
            !is_whole_first,
        );
    }
    true
}

/// Whether parry would leave a grid whole, unless `shape` is given to it in pieces.
fn needs_splitting(shape: &dyn Shape, other: &dyn Shape) -> bool {
    match shape.shape_type() {
        ShapeType::Compound => parts(shape).any(is_grid),
        ShapeType::TriMesh | ShapeType::HeightField => is_grid(other),
        // Parry finds no voxel for a flat one on a seam.
        ShapeType::Polyline => other.as_voxels().is_some(),
        _ => false,
    }
}

/// For shapes with no pieces near each other, whose empty tree parry could not take. The manifolds
/// stay, as the workspace refers to them.
fn part(manifolds: &mut [ContactManifold]) -> bool {
    manifolds.iter_mut().for_each(ContactManifold::clear);
    true
}
