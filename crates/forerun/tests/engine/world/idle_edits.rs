//! An edit that changes nothing must not change the motion, nor make up a hit.

use super::*;

const SETTERS: [fn(&mut Collider); 12] = [
    |_| {},
    |collider| collider.set_friction(collider.friction()),
    |collider| collider.set_restitution(collider.restitution()),
    |collider| collider.set_density(collider.density()),
    |collider| collider.set_contact_skin(collider.contact_skin()),
    |collider| collider.set_sensor(false),
    |collider| collider.set_enabled(true),
    |collider| collider.set_collision_groups(collider.collision_groups()),
    |collider| collider.set_position(*collider.position()),
    |collider| collider.set_translation_wrt_parent(Vector::ZERO),
    |collider| collider.set_shape(collider.shared_shape().clone()),
    |collider| _ = collider.shape_mut(),
];

/// Slides `shape` over `ground`, here and in plain rapier, with an edit of both before each tick.
/// The two must agree. Returns the number of hits.
fn slide(shape: &SharedShape, ground: &ColliderBuilder, edit: impl Fn(&mut Collider)) -> usize {
    let body = dynamic_at(-1.0, 0.62).linvel(at(4.0, 0.0));
    let slider = ColliderBuilder::new(shape.clone());
    let (mut world, mut plain) = (uncorrected(World::new()), PhysicsWorld::new());
    let floor = world.insert_collider(ground.clone(), None).unwrap();
    let (handle, collider) = world.insert(body.clone(), slider.clone()).unwrap();
    plain.insert_collider(ground.clone(), None);
    plain.insert(body, slider);
    let mut hits = 0;
    for tick in 0..50 {
        for edited in [floor, collider] {
            edit(&mut world[edited]);
            edit(&mut plain.colliders[edited]);
        }
        if tick % 16 == 8 {
            world = reloaded(&world);
        }
        world.step();
        plain.step();
        let [ours, theirs] = [&world[handle], &plain.bodies[handle]].map(RigidBody::position);
        assert_eq!(ours, theirs, "{shape:?} on {:?}, tick {tick}", ground.shape);
        hits += count_hits(&world, handle);
    }
    hits
}

fn count_hits(world: &World, body: RigidBodyHandle) -> usize {
    let events = world.events().iter();
    events.filter(|event| event.is_hit(body)).count()
}

fn flat_ground() -> ColliderBuilder {
    slab(9.0, 0.5).translation(at(0.0, -0.5))
}

#[test]
fn every_shape_moves_as_in_rapier_when_edited_on_every_tick() {
    let grounds = [
        flat_ground(),
        ColliderBuilder::new(SharedShape::halfspace(Vector::Y)),
        ColliderBuilder::capsule_x(9.0, 2.0).translation(at(0.0, -2.0)),
        terrain([0.0, 0.1, 0.0]).translation(at(-0.5, 0.0)),
        voxel_floor(),
    ];
    for ground in &grounds {
        for shape in convex_shapes().iter().chain(&ground_shapes()) {
            let kinds = [shape, &ground.shape].map(|shape| shape.shape_type());
            let is_solid = !matches!(kinds[0], ShapeType::HeightField | ShapeType::Polyline);
            let is_refused = kinds == [ShapeType::Ball, ShapeType::Voxels];
            let panics_rapier = kinds == [ShapeType::Voxels, ShapeType::HalfSpace];
            if is_solid && !is_refused && !panics_rapier {
                slide(shape, ground, SETTERS[1]);
                slide(shape, ground, SETTERS[11]);
            }
        }
    }
}

#[test]
fn a_sliding_capsule_lands_once_whichever_setter_is_called() {
    let capsule = SharedShape::capsule_y(0.3, 0.25);
    for setter in SETTERS {
        assert_eq!(slide(&capsule, &flat_ground(), setter), 1);
    }
}

#[test]
fn a_ball_that_grows_on_every_tick_lands_once_and_moves_as_in_rapier() {
    let grow = |collider: &mut Collider| {
        if let Some(ball) = collider.shape().as_ball() {
            collider.set_shape(SharedShape::ball(ball.radius + 0.03));
        }
    };
    assert_eq!(slide(&SharedShape::ball(0.5), &flat_ground(), grow), 1);
}

#[test]
fn a_shape_that_changes_size_stays_in_contact_and_comes_to_rest_at_its_new_height() {
    let shapes: [fn(f32) -> SharedShape; 2] = [
        |height| slab(2.0, height).shape,
        |height| SharedShape::capsule_x(2.0, height),
    ];
    for shape in shapes {
        let mut world = floor();
        let first = ColliderBuilder::new(shape(0.5));
        let (body, collider) = world.insert(dynamic_at(0.0, 0.5), first).unwrap();
        step(&mut world, 10);
        for growth in 1..=10u8 {
            world[collider].set_shape(shape(0.5 + 0.03 * f32::from(growth)));
            world.step();
            assert_eq!(world.events(), []);
        }
        step(&mut world, 60);
        let height = world[body].translation().y;
        assert!((height - 0.8).abs() < 0.02, "{height}");

        world[collider].set_shape(shape(0.3));
        world.step();
        assert!(matches!(world.events(), [Event::CollisionStopped(_)]));
        step(&mut world, 60);
        assert!((world[body].translation().y - 0.3).abs() < 0.02);
    }
}
