//! Ground made of triangles.

use forerun::d3::prelude::*;

/// Ground over a square grid, with two triangles to a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct GridMesh {
    /// The grid's points, with z changing faster than x.
    pub vertices: Vec<Vector>,
    /// Indices of vertices, counter-clockwise from above.
    pub triangles: Vec<[u32; 3]>,
}

impl GridMesh {
    /// The grid starts at `corner`, and has `rows` cells along x and `columns` along z.
    pub(crate) fn new(
        corner: [f32; 2],
        cell_metres: f32,
        [rows, columns]: [u32; 2],
        height: impl Fn(f32, f32) -> f32,
    ) -> Self {
        let index = |row, column| row * (columns + 1) + column;
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for row in 0..=rows {
            for column in 0..=columns {
                let x = corner[0] + cell_metres * row as f32;
                let z = corner[1] + cell_metres * column as f32;
                vertices.push(Vector::new(x, height(x, z), z));
                if row < rows && column < columns {
                    let (near, far) = (index(row, column), index(row + 1, column));
                    triangles.extend([[near, near + 1, far], [far, near + 1, far + 1]]);
                }
            }
        }
        Self {
            vertices,
            triangles,
        }
    }

    pub(crate) fn collider(self) -> ColliderBuilder {
        let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
        ColliderBuilder::trimesh_with_flags(self.vertices, self.triangles, flags)
            .expect("a grid has triangles")
    }
}
