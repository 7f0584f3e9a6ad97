//! Reading the triangles of a Bevy mesh.

use bevy_math::{Affine3A, Vec3};
use bevy_mesh::{Mesh, MeshAccessError, PrimitiveTopology};

/// How a collider follows a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fit {
    /// Every triangle, for a level. In 3D they collide on both sides.
    Triangles,
    /// The convex hull, for a body that moves.
    ConvexHull,
}

/// Why a mesh or a scene gave no colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// One of the scene's meshes has not loaded. Try again on a later frame.
    #[error("a mesh of the scene has not loaded yet")]
    NotLoaded,
    /// The mesh's vertices have moved to the renderer.
    #[error("the mesh is only in the render world: add `MAIN_WORLD` to its `asset_usage`")]
    OnlyInRenderWorld,
    /// It has lines, points or a strip, or compressed positions, or none.
    #[error("the mesh must be a triangle list, with three `f32` for each position")]
    NotTriangles,
    /// An index is past the last vertex, or a position is not finite.
    #[error("the mesh names a vertex that is missing or not finite")]
    BadVertex,
    /// It has no triangles, or is too flat to have a hull.
    #[error("the mesh is empty, or too flat for that fit")]
    Degenerate,
}

pub(crate) struct Triangles {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<[u32; 3]>,
}

impl Triangles {
    pub(crate) fn of(mesh: &Mesh, transform: Affine3A) -> Result<Self, BakeError> {
        let refusal = |error| match error {
            MeshAccessError::ExtractedToRenderWorld => BakeError::OnlyInRenderWorld,
            MeshAccessError::NotFound => BakeError::NotTriangles,
        };
        let positions = mesh
            .try_attribute(Mesh::ATTRIBUTE_POSITION)
            .map_err(refusal)?;
        let positions = positions
            .as_float3()
            .filter(|_| mesh.primitive_topology() == PrimitiveTopology::TriangleList)
            .ok_or(BakeError::NotTriangles)?;
        let vertices: Vec<Vec3> = positions
            .iter()
            .map(|&position| transform.transform_point3(position.into()))
            .collect();
        let corners: Vec<u32> = match mesh.try_indices_option().map_err(refusal)? {
            Some(indices) => indices.iter().map(|index| index as u32).collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        if corners
            .iter()
            .any(|&corner| corner as usize >= vertices.len())
            || vertices.iter().any(|vertex| !vertex.is_finite())
        {
            return Err(BakeError::BadVertex);
        }
        let mut indices = corners.as_chunks().0.to_vec();
        // Mirroring turns a mesh inside out.
        if transform.matrix3.determinant() < 0.0 {
            indices.iter_mut().for_each(|triangle| triangle.reverse());
        }
        Ok(Self { vertices, indices })
    }
}
