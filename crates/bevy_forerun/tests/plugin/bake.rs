//! Colliders from meshes and scenes.

use bevy::asset::RenderAssetUsages;
use bevy::gltf::GltfPlugin;
use bevy::mesh::{Indices, MeshPlugin, PrimitiveTopology};
use bevy::prelude::*;
use bevy::world_serialization::WorldSerializationPlugin;
use bevy_forerun::d3::prelude::*;
use bevy_forerun::{BakeError, d2};

use crate::support::*;

/// The height at which a ball of radius 0.1 ends, when dropped at `x`.
fn resting_height(colliders: impl IntoIterator<Item = ColliderBuilder>, x: f32) -> f32 {
    let mut world = SimWorld::new();
    for collider in colliders {
        world.insert_collider(collider, None).unwrap();
    }
    let dropped = RigidBodyBuilder::dynamic().translation(Vec3::new(x, 3.0, 0.1));
    let (ball, _) = world.insert(dropped, ColliderBuilder::ball(0.1)).unwrap();
    (0..90).for_each(|_| world.step());
    world[ball].translation().y
}

fn mesh_of(topology: PrimitiveTopology, positions: &[[f32; 3]]) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions.to_vec())
}

#[test]
fn a_ball_rests_on_a_baked_mesh() {
    let cube = Mesh::from(Cuboid::from_length(2.0));
    for mesh in [cube.clone().with_duplicated_vertices(), cube] {
        for fit in [Fit::Triangles, Fit::ConvexHull] {
            let height = resting_height([bake_mesh(&mesh, fit).unwrap()], 0.3);
            assert!((height - 1.1).abs() < 0.01, "{fit:?}: {height}");
        }
    }
}

#[test]
fn a_ball_rests_on_either_side_of_a_triangle() {
    let [a, b, c] = [[-5.0, 0.0, -5.0], [0.0, 0.0, 5.0], [5.0, 0.0, -5.0]];
    for corners in [[a, b, c], [a, c, b]] {
        let sheet = mesh_of(PrimitiveTopology::TriangleList, &corners);
        let height = resting_height([bake_mesh(&sheet, Fit::Triangles).unwrap()], 0.3);
        assert!((height - 0.1).abs() < 0.01, "{corners:?}: {height}");
    }
}

#[test]
fn a_flat_mesh_has_its_area_in_2d() {
    for fit in [Fit::Triangles, Fit::ConvexHull] {
        let collider = d2::bake_mesh(&Rectangle::new(2.0, 3.0).into(), fit).unwrap();
        assert!((collider.build().volume() - 6.0).abs() < 1e-4);
    }
}

#[test]
fn a_mesh_that_is_not_sound_is_refused() {
    use PrimitiveTopology::{LineList, TriangleList};

    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let past_the_end =
        mesh_of(TriangleList, &corners).with_inserted_indices(Indices::U16(vec![0, 1, 3]));
    for (mesh, error) in [
        (mesh_of(LineList, &corners), BakeError::NotTriangles),
        (Mesh::new(TriangleList, default()), BakeError::NotTriangles),
        (mesh_of(TriangleList, &[]), BakeError::Degenerate),
        (mesh_of(TriangleList, &[[1.0; 3]; 3]), BakeError::Degenerate),
        (
            mesh_of(TriangleList, &[[f32::NAN; 3]; 3]),
            BakeError::BadVertex,
        ),
        (past_the_end, BakeError::BadVertex),
    ] {
        for fit in [Fit::Triangles, Fit::ConvexHull] {
            assert_eq!(bake_mesh(&mesh, fit).unwrap_err(), error);
            assert_eq!(d2::bake_mesh(&mesh, fit).unwrap_err(), error);
        }
    }
    let flat = bake_mesh(&mesh_of(TriangleList, &corners), Fit::ConvexHull);
    assert_eq!(flat.err(), Some(BakeError::Degenerate));
}

/// The corners of a square that faces up, in the order of a strip.
fn square(x: f32) -> [[f32; 3]; 4] {
    [
        [x, 0.0, -1.0],
        [x, 0.0, 1.0],
        [x + 2.0, 0.0, -1.0],
        [x + 2.0, 0.0, 1.0],
    ]
}

#[test]
fn a_strip_gives_triangles_that_face_one_way_and_none_across_its_gaps() {
    let strip = mesh_of(
        PrimitiveTopology::TriangleStrip,
        &[square(0.0), square(4.0)].concat(),
    );
    for indices in [
        Indices::U16(vec![0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]),
        Indices::U32(vec![0, 1, 2, 3, u32::MAX, 4, 5, 6, 7]),
        Indices::U32(vec![0, 1, 2, 3, 3, 4, 4, 5, 6, 7]),
    ] {
        let mesh = strip.clone().with_inserted_indices(indices);
        let collider = bake_mesh(&mesh, Fit::Triangles).unwrap();
        let triangles = collider.shape.as_trimesh().unwrap().triangles();
        let normals = triangles.map(|triangle| triangle.normal().unwrap());
        assert_eq!(Vec::from_iter(normals), [Vec3::Y; 4]);
        assert!(resting_height([collider], 3.0) < -1.0);
    }
}

#[test]
fn a_scene_skips_lines_and_points_and_names_the_entity_of_a_bad_mesh() {
    use PrimitiveTopology::{LineList, LineStrip, PointList, TriangleList, TriangleStrip};

    let (mut scene, mut meshes) = (World::new(), Assets::<Mesh>::default());
    let [.., strip] = [PointList, LineList, LineStrip, TriangleStrip].map(|topology| {
        let mesh = meshes.add(mesh_of(topology, &square(0.0)));
        scene.spawn(Mesh3d(mesh)).id()
    });
    let [(entity, collider)] = &bake_scene(&scene, &meshes, Fit::Triangles).unwrap()[..] else {
        panic!("only the strip has a collider");
    };
    assert_eq!(*entity, strip);
    assert!((resting_height([collider.clone()], 1.5) - 0.1).abs() < 0.01);

    let node = scene.spawn(Name::new("Ramp")).id();
    let mesh = meshes.add(mesh_of(TriangleList, &[[f32::NAN; 3]; 3]));
    let bad = scene.spawn((Mesh3d(mesh), ChildOf(node))).id();
    let error = bake_scene(&scene, &meshes, Fit::Triangles).unwrap_err();
    assert!(matches!(error, BakeError::InScene { entity, .. } if entity == bad));
    assert_eq!(
        error.to_string(),
        format!("Ramp ({bad}) cannot be baked: {}", BakeError::BadVertex)
    );
}

/// The file has one square, facing up: as a floor, as a shelf under a moved parent, and mirrored.
#[test]
fn a_gltf_scene_is_baked_whole_in_place_and_in_order() {
    let mut app = headless_app();
    let assets = AssetPlugin {
        file_path: "tests/plugin".into(),
        ..default()
    };
    app.add_plugins((
        assets,
        MeshPlugin,
        WorldSerializationPlugin,
        GltfPlugin::default(),
    ));
    app.finish();
    let server = app.world().resource::<AssetServer>().clone();
    let scene: Handle<WorldAsset> = server.load("shelves.gltf#Scene0");
    while !server.is_loaded_with_dependencies(&scene) {
        assert!(
            !server.load_state(&scene).is_failed(),
            "{:?}",
            server.load_state(&scene)
        );
        app.update();
    }
    let scene = &app
        .world()
        .resource::<Assets<WorldAsset>>()
        .get(&scene)
        .unwrap()
        .world;
    let early = bake_scene(scene, &Assets::default(), Fit::Triangles);
    assert_eq!(early.err(), Some(BakeError::NotLoaded));

    let parts = bake_scene(scene, app.world().resource(), Fit::Triangles).unwrap();
    let node_of = |entity| scene.get::<ChildOf>(entity).unwrap().parent();
    let names = parts
        .iter()
        .map(|&(entity, _)| scene.get::<Name>(node_of(entity)).unwrap().as_str());
    assert_eq!(names.collect::<Vec<_>>(), ["Floor", "Shelf", "Mirrored"]);
    for (x, height) in [(0.5, 0.1), (5.5, 2.1), (-5.5, 1.1), (9.0, 0.1)] {
        let real = resting_height(parts.iter().map(|(_, collider)| collider.clone()), x);
        assert!((real - height).abs() < 0.01, "at {x}: {real}");
    }
}
