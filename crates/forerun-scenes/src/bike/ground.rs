//! What the bike rides on.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::math;
use serde::{Deserialize, Serialize};

use crate::grid_mesh::GridMesh;

/// The mesh, in metres: its rear left corner, and the side of its square cells.
const CORNER: [f32; 2] = [-20.0, -30.0];
const CELL: f32 = 2.0;
/// Cells along x and z.
const CELLS: [u32; 2] = [270, 30];
/// Far enough from the mesh's end that no plan reaches it.
const FINISH: f32 = 500.0;
/// The ground is level this far from the start, and then swells over as far again, in metres.
const LEVEL_RADIUS: f32 = 4.0;
/// Each swell's height, and its wavelengths along x and z, in metres.
const SWELLS: [[f32; 3]; 2] = [[0.08, 19.0, 31.0], [0.04, 11.0, -13.0]];

/// What the bike rides on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ground {
    /// An endless plane.
    #[default]
    Flat,
    /// A triangle mesh with swells of up to 12 cm, 60 m wide and with a finish 500 m ahead.
    Uneven,
}

impl Ground {
    /// The height at a point: exact at the mesh's vertices, and within 2 cm between them.
    #[must_use]
    pub fn height(self, x: f32, z: f32) -> f32 {
        if self == Self::Flat {
            return 0.0;
        }
        let swell =
            |[height, along, across]: [f32; 3]| height * math::sin(TAU * (x / along + z / across));
        let fade_in = (math::hypot(x, z) / LEVEL_RADIUS - 1.0).clamp(0.0, 1.0);
        fade_in * SWELLS.map(swell).iter().sum::<f32>()
    }

    /// The x at which a ride ends, if the ground does.
    #[must_use]
    pub fn finish(self) -> Option<f32> {
        (self == Self::Uneven).then_some(FINISH)
    }

    pub(super) fn collider(self) -> ColliderBuilder {
        let shape = match self {
            Self::Flat => ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
            Self::Uneven => GridMesh::new(CORNER, CELL, CELLS, |x, z| self.height(x, z)).collider(),
        };
        shape.friction(1.0)
    }
}
