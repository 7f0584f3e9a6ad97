//! Heightfields and voxels, against the shapes that plain rapier lets pass through them.

use super::*;

fn flat_field() -> SharedShape {
    let [_, field] = hills(|_, _| 0.0);
    field
}

/// Their tops are at y = 0.
fn grids() -> [SharedShape; 4] {
    let as_part = |grid| SharedShape::compound(vec![(Pose::IDENTITY, grid)]);
    let (field, voxels) = (flat_field(), voxel_floor().shape);
    [
        as_part(field.clone()),
        as_part(voxels.clone()),
        field,
        voxels,
    ]
}

fn weighted(shape: &SharedShape) -> ColliderBuilder {
    ColliderBuilder::new(shape.clone()).mass_properties(MassProperties::from_ball(1.0, 0.5))
}

fn dropped() -> RigidBodyBuilder {
    dynamic_at(0.3, 0.7).angular_damping(2.0)
}

/// Plays, and returns how many events were of a kind.
fn count_in(world: &mut World, ticks: u32, is_kind: fn(&Event) -> bool) -> usize {
    let count_in_tick = |_| {
        world.step();
        world.events().iter().copied().filter(is_kind).count()
    };
    (0..ticks).map(count_in_tick).sum()
}

fn is_unsupported(event: &Event) -> bool {
    matches!(event, Event::CollisionUnsupported(_))
}

#[test]
fn every_kind_of_shape_lands_on_every_grid_whichever_came_first() {
    let solids = [SharedShape::ball(0.3), slab(0.3, 0.3).shape];
    let shapes = [
        ground_shapes(),
        solids.into(),
        vec![compound_with(voxels())],
    ]
    .concat();
    let mut wrong = Vec::new();
    for (index, grid) in grids().into_iter().enumerate() {
        for (shape, is_grid_first) in shapes.iter().flat_map(|one| [(one, true), (one, false)]) {
            let mut world = World::new();
            let ground = ColliderBuilder::new(grid.clone());
            if is_grid_first {
                world.insert_collider(ground.clone(), None).unwrap();
            }
            let (body, _) = world.insert(dropped(), weighted(shape)).unwrap();
            if !is_grid_first {
                world.insert_collider(ground, None).unwrap();
            }
            let reports = count_in(&mut world, 25, is_unsupported);
            assert_continue_equally(reloaded(&world), world.clone(), 5);
            step(&mut world, 60);
            let height = world[body].translation().y;
            if reports > 0 || !(-0.05..0.6).contains(&height) {
                wrong.push((index, shape.shape_type(), reports, height));
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_mesh_comes_to_rest_on_a_grid_and_a_probe_of_it_is_exact() {
    for grid in [flat_field(), voxel_floor().shape] {
        let mut world = World::new();
        let ground = ColliderBuilder::new(grid);
        world.insert_collider(ground, None).unwrap();
        let flight = world.probe(dropped(), weighted(&mesh())).run(400).unwrap();
        let (body, collider) = world.insert(dropped(), weighted(&mesh())).unwrap();
        let landing = flight.events().iter().find(|it| it.event.is_hit(body));
        assert!(landing.unwrap().tick <= u64::from(flight.exact_ticks()));
        step(&mut world, flight.exact_ticks());
        let sample = flight.trajectory().at_tick(world.tick()).unwrap();
        assert_eq!(sample.pose, *world[body].position());

        step(&mut world, 400);
        let corners = world[collider].shape().as_trimesh().unwrap().vertices();
        let heights = corners.iter().map(|&it| (world[body].position() * it).y);
        let bottom = heights.fold(f32::MAX, f32::min);
        assert!(world[body].is_sleeping() && bottom.abs() < 0.01, "{bottom}");
    }
}

#[test]
fn a_soft_body_lands_on_every_grid_as_on_a_box() {
    let height_on = |ground: ColliderBuilder| {
        let mut world = World::new();
        world.insert_collider(ground, None).unwrap();
        let soft = world.insert_soft_body(jelly(at(0.2, 1.1))).unwrap();
        assert_eq!(count_in(&mut world, 90, is_unsupported), 0);
        world.soft_bodies[soft].center_of_mass().y
    };
    let expected = height_on(slab(9.0, 0.5).translation(at(0.0, -0.5)));
    for (index, grid) in grids().into_iter().enumerate() {
        let height = height_on(ColliderBuilder::new(grid));
        assert!((height - expected).abs() < 0.01, "{index}: {height}");
    }
}

#[test]
fn a_heightfield_senses_every_shape_unless_the_world_is_plain() {
    let crossings = |mut world: World, sensor: &SharedShape, shape: &SharedShape| {
        let sensor = ColliderBuilder::new(sensor.clone()).sensor(true);
        world.insert_collider(sensor, None).unwrap();
        let sinking = dynamic_at(0.3, 1.0).gravity_scale(0.0).rotation(spin(0.5));
        let sinking = sinking.linvel(at(0.0, -3.0));
        world.insert(sinking, weighted(shape)).unwrap();
        count_in(&mut world, 40, |event| {
            matches!(event, Event::SensorEntered(_) | Event::SensorExited(_))
        })
    };
    let [field_as_part, _, field, _] = grids();
    for shape in [convex_shapes(), ground_shapes()].concat() {
        let kind = shape.shape_type();
        assert_eq!(crossings(World::new(), &field, &shape), 2, "{kind:?}");
        assert_eq!(
            crossings(World::new(), &field_as_part, &shape),
            2,
            "{kind:?}"
        );
    }
    assert_eq!(
        crossings(uncorrected(World::new()), &field, &slab(0.3, 0.3).shape),
        0
    );
}

#[test]
fn a_box_overlaps_a_heightfield_in_a_query() {
    let mut world = World::new();
    let ground = ColliderBuilder::new(flat_field());
    world.insert_collider(ground, None).unwrap();
    let cube = slab(0.3, 0.3).shape;
    for (height, expected) in [(0.29, 1), (0.31, 0)] {
        let pose = Pose::from_translation(at(0.2, height));
        let found = world.intersect_shape(pose, &*cube, QueryFilter::default());
        assert_eq!(found.count(), expected);
    }
}

/// Small voxels, and four balls that fall on them.
fn balls_on_voxels() -> (World, Vec<RigidBodyHandle>) {
    let rows = if DIM == 2 { 0..1 } else { -20..20i8 };
    let cell = |x: i8, z: i8| Vector::from_slice(&[x, -1, z].map(|it| (f32::from(it) + 0.5) / 2.0));
    let cells = Vec::from_iter(rows.flat_map(|z| (-60..60).map(move |x| cell(x, z))));
    let mut world = World::new();
    let ground = ColliderBuilder::voxels_from_points(Vector::splat(0.5), &cells);
    world.insert_collider(ground, None).unwrap();
    let add = |index: u8| add_ball(&mut world, 1.6 * f32::from(index), 0.5 + f32::from(index));
    let balls = (0..4).map(add).collect();
    (world, balls)
}

#[test]
fn a_ball_rolls_over_voxels_without_a_bump() {
    let (mut world, balls) = balls_on_voxels();
    let ball = balls[0];
    balls[1..]
        .iter()
        .for_each(|&other| _ = world.remove_body(other));
    world[ball].set_linvel(at(3.0, 0.0), true);
    world[ball].set_angvel(spin(-6.0), true);
    for _ in 0..120 {
        world.step();
        assert!((world[ball].translation().y - 0.5).abs() < 0.005);
    }
    assert!((world[ball].linvel().x - 3.0).abs() < 0.03);
}

#[test]
fn a_bullet_from_far_away_stops_at_voxels_and_no_speed_hangs_the_step() {
    let end_of_shot = |distance: f32| {
        let mut world = World::new();
        world.insert_collider(voxel_floor(), None).unwrap();
        let shot = dynamic_at(0.3, distance).linvel(at(0.0, -90.0 * distance));
        let (bullet, _) = world.insert(shot, slab(0.1, 0.1)).unwrap();
        world.step();
        world[bullet].translation().y
    };
    let height = end_of_shot(30.0);
    assert!((0.0..0.2).contains(&height), "{height}");
    assert!(
        [1e6, 1e9, 1e15]
            .map(end_of_shot)
            .iter()
            .all(|y| y.is_finite())
    );
}

#[test]
fn a_body_that_leaves_voxels_at_any_speed_does_not_hang_the_step() {
    let mut world = World::new();
    world.insert_collider(voxel_floor(), None).unwrap();
    let uncapped = IntegrationParameters {
        normalized_max_linear_velocity: f32::MAX,
        ..world.integration_parameters
    };
    world.set_integration_parameters(uncapped).unwrap();
    let shot = dynamic_at(0.3, 0.09).linvel(at(0.0, 6e12));
    let (bullet, _) = world.insert(shot, slab(0.1, 0.1)).unwrap();
    world.step();
    assert!(world[bullet].translation().y > 1e10);
}

#[test]
fn balls_stay_on_voxels_when_the_world_is_made_plain() {
    let (mut world, balls) = balls_on_voxels();
    world[balls[0]].set_linvel(at(3.0, 0.0), true);
    step(&mut world, 40);
    world.set_plain_rapier(true);
    assert_continue_equally(reloaded(&world), world.clone(), 30);
    step(&mut world, 120);
    for ball in balls {
        assert!((world[ball].translation().y - 0.5).abs() < 0.02);
    }
    let refused = world.insert(dropped(), ColliderBuilder::ball(0.1));
    assert_eq!(refused, Err(WorldError::BallWithVoxels));
}
