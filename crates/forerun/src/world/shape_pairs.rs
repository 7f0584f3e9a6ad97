//! The pairs of shapes that parry has no contacts for, and skips without a word.

use std::collections::BTreeSet;

use super::rapier::prelude::*;

/// Which shapes a shape may fail to collide with. A world's is that of its worst shape.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum UnsupportedPairs {
    /// Only those that are not `None` themselves.
    None,
    /// Only those that are [ground](is_ground).
    WithGround,
    WithAnything,
}

impl UnsupportedPairs {
    pub(super) fn of(shape: &dyn Shape) -> Self {
        let is_common = |piece| matches!(piece, Piece::Ball | Piece::Faceted);
        match shape.shape_type() {
            ShapeType::HeightField | ShapeType::Voxels | ShapeType::HalfSpace => Self::WithGround,
            ShapeType::Custom => Self::WithAnything,
            ShapeType::Compound if !parts(shape).map(Piece::of).all(is_common) => {
                Self::WithAnything
            }
            _ => Self::None,
        }
    }
}

/// Whether it is a shape that is meant for a level, and seldom moves.
pub(super) fn is_ground(shape: &dyn Shape) -> bool {
    matches!(
        shape.shape_type(),
        ShapeType::TriMesh | ShapeType::HeightField | ShapeType::Voxels | ShapeType::HalfSpace
    )
}

/// Whether, in a plain world, some part of one collider passes through some part of the other.
pub(super) fn is_unsupported(pair: [ColliderHandle; 2], colliders: &ColliderSet) -> bool {
    let [Some(first), Some(second)] = pair.map(|handle| colliders.get(handle)) else {
        return false;
    };
    !can_collide(first.shape(), second.shape(), true)
}

pub(super) fn can_collide(first: &dyn Shape, second: &dyn Shape, is_plain: bool) -> bool {
    if UnsupportedPairs::of(first).max(UnsupportedPairs::of(second)) == UnsupportedPairs::None {
        return true;
    }
    // Parry takes only the first of these apart, and has nothing for a triangle against the second.
    let is_left_whole = |first: &dyn Shape, second: &dyn Shape| {
        matches!(
            (first.shape_type(), second.shape_type()),
            (
                ShapeType::TriMesh | ShapeType::HeightField,
                ShapeType::HeightField | ShapeType::Voxels
            )
        )
    };
    let has_whole_grid = is_plain && (is_left_whole(first, second) || is_left_whole(second, first));
    if has_whole_grid || would_panic(first, second) {
        return false;
    }
    let [first, second] = [first, second].map(|shape| pieces(shape, is_plain));
    first
        .iter()
        .all(|one| second.iter().all(|other| one.meets(*other)))
}

/// What parry's routines for two convex shapes see in a shape.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Ball,
    Faceted,
    HalfSpace,
    Other,
}

impl Piece {
    fn of(shape: &dyn Shape) -> Self {
        match shape.shape_type() {
            ShapeType::Ball => Self::Ball,
            ShapeType::HalfSpace => Self::HalfSpace,
            _ if shape.as_polygonal_feature_map().is_some() => Self::Faceted,
            _ => Self::Other,
        }
    }

    fn meets(self, other: Self) -> bool {
        matches!(
            (self.min(other), self.max(other)),
            (Self::Ball, _) | (Self::Faceted, Self::Faceted | Self::HalfSpace)
        )
    }
}

fn pieces(shape: &dyn Shape, is_plain: bool) -> BTreeSet<Piece> {
    let is_made_of_facets = match shape.shape_type() {
        ShapeType::Compound => false,
        ShapeType::HeightField | ShapeType::Voxels => true,
        _ => shape.as_composite_shape().is_some(),
    };
    if is_made_of_facets {
        BTreeSet::from([Piece::Faceted])
    } else {
        let piece_of = |part: &dyn Shape| match part.shape_type() {
            ShapeType::HeightField | ShapeType::Voxels if !is_plain => Piece::Faceted,
            _ => Piece::of(part),
        };
        parts(shape).map(piece_of).collect()
    }
}

/// A compound's parts, or else the shape itself.
pub(super) fn parts(shape: &dyn Shape) -> impl Iterator<Item = &dyn Shape> {
    let compound = shape.as_compound();
    let parts = compound.into_iter().flat_map(Compound::shapes);
    parts
        .map(|(_, part)| &**part)
        .chain(compound.is_none().then_some(shape))
}

/// Parry asks whatever has sunk into a voxel for its support map. A half-space has none, and the
/// [dispatcher](super::dispatcher) can make up for that only if it is not a compound's part.
pub(super) fn would_panic(first: &dyn Shape, second: &dyn Shape) -> bool {
    let lacks_support =
        |part: &dyn Shape| part.as_support_map().is_none() && Piece::of(part) != Piece::Other;
    let panics = |grid: &dyn Shape, other: &dyn Shape| {
        grid.shape_type() == ShapeType::Voxels
            && other.shape_type() != ShapeType::HalfSpace
            && parts(other).any(lacks_support)
    };
    panics(first, second) || panics(second, first)
}
