//! Reading the triangles of a Bevy mesh.

use bevy_ecs::prelude::Entity;
use bevy_math::{Affine3A, Vec3};
use bevy_mesh::{Indices, Mesh, MeshAccessError, PrimitiveTopology};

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
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BakeError {
    /// One of the scene's meshes has not loaded. Try again on a later frame.
    #[error("a mesh of the scene has not loaded yet")]
    NotLoaded,
    /// The mesh's vertices have moved to the renderer.
    #[error("the mesh is only in the render world: add `MAIN_WORLD` to its `asset_usage`")]
    OnlyInRenderWorld,
    /// It has lines or points, or compressed positions, or none.
    #[error("the mesh must be a list or a strip of triangles, with three `f32` for each position")]
    NotTriangles,
    /// An index is past the last vertex, or a position is not finite.
    #[error("the mesh names a vertex that is missing or not finite")]
    BadVertex,
    /// It has no triangles, or is too flat to have a hull.
    #[error("the mesh is empty, or too flat for that fit")]
    Degenerate,
    /// One mesh of a scene has one of the faults above.
    #[error("{} ({entity}) cannot be baked: {cause}", name.as_deref().unwrap_or("an entity"))]
    InScene {
        /// Its entity in the scene.
        entity: Entity,
        /// That entity's `Name`, or else its parent's.
        name: Option<String>,
        /// The fault.
        cause: Box<Self>,
    },
}

/// Whether `mesh` has a surface, and not only lines or points.
pub(crate) fn has_triangles(mesh: &Mesh) -> bool {
    matches!(
        mesh.primitive_topology(),
        PrimitiveTopology::TriangleList | PrimitiveTopology::TriangleStrip
    )
}

/// Every second triangle of a strip is wound the other way.
fn triangles_of_strip(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    let windows = corners.array_windows().enumerate();
    let triangles =
        windows.map(|(index, &[a, b, c])| if index % 2 == 0 { [a, b, c] } else { [b, a, c] });
    // Repeated corners only lead from one part of a strip to the next.
    triangles.filter(|[a, b, c]| a != b && b != c && a != c)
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
            .filter(|_| has_triangles(mesh))
            .ok_or(BakeError::NotTriangles)?;
        let vertices: Vec<Vec3> = positions
            .iter()
            .map(|&position| transform.transform_point3(position.into()))
            .collect();
        // With the index that ends one strip and starts another.
        let (corners, restart): (Vec<u32>, u32) =
            match mesh.try_indices_option().map_err(refusal)? {
                Some(Indices::U16(indices)) => (
                    indices.iter().map(|&index| index.into()).collect(),
                    u16::MAX.into(),
                ),
                Some(Indices::U32(indices)) => (indices.clone(), u32::MAX),
                None => ((0..vertices.len() as u32).collect(), u32::MAX),
            };
        let mut indices: Vec<[u32; 3]> = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleStrip => {
                let strips = corners.split(|&corner| corner == restart);
                strips.flat_map(triangles_of_strip).collect()
            }
            _ => corners.as_chunks().0.to_vec(),
        };
        let is_missing = |&corner: &u32| corner as usize >= vertices.len();
        if indices.as_flattened().iter().any(is_missing)
            || vertices.iter().any(|vertex| !vertex.is_finite())
        {
            return Err(BakeError::BadVertex);
        }
        // Mirroring turns a mesh inside out.
        if transform.matrix3.determinant() < 0.0 {
            indices.iter_mut().for_each(|triangle| triangle.reverse());
        }
        Ok(Self { vertices, indices })
    }
}
