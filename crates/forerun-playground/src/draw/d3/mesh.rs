//! Triangles for a collider's shape.

use eframe::egui::Color32;
use forerun::d3::prelude::*;

const ROUND_SEGMENTS: u32 = 28;
/// Faces that meet at a flatter angle than this one, of 40°, are shaded as one surface.
const CREASE_COSINE: f32 = 0.766;
/// How far a half-space is drawn.
const FAR_METRES: f32 = 2000.0;

/// Triangles as the shader reads them: for each corner a position, a normal and a colour.
#[derive(Debug, Default)]
pub(super) struct Triangles(pub(super) Vec<u8>);

impl Triangles {
    pub(super) const NORMAL_OFFSET: i32 = 12;
    pub(super) const COLOUR_OFFSET: i32 = 24;
    pub(super) const CORNER_BYTES: i32 = 28;

    pub(super) fn of(shape: &dyn Shape) -> Self {
        let (points, faces) = trimesh(shape);
        let corners = |face: &[u32; 3]| face.map(|index| points[index as usize]);
        let normals: Vec<Vector> = faces
            .iter()
            .map(corners)
            .map(|[a, b, c]| (b - a).cross(c - a).normalize_or_zero())
            .collect();
        let mut normals_at = vec![Vec::new(); points.len()];
        for (face, &normal) in faces.iter().zip(&normals) {
            for &index in face {
                normals_at[index as usize].push(normal);
            }
        }

        let mut triangles = Self::default();
        for (face, normal) in faces.iter().zip(normals) {
            for index in face.map(|index| index as usize) {
                let around = normals_at[index].iter();
                let smooth = around.filter(|other| other.dot(normal) > CREASE_COSINE);
                let smooth = smooth.sum::<Vector>().normalize_or(Vector::Y);
                triangles.push(points[index], smooth, Color32::WHITE);
            }
        }
        triangles
    }

    pub(super) fn push(&mut self, position: Vector, normal: Vector, colour: Color32) {
        for part in [position.to_array(), normal.to_array()].as_flattened() {
            self.0.extend_from_slice(&part.to_ne_bytes());
        }
        self.0.extend_from_slice(&colour.to_array());
    }
}

/// A shape with no mesh of its own gets that of its bounds.
fn trimesh(shape: &dyn Shape) -> (Vec<Vector>, Vec<[u32; 3]>) {
    match shape.as_typed_shape() {
        TypedShape::Ball(ball) => ball.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS / 2),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(ROUND_SEGMENTS, ROUND_SEGMENTS / 2),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(ROUND_SEGMENTS),
        TypedShape::Cone(cone) => cone.to_trimesh(ROUND_SEGMENTS),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        TypedShape::HeightField(field) => field.to_trimesh(),
        TypedShape::TriMesh(mesh) => (mesh.vertices().to_vec(), mesh.indices().to_vec()),
        TypedShape::HalfSpace(half) => {
            let (u, v) = half.normal.any_orthonormal_pair();
            let corners = [u, v, -u, -v].map(|corner| corner * FAR_METRES);
            (corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])
        }
        _ => shape.compute_local_aabb().to_trimesh(),
    }
}
