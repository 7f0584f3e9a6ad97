//! Shapes and poses in two dimensions.

#[path = "either.rs"]
mod either;

use dimension::prelude::*;
pub(super) use either::parts;
use either::points;
use forerun::d2 as dimension;
use glam::{Quat, Vec3};

use super::HALF_SPACE_REACH;
use crate::geometry::{Part, Place};

const IS_FLAT: bool = true;

fn shared(shape: SharedShape) -> super::Shape {
    super::Shape::Flat(shape)
}

fn vec3(vector: Vector) -> Vec3 {
    vector.extend(0.0)
}

fn place(pose: &Pose) -> Place {
    Place::new(
        vec3(pose.translation),
        Quat::from_rotation_z(pose.rotation.angle()),
    )
}

fn values(pose: &Pose, linvel: Vector, angvel: f32) -> Vec<f32> {
    let Vector { x, y } = pose.translation;
    vec![x, y, pose.rotation.angle(), linvel.x, linvel.y, angvel]
}

fn own_parts(shape: TypedShape<'_>) -> Option<Part> {
    let convex = |corners: &[Vector], radius| Part::convex(points(corners), radius);
    Some(match shape {
        TypedShape::Cuboid(cuboid) => convex(&cuboid.to_polyline(), 0.0),
        TypedShape::RoundCuboid(round) => {
            convex(&round.inner_shape.to_polyline(), round.border_radius)
        }
        TypedShape::Triangle(triangle) => convex(&triangle.vertices()[..], 0.0),
        TypedShape::RoundTriangle(round) => {
            convex(&round.inner_shape.vertices()[..], round.border_radius)
        }
        TypedShape::ConvexPolygon(polygon) => convex(polygon.points(), 0.0),
        TypedShape::RoundConvexPolygon(round) => {
            convex(round.inner_shape.points(), round.border_radius)
        }
        TypedShape::HalfSpace(half) => {
            let [along, down] =
                [half.normal.perp(), -half.normal].map(|way| way * HALF_SPACE_REACH);
            convex(&[-along, along, along + down, down - along], 0.0)
        }
        TypedShape::TriMesh(mesh) => {
            Part::flat_mesh(points(mesh.vertices()), mesh.indices().to_vec())
        }
        TypedShape::HeightField(field) => {
            let ends = Vec::from_iter(field.segments().flat_map(|segment| [segment.a, segment.b]));
            let lines = (0..ends.len() as u32 / 2).map(|line| [2 * line, 2 * line + 1]);
            Part::mesh(points(&ends), Vec::new(), lines.collect())
        }
        TypedShape::Voxels(voxels) => squares(voxels),
        _ => return None,
    })
}

/// Neighbours share their corners, so that no line is drawn between them.
fn squares(voxels: &Voxels) -> Part {
    let mut indices = std::collections::BTreeMap::new();
    let (mut corners, mut faces) = (Vec::new(), Vec::new());
    for voxel in voxels.voxels().filter(|voxel| !voxel.state.is_empty()) {
        let [a, b, c, d] = [[0, 0], [1, 0], [1, 1], [0, 1]].map(|step| {
            let step = IVector::from_array(step);
            *indices
                .entry((voxel.grid_coords + step).to_array())
                .or_insert_with(|| {
                    corners.push(voxel.center + (step.as_vec2() - 0.5) * voxels.voxel_size());
                    corners.len() as u32 - 1
                })
        });
        faces.extend([[a, b, c], [a, c, d]]);
    }
    Part::flat_mesh(points(&corners), faces)
}
