//! Every kind of shape, in each dimension.

use forerun_view::{Scene, Viewer, outlines};

use super::dimension::*;
use crate::support::{MAGENTA, data_of, extent, is_magenta, pixels_where};

const PIXELS_A_METRE: f32 = 50.0;

/// The shape, turned and moved off its body's origin.
fn world_with(shape: SharedShape) -> (World, RigidBodyHandle, ColliderHandle) {
    let mut world = World::new();
    let body = RigidBodyBuilder::fixed()
        .translation(at(5.0, 3.0))
        .rotation(spin(0.3));
    let collider = ColliderBuilder::new(shape)
        .translation(at(0.2, 0.1))
        .rotation(spin(-0.7));
    let (body, collider) = world.insert(body, collider).unwrap();
    (world, body, collider)
}

fn every_shape() -> impl Iterator<Item = SharedShape> {
    convex_shapes().into_iter().chain(ground_shapes())
}

#[test]
fn a_picture_fills_the_box_around_the_outline() {
    for shape in every_shape() {
        let (world, body, _) = world_with(shape.clone());
        let scene = Scene::new(&world)
            .colour(MAGENTA, [body])
            .seen_from(Vector::AXES[DIM - 1]);
        let picture = scene
            .size([150, 150])
            .around(at(5.0, 3.0), 150.0 / PIXELS_A_METRE)
            .draw()
            .unwrap();
        let drawn = extent(&pixels_where(&picture, is_magenta));

        let ends = outlines(&world).remove(0).lines.concat();
        let lined =
            Aabb::from_points(ends.iter().map(|&end| *world[body].position() * end)).extents();
        for axis in 0..2 {
            let error = drawn[axis] as f32 - lined[axis] * PIXELS_A_METRE;
            assert!(
                error.abs() < 4.0,
                "{:?} is {error} pixels off",
                shape.shape_type()
            );
        }
    }
}

#[test]
fn the_outline_of_a_convex_shape_lies_on_its_surface() {
    for shape in convex_shapes() {
        let (world, body, collider) = world_with(shape.clone());
        let outline = outlines(&world).remove(0);
        assert_eq!((outline.body, outline.is_sensor), (Some(body), false));
        let ends = Vec::from_iter(
            outline
                .lines
                .concat()
                .into_iter()
                .map(|end| *world[body].position() * end),
        );
        let pose = world[collider].position();
        let support = shape.as_support_map().unwrap();
        for way in Vector::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(|axis| pose.rotation * axis)
        {
            let reach = ends.iter().map(|end| end.dot(way)).fold(f32::MIN, f32::max);
            let error = reach - support.support_point(pose, way).dot(way);
            assert!(
                error.abs() < 0.01,
                "{:?} is {error} m off",
                shape.shape_type()
            );
        }
    }
}

#[test]
fn a_box_has_only_its_edges() {
    let (world, ..) = world_with(slab(1.0, 2.0).shape);
    assert_eq!(outlines(&world)[0].lines.len(), [4, 12][DIM - 2]);
}

#[test]
fn a_half_space_and_a_soft_body_are_drawn() {
    let mut world = World::new();
    let (ground, _) = world
        .insert(
            RigidBodyBuilder::fixed(),
            ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
        )
        .unwrap();
    world.insert_soft_body(jelly(at(0.0, 2.0))).unwrap();
    let soft = Vec::from_iter(
        world
            .rigid_bodies()
            .map(|(body, _)| body)
            .filter(|&body| body != ground),
    );
    let prediction = world.fork().run(5).unwrap();
    let scene = Scene::new(&world)
        .prediction(&prediction)
        .seen_from(Vector::AXES[DIM - 1])
        .size([200, 200])
        .around(at(0.0, 1.0), 4.0);
    let extent_of = |bodies: &[RigidBodyHandle]| {
        extent(&pixels_where(
            &scene
                .clone()
                .colour(MAGENTA, bodies.to_vec())
                .draw()
                .unwrap(),
            is_magenta,
        ))
    };
    assert!(extent_of(&[ground])[0] == 200 && extent_of(&[ground])[1].abs_diff(50) <= 2);
    assert!(
        (48..70).contains(&extent_of(&soft)[0]),
        "{:?}",
        extent_of(&soft)
    );
}

#[test]
fn wild_poses_break_no_picture_or_page() {
    for wild in [f32::NAN, f32::INFINITY, -f32::MAX, 1e30, 1e8] {
        let (mut world, sound, _) = world_with(SharedShape::ball(0.5));
        // A world refuses voxels beside a ball.
        for shape in every_shape().filter(|shape| shape.as_voxels().is_none()) {
            let (body, _) = world
                .insert(RigidBodyBuilder::dynamic(), ColliderBuilder::new(shape))
                .unwrap();
            world[body].set_translation(at(wild, wild), true);
        }
        let scene = Scene::new(&world).colour(MAGENTA, [sound]).size([200, 200]);
        let [whole, near] =
            [scene.clone(), scene.around(at(5.0, 3.0), 4.0)].map(|scene| scene.draw().unwrap());
        assert!(!whole.to_png().is_empty());
        assert!(!whole.to_svg().contains("NaN") && !whole.to_svg().contains("inf"));
        assert!(extent(&pixels_where(&near, is_magenta))[0].abs_diff(51) <= 2);
        assert!(wild.is_finite() || near.notes()[0].contains("not finite"));

        let viewer = Viewer::inputs(&world, &[]).unwrap();
        assert!(wild.is_finite() || format!("{viewer:?}").contains("not finite"));
        let data = data_of(&viewer);
        assert!(data["views"][0]["min"][0].is_f64() && data["views"][0]["max"][1].is_f64());
    }
}
