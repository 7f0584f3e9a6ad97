//! Rays along the lines between triangles.

use super::*;

/// The cells of `hills` are one wide, which rounds too well to show the fault.
const SCALE: f32 = 0.73;

fn height(x: f32, z: f32) -> f32 {
    0.3 * (0.9 * x).sin() + 0.2 * (0.7 * z).cos()
}

/// A mesh, or in 2D a polyline, and a heightfield.
fn grounds() -> [SharedShape; 2] {
    let scaled = |shape: SharedShape| shape.scale_dyn(Vector::splat(SCALE), 1).unwrap();
    hills(height).map(|shape| SharedShape(scaled(shape).into()))
}

fn world_of(ground: &SharedShape, pose: Pose, is_plain: bool) -> World {
    let mut world = World::new();
    world.set_plain_rapier(is_plain);
    let collider = ColliderBuilder::new(ground.clone()).position(pose);
    world.insert_collider(collider, None).unwrap();
    world.step();
    world
}

/// The ground's vertices, the outermost too, and the middles of its edges along x.
fn points_on_lines() -> impl Iterator<Item = Vector> {
    let rows = if DIM == 2 { 0..=0 } else { -12..=12i8 };
    rows.flat_map(|row| (-24..=24i8).map(move |half| (f32::from(half) / 2.0, f32::from(row))))
        .map(|(x, z)| {
            let y = f32::midpoint(height(x.floor(), z), height(x.ceil(), z));
            Vector::from_slice(&[x, y, z]) * SCALE
        })
}

/// How many vertical rays fail to find the ground at its height, in any of the three queries.
fn misses(world: &World, pose: Pose) -> usize {
    let filter = QueryFilter::default();
    let is_missed = |point: &Vector| {
        let ray = Ray::new(point + Vector::Y * 5.0, -Vector::Y).transform_by(&pose);
        let with_normal = world.cast_ray_and_get_normal(&ray, 9.0, true, filter);
        let of_all = world.intersect_ray(ray, 9.0, true, filter).next();
        let times = [
            world.cast_ray(&ray, 9.0, true, filter).map(|hit| hit.1),
            with_normal.map(|hit| hit.1.time_of_impact),
            of_all.map(|hit| hit.2.time_of_impact),
        ];
        let is_right = |time: &Option<f32>| time.is_some_and(|time| (time - 5.0).abs() < 1e-4);
        !times.iter().all(is_right)
    };
    points_on_lines().filter(is_missed).count()
}

#[test]
fn vertical_rays_on_grid_lines_hit_unless_the_world_is_plain() {
    let mut plain_misses = 0;
    for ground in grounds() {
        for pose in [Pose::IDENTITY, Pose::new(at(3.3, -1.7), spin(0.4))] {
            let kind = ground.shape_type();
            assert_eq!(misses(&world_of(&ground, pose, false), pose), 0, "{kind:?}");
            plain_misses += misses(&world_of(&ground, pose, true), pose);
        }
    }
    assert!(plain_misses > 0);
}

#[test]
fn vertical_rays_between_voxels_hit_unless_the_world_is_plain() {
    let flat = |point: Vector| point.with_y(0.0);
    let centres = points_on_lines().map(|point| flat(point) - Vector::splat(SCALE / 2.0));
    let ground = SharedShape::voxels_from_points(Vector::splat(SCALE), &Vec::from_iter(centres));
    let [corrected, plain] = [false, true].map(|is_plain| {
        let world = world_of(&ground, Pose::IDENTITY, is_plain);
        let is_missed = |point: &Vector| {
            let ray = Ray::new(flat(*point) + Vector::Y * 5.0, -Vector::Y);
            let hit = world.cast_ray(&ray, 9.0, true, QueryFilter::default());
            hit.is_none_or(|(_, time)| (time - 5.0).abs() > 1e-4)
        };
        points_on_lines().filter(is_missed).count()
    });
    assert!(corrected == 0 && plain > 0, "{corrected} and {plain}");
}

#[test]
fn a_ray_does_not_slip_through_to_a_lower_floor_of_the_same_mesh() {
    let [mesh, _] = grounds();
    let lowered = |vertices: &[Vector]| {
        let lower = vertices.iter().map(|vertex| vertex - Vector::Y);
        Vec::from_iter(vertices.iter().copied().chain(lower))
    };
    fn twice<const N: usize>(indices: &[[u32; N]], count: usize) -> Vec<[u32; N]> {
        let lower = indices
            .iter()
            .map(|corners| corners.map(|corner| corner + count as u32));
        indices.iter().copied().chain(lower).collect()
    }
    let floors = if let Some(mesh) = mesh.as_trimesh() {
        let faces = twice(mesh.indices(), mesh.vertices().len());
        SharedShape::trimesh(lowered(mesh.vertices()), faces).unwrap()
    } else {
        let line = mesh.as_polyline().unwrap();
        let edges = twice(line.indices(), line.vertices().len());
        SharedShape::polyline(lowered(line.vertices()), Some(edges))
    };
    let pose = Pose::new(at(3.3, -1.7), spin(0.4));
    assert_eq!(misses(&world_of(&floors, pose, false), pose), 0);
}

#[test]
fn rays_that_fall_short_leave_the_ground_or_pass_beside_it_still_miss() {
    for ground in grounds() {
        let world = world_of(&ground, Pose::IDENTITY, false);
        let cast = |origin: Vector, direction: Vector, reach: f32| {
            let ray = Ray::new(origin, direction);
            world.cast_ray(&ray, reach, true, QueryFilter::default())
        };
        for point in points_on_lines() {
            assert_eq!(cast(point + Vector::Y, -Vector::Y, 0.999), None);
            assert_eq!(cast(point + Vector::Y * 2e-6, Vector::Y, 9.0), None);
        }
        assert_eq!(cast(at(12.0 * SCALE + 0.001, 5.0), -Vector::Y, 9.0), None);
    }
}

#[test]
fn any_other_ray_gives_what_rapier_gives() {
    let mut rng = forerun::Rng::new(3);
    for (ground, is_plain) in grounds().iter().flat_map(|one| [(one, false), (one, true)]) {
        let world = world_of(ground, Pose::IDENTITY, is_plain);
        for _ in 0..300 {
            let mut near = || Vector::from_slice(&[(); 3].map(|()| rng.range(-1.0..1.0)));
            let ray = Ray::new(near() * 3.0 + Vector::Y * 4.0, near() - Vector::Y * 1.5);
            let ours = world.cast_ray(&ray, 99.0, true, QueryFilter::default());
            assert_eq!(ours, world.query_pipeline().cast_ray(&ray, 99.0, true));
        }
    }
}
