//! Every shape against every other.

use super::super::spy::Spy;
use super::*;

fn half_space() -> SharedShape {
    SharedShape::halfspace(Vector::Y)
}

/// Its underside is at y = 0.
fn voxel_bar() -> ColliderBuilder {
    let cells = [-0.2, 0.2, 0.6].map(|x| at(x, 0.2));
    ColliderBuilder::voxels_from_points(Vector::splat(0.4), &cells)
}

fn every_shape() -> Vec<SharedShape> {
    let custom = Spy::default().shape();
    [convex_shapes(), ground_shapes(), vec![half_space(), custom]].concat()
}

/// Each item, once for a corrected world and once for a plain one.
fn with_is_plain<T: Clone>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, bool)> {
    items
        .into_iter()
        .flat_map(|item| [(item.clone(), false), (item, true)])
}

/// In 3D the flat shapes lie in the plane z = 0, which would only graze a grid's face.
fn centred(collider: ColliderBuilder) -> ColliderBuilder {
    match collider.shape.shape_type() {
        ShapeType::Voxels => collider.translation((Vector::ONE - at(1.0, 1.0)) * -0.2),
        _ => collider,
    }
}

/// `None` if the two may not share a world.
fn meeting(
    ground: ColliderBuilder,
    body: RigidBodyBuilder,
    shape: &SharedShape,
    is_plain: bool,
) -> Option<World> {
    let mut world = World::new();
    world.set_plain_rapier(is_plain);
    world.insert_collider(centred(ground), None).unwrap();
    let mass = MassProperties::from_ball(1.0, 0.5);
    let collider = ColliderBuilder::new(shape.clone()).mass_properties(mass);
    match world.insert(body, centred(collider)) {
        Err(error) => assert_eq!((error, is_plain), (WorldError::BallWithVoxels, true)),
        Ok(_) => return Some(world),
    }
    None
}

/// How many collisions start, and how many are reported as unsupported.
fn outcome(world: &World, ticks: u32) -> [usize; 2] {
    let future = world.fork().run(ticks).unwrap();
    let kinds: [fn(&Event) -> bool; 2] = [
        |event| matches!(event, Event::CollisionStarted { .. }),
        |event| matches!(event, Event::CollisionUnsupported(_)),
    ];
    kinds.map(|is_kind| {
        future
            .events()
            .iter()
            .filter(|timed| is_kind(&timed.event))
            .count()
    })
}

/// Slow, so that even two lines are found within the prediction distance on some tick.
fn sinking() -> RigidBodyBuilder {
    let body = dynamic_at(0.1, 0.9).rotation(spin(1.0));
    body.gravity_scale(0.0).linvel(at(0.0, -1.0))
}

#[test]
fn each_pair_of_shapes_either_collides_or_is_reported_once() {
    let mut wrong = Vec::new();
    for (ground, is_plain) in with_is_plain(every_shape()) {
        for shape in every_shape() {
            let Some(world) = meeting(
                ColliderBuilder::new(ground.clone()),
                sinking(),
                &shape,
                is_plain,
            ) else {
                continue;
            };
            let outcome = outcome(&world, 70);
            if !matches!(outcome, [(1..), 0] | [0, 1]) {
                wrong.push((ground.shape_type(), shape.shape_type(), is_plain, outcome));
            }
        }
    }
    assert_eq!(wrong, []);
}

#[test]
fn no_pair_panics_as_a_part_a_sensor_or_a_bullet() {
    let mut shapes = every_shape();
    let parts = shapes
        .iter()
        .filter(|part| !part.is_convex() && part.as_composite_shape().is_none());
    let compounds = Vec::from_iter(
        parts
            .cloned()
            .chain([SharedShape::ball(0.3)])
            .map(compound_with),
    );
    shapes.extend(compounds);
    for (ground, is_plain) in with_is_plain(&shapes) {
        for shape in &shapes {
            // A bullet can bounce clear, and tumble back.
            for (is_sensor, speed, most_reports) in
                [(false, 3.0, 1), (true, 3.0, 0), (false, 100.0, 2)]
            {
                let kind = ground.shape_type();
                let ground = ColliderBuilder::new(ground.clone()).sensor(is_sensor);
                let body = sinking().linvel(at(0.0, -speed)).ccd_enabled(true);
                if let Some(world) = meeting(ground, body, shape, is_plain) {
                    let reports = outcome(&world, 15)[1];
                    assert!(
                        reports <= most_reports,
                        "{:?} on {kind:?}",
                        shape.shape_type()
                    );
                }
            }
        }
    }
}

#[test]
fn a_part_that_cannot_collide_is_reported_even_under_a_plain_box() {
    let ground = ColliderBuilder::new(compound_with(voxels()));
    let world = meeting(ground, sinking(), &slab(0.2, 0.2).shape, true).unwrap();
    assert_eq!(outcome(&world, 40)[1], 1);
}

#[test]
fn voxels_land_on_a_half_space_whichever_came_first() {
    for is_ground_first in [true, false] {
        let mut world = World::new();
        let add_ground =
            |world: &mut World| world.insert_collider(ColliderBuilder::new(half_space()), None);
        if is_ground_first {
            add_ground(&mut world).unwrap();
        }
        let falling = dynamic_at(0.0, 2.0).rotation(spin(0.3));
        let (body, collider) = world.insert(falling, voxel_bar()).unwrap();
        if !is_ground_first {
            add_ground(&mut world).unwrap();
        }
        step(&mut world, 35);
        assert_continue_equally(reloaded(&world), world.clone(), 20);
        step(&mut world, 200);
        let bottom = world[collider].compute_aabb().mins.y;
        assert!(world[body].is_sleeping() && bottom.abs() < 0.01, "{bottom}");
    }
}

#[test]
fn voxels_that_a_skin_keeps_off_a_half_space_move_as_in_rapier() {
    let ground = ColliderBuilder::new(half_space()).contact_skin(0.2);
    let mut plain = PhysicsWorld::new();
    plain.insert_collider(ground, None);
    let (body, _) = plain.insert(dynamic_at(0.0, 0.3), voxel_bar());
    let mut world = World::copy_from_rapier(&plain).unwrap();
    for _ in 0..60 {
        plain.step();
        world.step();
        assert_eq!(world[body].position(), plain.bodies[body].position());
    }
    assert!(world[body].translation().y > 0.15);
}

#[test]
fn a_mesh_falls_through_a_plain_worlds_heightfield_with_one_report_across_saves() {
    let mut world = meeting(terrain([0.0, 0.0, 0.0]), sinking(), &mesh(), true).unwrap();
    let mut events = Vec::new();
    for _ in 0..90 {
        world = reloaded(&world);
        world.step();
        events.extend_from_slice(world.events());
    }
    assert!(matches!(events[..], [Event::CollisionUnsupported(_)]));
}

#[test]
fn shapes_that_are_not_meant_to_collide_are_not_reported() {
    let ground = || terrain([0.0, 0.0, 0.0]);
    let apart = ground().collision_groups(InteractionGroups::none());
    let kinematic = RigidBodyBuilder::kinematic_velocity_based().linvel(at(0.1, 0.0));
    for (ground, body) in [
        (apart, sinking()),
        (ground(), kinematic),
        (ground(), fixed_at(0.0, 0.0)),
    ] {
        assert_eq!(
            outcome(&meeting(ground, body, &mesh(), true).unwrap(), 70),
            [0, 0]
        );
    }
}

#[test]
fn a_soft_body_on_any_ground_lands_or_is_reported() {
    let field = terrain([0.0, 0.0, 0.0]).shape;
    let field = field.as_heightfield().unwrap().clone();
    let grounds = [
        slab(9.0, 0.1),
        voxel_floor(),
        ColliderBuilder::new(SharedShape::new(field.scaled(Vector::splat(9.0)))),
        ColliderBuilder::new(half_space()),
        ColliderBuilder::new(Spy::default().shape()).translation(at(0.0, -1.0)),
    ];
    for (ground, is_plain) in with_is_plain(grounds) {
        let mut world = World::new();
        world.set_plain_rapier(is_plain);
        let kind = ground.shape.shape_type();
        world.insert_collider(ground, None).unwrap();
        let handle = world.insert_soft_body(jelly(at(0.0, 1.1))).unwrap();
        let reports = outcome(&world, 40)[1];
        step(&mut world, 40);
        let has_landed = world.soft_bodies[handle].center_of_mass().y > 0.3;
        // In 3D its surface is a mesh.
        let has_contacts = matches!(kind, ShapeType::Cuboid | ShapeType::HalfSpace)
            || ((DIM == 2 || !is_plain) && kind != ShapeType::Custom);
        assert_eq!(reports, usize::from(!has_contacts), "{kind:?}");
        assert!(has_landed || !has_contacts, "{kind:?}");
    }
}
