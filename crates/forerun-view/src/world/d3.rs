//! Shapes and poses in three dimensions.

#[path = "either.rs"]
mod either;

use dimension::prelude::*;
pub(super) use either::parts;
use forerun::d3 as dimension;
use glam::Quat;

use super::HALF_SPACE_REACH;
use crate::geometry::{Part, Place};

const IS_FLAT: bool = false;
/// The sides of a cylinder or a cone.
const SIDES: u32 = 24;

fn shared(shape: SharedShape) -> super::Shape {
    super::Shape::Solid(shape)
}

fn vec3(vector: Vector) -> glam::Vec3 {
    vector
}

fn place(pose: &Pose) -> Place {
    Place::new(pose.translation, pose.rotation)
}

fn values(pose: &Pose, linvel: Vector, angvel: Vector) -> Vec<f32> {
    let [position, linvel, angvel] = [pose.translation, linvel, angvel].map(|all| all.to_array());
    [&position[..], &pose.rotation.to_array(), &linvel, &angvel].concat()
}

fn own_parts(shape: TypedShape<'_>) -> Option<Part> {
    let surface = |(points, faces)| Part::mesh(points, faces, Vec::new());
    let one_face = |triangle: &Triangle| (triangle.vertices().to_vec(), vec![[0, 1, 2], [0, 2, 1]]);
    Some(match shape {
        TypedShape::Cuboid(cuboid) => Part::solid(cuboid.to_trimesh(), 0.0),
        TypedShape::Triangle(triangle) => Part::solid(one_face(triangle), 0.0),
        TypedShape::ConvexPolyhedron(hull) => Part::solid(hull.to_trimesh(), 0.0),
        TypedShape::Cylinder(cylinder) => Part::solid(cylinder.to_trimesh(SIDES), 0.0),
        TypedShape::Cone(cone) => Part::solid(cone.to_trimesh(SIDES), 0.0),
        TypedShape::RoundCuboid(round) => {
            Part::solid(round.inner_shape.to_trimesh(), round.border_radius)
        }
        TypedShape::RoundTriangle(round) => {
            Part::solid(one_face(&round.inner_shape), round.border_radius)
        }
        TypedShape::RoundConvexPolyhedron(round) => {
            Part::solid(round.inner_shape.to_trimesh(), round.border_radius)
        }
        TypedShape::RoundCylinder(round) => {
            Part::solid(round.inner_shape.to_trimesh(SIDES), round.border_radius)
        }
        TypedShape::RoundCone(round) => {
            Part::solid(round.inner_shape.to_trimesh(SIDES), round.border_radius)
        }
        TypedShape::HalfSpace(half) => {
            let up = half.normal.normalize_or(Vector::Y);
            let below = Place::new(
                -up * HALF_SPACE_REACH,
                Quat::from_rotation_arc(Vector::Y, up),
            );
            Part::solid(
                Cuboid::new(Vector::splat(HALF_SPACE_REACH)).to_trimesh(),
                0.0,
            )
            .moved(&below)
        }
        TypedShape::TriMesh(mesh) => surface((mesh.vertices().to_vec(), mesh.indices().to_vec())),
        TypedShape::HeightField(field) => surface(field.to_trimesh()),
        TypedShape::Voxels(voxels) => surface(voxels.to_trimesh()),
        _ => return None,
    })
}
