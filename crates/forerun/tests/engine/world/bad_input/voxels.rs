//! Balls and voxels, which may not share a plain world.

use super::*;

#[test]
fn balls_and_voxels_are_kept_apart_and_the_advised_capsule_works() {
    let cells: Vec<Vector> = (-20..20).map(|x| at(x as f32 + 0.5, -0.5)).collect();
    let voxels = || ColliderBuilder::voxels_from_points(Vector::ONE, &cells);
    let mut world = uncorrected(World::new());
    let ball = add_ball(&mut world, 0.0, 2.0);
    assert_eq!(
        refusal(&mut world, |world| world.insert_collider(voxels(), None)),
        WorldError::BallWithVoxels
    );
    world.remove_body(ball);
    world.insert_collider(voxels(), None).unwrap();
    let start = || {
        RigidBodyBuilder::dynamic()
            .translation(Vector::splat(0.5) + Vector::Y)
            .linvel(at(3.0, 0.0))
    };
    assert_eq!(
        refusal(&mut world, |world| world
            .insert(start(), ColliderBuilder::ball(0.5))),
        WorldError::BallWithVoxels
    );

    let (capsule, collider) = world
        .insert(start(), ColliderBuilder::capsule_y(0.0, 0.5))
        .unwrap();
    step(&mut world, 120);
    assert!((world[capsule].translation().y - 0.5).abs() < 0.05);
    world[collider].set_shape(SharedShape::ball(0.5));
    world.step();
    assert!(world.events().contains(&Event::ColliderDisabled(collider)));
}

#[test]
fn voxels_can_be_edited_beside_a_ball_that_they_got_disabled() {
    let mut world = uncorrected(World::new());
    let voxels = ColliderBuilder::voxels_from_points(Vector::ONE, &[at(0.5, -0.5)]);
    let ground = world.insert_collider(voxels, None).unwrap();
    let body = add_box(&mut world, 0.0, 3.0);
    let ball = world[body].colliders()[0];
    world[ball].set_shape(SharedShape::ball(0.5));
    for _ in 0..2 {
        world[ground].set_friction(0.2);
        world.step();
        assert!(world[ground].is_enabled() && !world[ball].is_enabled());
    }
    world[ball].set_enabled(true);
    world.step();
    assert_eq!(world.events(), [Event::ColliderDisabled(ball)]);
}

#[test]
fn a_ball_on_a_disabled_body_still_keeps_voxels_out() {
    let mut world = uncorrected(World::new());
    let ball = add_ball(&mut world, 0.0, 3.0);
    world[ball].set_enabled(false);
    world.step();
    let voxels = ColliderBuilder::voxels_from_points(Vector::ONE, &[at(0.5, -0.5)]);
    let error = refusal(&mut world, |world| world.insert_collider(voxels, None));
    assert_eq!(error, WorldError::BallWithVoxels);
}
