//! Queries between an edit and the next step.

use rapier::parry::query::{NonlinearRigidMotion, ShapeCastOptions};

use super::*;

/// What each kind of query finds around a point.
fn found_at(world: &World, point: Vector) -> [Option<ColliderHandle>; 10] {
    let filter = QueryFilter::default();
    let ray = Ray::new(point + Vector::Y * 2.0, -Vector::Y);
    let (dot, above) = (Ball::new(0.1), Pose::from_translation(ray.origin));
    let sweep = ShapeCastOptions::with_max_time_of_impact(2.0);
    let fall = NonlinearRigidMotion::new(above, Vector::ZERO, ray.dir, spin(0.0));
    let (there, around) = (Pose::from_translation(point), Aabb::new(point, point));
    [
        world.cast_ray(&ray, 2.0, true, filter).map(|hit| hit.0),
        world
            .cast_ray_and_get_normal(&ray, 2.0, true, filter)
            .map(|hit| hit.0),
        world
            .intersect_ray(ray, 2.0, true, filter)
            .next()
            .map(|hit| hit.0),
        world
            .cast_shape(&above, ray.dir, &dot, sweep, filter)
            .map(|hit| hit.0),
        world
            .cast_shape_nonlinear(&fall, &dot, 0.0, 2.0, true, filter)
            .map(|hit| hit.0),
        world
            .project_point(point, 1.0, true, filter)
            .map(|hit| hit.0),
        world
            .project_point_and_get_feature(point, filter, 1.0)
            .map(|hit| hit.0),
        world.intersect_point(point, filter).next().map(|hit| hit.0),
        world
            .intersect_shape(there, &dot, filter)
            .next()
            .map(|hit| hit.0),
        world
            .intersect_aabb_conservative(around, filter)
            .next()
            .map(|hit| hit.0),
    ]
}

/// Also in a fork and a loaded copy, which then go on as a world that was never asked.
#[track_caller]
fn assert_finds(world: &World, point: Vector, expected: Option<ColliderHandle>) {
    let unasked = world.clone();
    for copy in [world, &world.clone(), &reloaded(world)] {
        assert_eq!(found_at(copy, point), [expected; 10]);
        assert_continue_equally(copy.clone(), unasked.clone(), 2);
    }
}

/// A floating box at the origin, and another far off.
fn stepped_box() -> (World, RigidBodyHandle, ColliderHandle) {
    let mut world = World::new();
    world.set_gravity(Vector::ZERO).unwrap();
    add_box(&mut world, -20.0, 0.0);
    let (body, collider) = world.insert(dynamic_at(0.0, 0.0), slab(0.5, 0.5)).unwrap();
    world.step();
    (world, body, collider)
}

#[test]
fn a_new_collider_is_found_at_once_unless_the_world_is_plain() {
    let (mut world, ..) = stepped_box();
    let (_, new) = world.insert(fixed_at(9.0, 0.0), slab(0.5, 0.5)).unwrap();
    assert_finds(&world, at(9.0, 0.0), Some(new));
    let ray = Ray::new(at(9.0, 2.0), -Vector::Y);
    let hit = world.query_pipeline().cast_ray(&ray, 9.0, true);
    assert_eq!(hit, Some((new, 1.5)));

    let mut world = uncorrected(World::new());
    let new = world.insert_collider(slab(0.5, 0.5), None).unwrap();
    assert_finds(&world, Vector::ZERO, None);
    world.set_plain_rapier(false);
    assert_finds(&world, Vector::ZERO, Some(new));
}

#[test]
fn a_collider_is_found_only_where_it_was_moved_to() {
    type Move = fn(&mut World, RigidBodyHandle, ColliderHandle);
    let moves: [Move; 6] = [
        |world, body, _| world[body].set_translation(at(9.0, 0.0), true),
        |world, body, _| {
            world[body].set_translation(at(9.0, 0.0), true);
            add_box(world, 40.0, 0.0);
        },
        |world, _, _| {
            for (_, body) in world.rigid_bodies_mut() {
                body.set_translation(body.translation() + at(9.0, 0.0), true);
            }
        },
        |world, _, collider| world[collider].set_translation_wrt_parent(at(9.0, 0.0)),
        |world, _, collider| {
            world.set_collider_parent(collider, None).unwrap();
            world[collider].set_translation(at(9.0, 0.0));
        },
        |world, _, collider| {
            let other = world.insert_body(fixed_at(9.0, 0.0)).unwrap();
            world.set_collider_parent(collider, Some(other)).unwrap();
        },
    ];
    for make_move in moves {
        let (mut world, body, collider) = stepped_box();
        assert_finds(&world, Vector::ZERO, Some(collider));
        make_move(&mut world, body, collider);
        assert_finds(&world, Vector::ZERO, None);
        assert_finds(&world, at(9.0, 0.0), Some(collider));
    }
}

#[test]
fn a_collider_is_found_as_it_grows_is_disabled_is_enabled_and_is_replaced() {
    let (mut world, body, collider) = stepped_box();
    world[collider].set_shape(slab(5.0, 0.5).shape);
    assert_finds(&world, at(4.0, 0.0), Some(collider));
    world[body].set_enabled(false);
    assert_finds(&world, Vector::ZERO, None);
    world.step();
    world[body].set_enabled(true);
    assert_finds(&world, Vector::ZERO, Some(collider));
    world.step();
    world.remove_body(body);
    assert_finds(&world, Vector::ZERO, None);
    let (_, heir) = world.insert(fixed_at(9.0, 0.0), slab(0.5, 0.5)).unwrap();
    assert_finds(&world, Vector::ZERO, None);
    assert_finds(&world, at(9.0, 0.0), Some(heir));
}

#[test]
fn the_nearer_of_a_moved_and_an_unmoved_collider_is_hit_and_filters_apply_to_both() {
    let (mut world, body, moved) = stepped_box();
    let still = world.insert_collider(slab(0.5, 0.5), None).unwrap();
    let ray = Ray::new(at(0.0, 9.0), -Vector::Y);
    for (height, first, second) in [(3.0, moved, still), (-3.0, still, moved)] {
        world[body].set_translation(at(0.0, height), true);
        let hit = |filter| world.cast_ray(&ray, 99.0, true, filter).unwrap().0;
        assert_eq!(hit(QueryFilter::default()), first);
        assert_eq!(hit(QueryFilter::default().exclude_collider(first)), second);
    }
}

/// A loaded world has no notes of what was moved, so it is the plain twin.
#[test]
fn queries_after_random_edits_agree_with_those_of_a_loaded_copy() {
    fn ground_plan(world: &World) -> Vec<Option<(ColliderHandle, f32)>> {
        let ray_at = |x: i8| Ray::new(at(f32::from(x) / 4.0, 30.0), -Vector::Y);
        let cast = |ray: Ray| world.cast_ray(&ray, 99.0, true, QueryFilter::default());
        Vec::from_iter((-20..20).map(ray_at).map(cast))
    }
    for_each_seed(6, |rng| {
        let mut world = random_world(rng);
        for _ in 0..80 {
            random_edit(&mut world, rng);
            assert_eq!(ground_plan(&world), ground_plan(&reloaded(&world)));
            if rng.chance(0.3) {
                world.step();
            }
        }
    });
}

#[test]
fn a_probe_is_exact_against_a_collider_that_was_inserted_and_then_moved() {
    let mut world = World::new();
    let ground = world.insert_collider(slab(9.0, 0.5), None).unwrap();
    world[ground].set_translation(at(0.0, -1.0));
    let probe = world.probe(dynamic_at(0.0, 1.0), ColliderBuilder::ball(0.5));
    let flight = probe.run(60).unwrap();
    let ball = add_ball(&mut world, 0.0, 1.0);
    step(&mut world, 60);
    assert_eq!(flight.doubt(), None);
    let end = flight.trajectory().path().last();
    assert_eq!(end, Some(world[ball].translation()));
}

#[test]
fn a_shape_that_is_cast_from_afar_does_not_crawl_to_voxels() {
    let mut world = World::new();
    world.insert_collider(voxel_floor(), None).unwrap();
    world.step();
    let time_from = |height: f32| {
        let (start, ball) = (Pose::from_translation(at(0.3, height)), Ball::new(0.5));
        let options = rapier::parry::query::ShapeCastOptions::default();
        let hit = world.cast_shape(&start, -Vector::Y, &ball, options, QueryFilter::default());
        hit.map(|(_, hit)| hit.time_of_impact)
    };
    for height in [0.6, 3.0, 500.0, 1e6] {
        assert!((time_from(height).unwrap() - (height - 0.5)).abs() < 1e-3 + 1e-6 * height);
    }
    // Parry alone would take billions of steps, and rounding leaves no answer to check.
    assert!(time_from(1e12).is_none_or(|time| time > 9e11));
}
