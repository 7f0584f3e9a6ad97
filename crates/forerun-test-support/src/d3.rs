//! The helpers in 3D.

#[path = "random_edits.rs"]
mod random_edits;
#[path = "random_launches.rs"]
mod random_launches;
#[path = "random_levels.rs"]
mod random_levels;
#[path = "random_multibodies.rs"]
mod random_multibodies;
#[path = "random_soft_bodies.rs"]
mod random_soft_bodies;
#[path = "scenes.rs"]
mod scenes;
#[path = "shapes.rs"]
mod shapes;

pub use forerun::d3::prelude::*;
pub use forerun::d3::{
    BorrowedWorld, Doubt, Flight, Moment, Probe, ProbeError, PruneError, RapierSets, aim_line,
    rapier,
};
pub use random_edits::*;
pub use random_launches::*;
pub use random_levels::*;
pub use random_multibodies::*;
pub use random_soft_bodies::*;
pub use scenes::*;
pub use shapes::*;

pub use crate::seeds::*;

/// A box with these half extents, as deep as its longer side.
pub fn slab(half_width: f32, half_height: f32) -> ColliderBuilder {
    ColliderBuilder::cuboid(half_width, half_height, half_width.max(half_height))
}

/// A heightfield with these heights along x.
pub fn terrain(heights: [f32; 3]) -> ColliderBuilder {
    let heights = Array2::from_fn(2, 3, |_, column| heights[column]);
    ColliderBuilder::heightfield(heights, Vector::ONE)
}

/// A joint that turns in the xy plane.
pub fn hinge() -> RevoluteJointBuilder {
    RevoluteJointBuilder::new(Vector::Z)
}

/// A rate of turn in the xy plane.
pub fn spin(radians_per_second: f32) -> AngVector {
    Vector::Z * radians_per_second
}

/// A rate of turn about any axis.
pub fn any_spin(about_each_axis: [f32; 3]) -> AngVector {
    Vector::from_array(about_each_axis)
}

/// Ground 24 m across with this height at each x and z, as a mesh and as a heightfield.
pub fn hills(height: impl Fn(f32, f32) -> f32) -> [SharedShape; 2] {
    let heights = Array2::from_fn(25, 25, |z, x| height(x as f32 - 12.0, z as f32 - 12.0));
    let field = HeightField::new(heights, Vector::new(24.0, 1.0, 24.0));
    let (vertices, faces) = field.to_trimesh();
    let mesh = SharedShape::trimesh_with_flags(vertices, faces, TriMeshFlags::FIX_INTERNAL_EDGES);
    [mesh.unwrap(), SharedShape::new(field)]
}

/// The convex shapes that are built differently in each dimension, or that only this one has.
fn own_convex_shapes() -> Vec<SharedShape> {
    vec![
        SharedShape::round_cuboid(0.4, 0.3, 0.4, 0.1),
        SharedShape::cylinder(0.4, 0.5),
        SharedShape::round_cylinder(0.3, 0.4, 0.1),
        SharedShape::cone(0.4, 0.5),
        SharedShape::round_cone(0.3, 0.4, 0.1),
    ]
}

/// A soft box, a metre across.
pub fn jelly(centre: Vector) -> SoftBodyBuilder {
    SoftBodyBuilder::cuboid(centre, Vector::splat(0.5), 2, 2, 2)
}

/// A cloth, a metre across.
pub fn sheet(centre: Vector) -> SoftBodyBuilder {
    let corner = centre - Vector::new(0.5, 0.0, 0.5);
    SoftBodyBuilder::cloth(corner, at(0.2, 0.02), Vector::Z * 0.2, 6, 6)
}

/// Edits that name a missing particle, in the lists that only this dimension's soft bodies have.
pub const OWN_BAD_SOFT_INDICES: &[fn(&mut SoftBodyBuilder)] = &[
    |soft| soft.dihedrals.push([0, 1, 2, 99]),
    |soft| soft.wire.push([0, 99]),
];
