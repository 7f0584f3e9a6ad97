//! A collider from a mesh.

use bevy_math::Affine3A;
use bevy_mesh::Mesh;

use super::physics::prelude::{ColliderBuilder, TriMeshFlags, Vector};
use super::{from_3d, to_3d};
use crate::triangles::{BakeError, Fit, Triangles};

/// A collider in the shape of `mesh`. In 2D its z is left out.
///
/// # Errors
/// If the mesh is not a sound list or strip of triangles, or its vertices have moved to the renderer.
pub fn bake_mesh(mesh: &Mesh, fit: Fit) -> Result<ColliderBuilder, BakeError> {
    collider_of(Triangles::of(mesh, Affine3A::IDENTITY)?, fit)
}

pub(crate) fn collider_of(triangles: Triangles, fit: Fit) -> Result<ColliderBuilder, BakeError> {
    let vertices: Vec<Vector> = triangles.vertices.into_iter().map(from_3d).collect();
    let has_area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| to_3d(vertices[corner as usize]));
        (b - a).cross(c - a).length_squared() > 0.0
    };
    // Parry panics on some of these.
    if !triangles.indices.iter().any(has_area) {
        return Err(BakeError::Degenerate);
    }
    match fit {
        Fit::Triangles => {
            // Without the first, a body that slides over the mesh bumps on the edges between triangles.
            // Its one-sided form would let bodies through from behind, even where a wall is drawn.
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED
                | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
            ColliderBuilder::trimesh_with_flags(vertices, triangles.indices, flags).ok()
        }
        Fit::ConvexHull => ColliderBuilder::convex_hull(&vertices)
            .filter(|hull| hull.shape.mass_properties(1.0).mass() > 0.0),
    }
    .ok_or(BakeError::Degenerate)
}
