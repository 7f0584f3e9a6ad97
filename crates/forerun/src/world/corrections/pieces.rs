//! Any shape as convex pieces, each of which lies behind the plane through its nearest point.

use super::near_pieces::for_each_cell;
use super::rapier::parry::bounding_volume::BoundingVolume;
use super::rapier::prelude::*;
use super::{is_one_sided, own_rounded_core};

/// The cosine of about 1°. A normal that is closer than that to a face's own is that face's.
const SAME_FACE: f32 = 0.9998;

/// A convex shape, or a convex part of another.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    form: Form<'a>,
    /// Its pose in the collider, if that is not the collider's own.
    offset: Option<Pose>,
    /// How far it reaches beyond its form.
    border: f32,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    Borrowed(&'a dyn Shape),
    Triangle(Triangle),
    Segment(Segment),
    Voxel(Cuboid),
}

/// The point of a piece's surface that is nearest to another point.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub point: Vector,
    /// Out of the piece.
    pub normal: Vector,
    /// Negative inside it.
    pub distance: f32,
}

/// Visits the pieces of a collider at `pose` that reach into `bounds`. One that is solid from one
/// side only must face `viewpoint`.
pub fn visit_pieces<'a>(
    collider: &'a Collider,
    pose: &Pose,
    bounds: &Aabb,
    viewpoint: Vector,
    mut visit: impl FnMut(Piece<'a>),
) {
    let (shape, skin) = (collider.shape(), collider.contact_skin());
    let bounds = bounds.loosened(skin.max(0.0));
    if shape.is_convex() {
        if shape.compute_aabb(pose).intersects(&bounds) {
            visit(Piece::of(shape, None, skin));
        }
        return;
    }
    let bounds = bounds.transform_by(&pose.inverse());
    let viewpoint = pose.inverse_transform_point(viewpoint);
    let is_one_sided = is_one_sided(shape);
    let mut visit_facet = |facet: &dyn Shape| {
        let (form, corner) = match facet.as_typed_shape() {
            TypedShape::Triangle(triangle) => (Form::Triangle(*triangle), triangle.a),
            TypedShape::Segment(segment) => (Form::Segment(*segment), segment.a),
            _ => return,
        };
        let front = || facet.feature_normal_at_point(0, FeatureId::Face(0), corner);
        if !is_one_sided || front().is_some_and(|front| front.dot(viewpoint - corner) >= 0.0) {
            visit(Piece {
                form,
                offset: None,
                border: skin,
            });
        }
    };
    match shape.as_typed_shape() {
        TypedShape::HeightField(field) => {
            for_each_cell(field, &bounds, |_, facet| visit_facet(facet));
        }
        TypedShape::TriMesh(mesh) => {
            let facets = mesh.bvh().intersect_aabb(&bounds);
            facets.for_each(|facet| visit_facet(&mesh.triangle(facet)));
        }
        TypedShape::Polyline(line) => {
            let facets = line.bvh().intersect_aabb(&bounds);
            facets.for_each(|facet| visit_facet(&line.segment(facet)));
        }
        TypedShape::Compound(compound) => {
            for part in compound.bvh().intersect_aabb(&bounds) {
                let (offset, part) = &compound.shapes()[part as usize];
                visit(Piece::of(&**part, Some(*offset), skin));
            }
        }
        TypedShape::Voxels(grid) => {
            let voxels = grid.voxels_intersecting_local_aabb(&bounds);
            for voxel in voxels.filter(|voxel| !voxel.state.is_empty()) {
                visit(Piece {
                    form: Form::Voxel(Cuboid::new(grid.voxel_size() * 0.5)),
                    offset: Some(Pose::from_translation(voxel.center)),
                    border: skin,
                });
            }
        }
        _ => visit(Piece::of(shape, None, skin)),
    }
}

impl<'a> Piece<'a> {
    /// A rounded shape is taken as its core, whose nearest point parry finds more precisely.
    fn of(shape: &'a dyn Shape, offset: Option<Pose>, skin: f32) -> Self {
        let (core, border): (&dyn Shape, f32) = match shape.as_typed_shape() {
            TypedShape::RoundCuboid(round) => (&round.inner_shape, round.border_radius),
            TypedShape::RoundTriangle(round) => (&round.inner_shape, round.border_radius),
            _ => own_rounded_core(shape).unwrap_or((shape, 0.0)),
        };
        Self {
            form: Form::Borrowed(core),
            offset,
            border: border + skin,
        }
    }

    /// The piece of a collider that a contact manifold is with, which names it as `part`.
    pub fn of_part(collider: &'a Collider, part: u32, point: Vector) -> Option<Self> {
        let (shape, skin) = (collider.shape(), collider.contact_skin());
        let form = match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => Form::Triangle(mesh.triangle(part)),
            TypedShape::Polyline(line) => Form::Segment(line.segment(part)),
            TypedShape::Compound(compound) => {
                let (offset, part) = compound.shapes().get(part as usize)?;
                return Some(Self::of(&**part, Some(*offset), skin));
            }
            _ if shape.is_convex() => return Some(Self::of(shape, None, skin)),
            // A grid's parts have no such number, so the point stands for the piece.
            _ => {
                let point = collider.position().inverse_transform_point(point);
                Form::Segment(Segment::new(point, point))
            }
        };
        Some(Self {
            form,
            offset: None,
            border: skin,
        })
    }

    /// `pose` is the collider's, here and below.
    pub fn nearest_to(&self, pose: &Pose, point: Vector) -> Nearest {
        let (shape, pose) = (self.shape(), self.placed(pose));
        let local = pose.inverse_transform_point(point);
        let (projection, feature) = shape.project_local_point_and_get_feature(local);
        let away = local - projection.point;
        let outward = if projection.is_inside { -away } else { away };
        let mut normal = outward.normalize_or_zero();
        // On a large face, the rounding of the nearest point would tilt the normal.
        if let FeatureId::Face(_) = feature
            && let Some(own) = shape.feature_normal_at_point(0, feature, projection.point)
            && own.dot(normal).abs() > SAME_FACE
        {
            normal = own * own.dot(normal).signum();
        }
        let distance = away.dot(normal) - self.border;
        let normal = pose.rotation * normal;
        Nearest {
            point: point - normal * distance,
            normal,
            distance,
        }
    }

    /// How far the piece sticks out of the plane that `surface` lies on.
    pub fn height_above(&self, pose: &Pose, surface: &Nearest) -> f32 {
        self.shape().as_support_map().map_or(f32::MAX, |shape| {
            let top = shape.support_point(&self.placed(pose), surface.normal);
            (top - surface.point).dot(surface.normal) + self.border
        })
    }

    /// The size of the numbers that finding a nearest point rounds.
    pub fn magnitude(&self, pose: &Pose) -> f32 {
        let corners = match self.form {
            Form::Triangle(Triangle { a, b, c }) => a.abs().max(b.abs()).max(c.abs()),
            Form::Segment(Segment { a, b }) => a.abs().max(b.abs()),
            Form::Borrowed(_) | Form::Voxel(_) => Vector::ZERO,
        };
        corners
            .max(self.placed(pose).translation.abs())
            .max_element()
    }

    fn placed(&self, pose: &Pose) -> Pose {
        self.offset.map_or(*pose, |offset| pose * offset)
    }

    fn shape(&self) -> &dyn Shape {
        match &self.form {
            Form::Borrowed(shape) => *shape,
            Form::Triangle(triangle) => triangle,
            Form::Segment(segment) => segment,
            Form::Voxel(cuboid) => cuboid,
        }
    }
}
