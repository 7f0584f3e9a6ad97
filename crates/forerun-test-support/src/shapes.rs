//! One shape of each kind, about a metre across and around its origin.

use super::*;

pub fn convex_shapes() -> Vec<SharedShape> {
    let [left, right, top] = corners();
    let mut shapes = vec![
        SharedShape::ball(0.5),
        SharedShape::capsule_y(0.3, 0.25),
        slab(0.5, 0.4).shape,
        SharedShape::triangle(left, right, top),
        SharedShape::round_triangle(left, right, top, 0.1),
        SharedShape::segment(left, top),
        SharedShape::convex_hull(&gem()).unwrap(),
        SharedShape::round_convex_hull(&gem(), 0.1).unwrap(),
    ];
    shapes.extend(own_convex_shapes());
    shapes
}

/// Those that levels are made of. The half-space is left out, as it has no size.
pub fn ground_shapes() -> Vec<SharedShape> {
    let outline = vec![[0, 1], [1, 2], [2, 0]];
    vec![
        compound_with(SharedShape::capsule_y(0.1, 0.2)),
        mesh(),
        SharedShape::polyline(corners().to_vec(), Some(outline)),
        terrain([0.1, -0.1, 0.1]).shape,
        voxels(),
    ]
}

pub fn compound_with(part: SharedShape) -> SharedShape {
    SharedShape::compound(vec![
        (Pose::from_translation(at(0.3, 0.0)), part),
        (Pose::from_translation(at(-0.2, 0.0)), slab(0.3, 0.2).shape),
    ])
}

/// A tetrahedron, or its outline in 2D.
pub fn mesh() -> SharedShape {
    let [left, right, top] = corners();
    let depth = Vector::ONE - at(1.0, 1.0);
    let front = [left, right, top].map(|corner| corner + depth * 0.3);
    let vertices = [&front[..], &[depth * -0.5]].concat();
    let faces = [[0, 1, 2], [0, 3, 1], [1, 3, 2], [2, 3, 0]];
    let count = if DIM == 2 { 1 } else { 4 };
    SharedShape::trimesh(vertices, faces[..count].to_vec()).unwrap()
}

pub fn voxels() -> SharedShape {
    let cells = [at(-0.2, -0.2), at(0.2, -0.2), at(0.2, 0.2)];
    SharedShape::voxels_from_points(Vector::splat(0.4), &cells)
}

/// A floor of voxels whose top is at y = 0.
pub fn voxel_floor() -> ColliderBuilder {
    let depth = Vector::ONE - at(1.0, 1.0);
    let row = |z: i8| (-3..3i8).map(move |x| at(f32::from(x), -1.0) + depth * f32::from(z));
    let cells = (-3..3).flat_map(row).map(|corner| (corner + 0.5) * 2.0);
    ColliderBuilder::voxels_from_points(Vector::splat(2.0), &Vec::from_iter(cells))
}

fn corners() -> [Vector; 3] {
    [at(-0.5, -0.3), at(0.5, -0.3), at(0.0, 0.5)]
}

fn gem() -> Vec<Vector> {
    let tips = Vector::AXES.into_iter().flat_map(|axis| [axis, -axis]);
    tips.map(|tip| tip * 0.5).collect()
}
