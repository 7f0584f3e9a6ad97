//! Shapes that several colliders have, in saves.

use std::collections::BTreeSet;
use std::sync::Arc;

use forerun::{load_against, save, save_against};

use super::*;

fn distinct_shapes(world: &World) -> usize {
    let address = |(_, collider): (_, &Collider)| Arc::as_ptr(&collider.shared_shape().0).addr();
    BTreeSet::from_iter(world.colliders.iter().map(address)).len()
}

/// Every field of every collider, and rapier's notes of what was edited.
fn all_about_colliders(world: &World) -> Vec<u8> {
    save(&world.colliders).unwrap()
}

#[test]
fn a_mesh_placed_many_times_is_written_once_and_shared_again() {
    let [mesh, _] = hills(|x, z| 0.01 * x * z);
    let placed = |count: u8| {
        let mut world = World::new();
        for index in 0..count {
            let copy =
                ColliderBuilder::new(mesh.clone()).translation(at(30.0 * f32::from(index), 0.0));
            world.insert_collider(copy, None).unwrap();
        }
        world
    };
    let size = |world: &World| save(world).unwrap().len();
    let mesh_bytes = save(&mesh).unwrap().len();
    let mut world = placed(20);
    for _ in 0..2 {
        assert!(size(&world) < size(&placed(1)) + 20 * 400 && mesh_bytes > 2000);
        assert_eq!(distinct_shapes(&reloaded(&world)), 1);
        world.step();
    }
}

/// Boxes of one shape, at rest on the floor and on each other.
fn boxes() -> (World, Vec<ColliderHandle>) {
    let (mut world, shape) = (floor(), slab(0.5, 0.5));
    let mut insert = |[x, y]: [f32; 2]| world.insert(dynamic_at(x, y), shape.clone()).unwrap().1;
    let colliders = [[0.0, 0.5], [0.0, 1.5], [2.0, 0.5]]
        .map(&mut insert)
        .to_vec();
    step(&mut world, 5);
    (world, colliders)
}

const EDITS: [fn(&mut Collider); 12] = [
    |_| {},
    |collider| collider.set_friction(0.1),
    |collider| collider.set_translation(at(0.1, 0.6)),
    |collider| collider.set_translation_wrt_parent(at(0.1, 0.0)),
    |collider| collider.set_solver_groups(InteractionGroups::none()),
    |collider| collider.set_sensor(true),
    |collider| collider.set_enabled(!collider.is_enabled()),
    |collider| collider.set_density(3.0),
    |collider| collider.set_mass(2.0),
    |collider| collider.set_translation(Vector::NAN),
    |collider| collider.set_contact_skin(f32::NAN),
    |collider| collider.set_shape(collider.shared_shape().clone()),
];

#[test]
fn a_save_just_after_any_two_edits_shares_the_shape_and_continues_equally() {
    let (start, colliders) = boxes();
    for (index, first) in EDITS.iter().enumerate() {
        for second in &EDITS[index..] {
            let mut world = start.clone();
            first(&mut world[colliders[0]]);
            second(&mut world[colliders[0]]);
            let loaded = reloaded(&world);
            assert!(all_about_colliders(&loaded) == all_about_colliders(&world));
            assert_eq!(distinct_shapes(&loaded), 2);
            assert!(save(&loaded).unwrap() == save(&world).unwrap());
            assert_continue_equally(loaded, world, 3);
        }
    }
}

#[test]
fn disabled_detached_and_removed_colliders_come_back_exactly() {
    let (mut world, colliders) = boxes();
    let body = world[colliders[0]].parent().unwrap();
    world[body].set_enabled(false);
    world.set_collider_parent(colliders[1], None).unwrap();
    let removed = world.remove_collider(colliders[2]).unwrap();
    world.insert_collider(removed, None).unwrap();
    for _ in 0..2 {
        let loaded = reloaded(&world);
        assert!(all_about_colliders(&loaded) == all_about_colliders(&world));
        assert_continue_equally(loaded, world.clone(), 10);
        world.step();
    }
    assert_eq!(distinct_shapes(&reloaded(&world)), 2);
}

#[test]
fn random_games_with_shared_shapes_load_exactly_against_their_start() {
    for_each_seed(4, |rng| {
        let mut world = random_world(rng);
        let base = save(&world).unwrap();
        let shapes = [convex_shapes(), ground_shapes()].concat();
        for index in 0..8 {
            let shape = ColliderBuilder::new(shapes[rng.below(shapes.len())].clone());
            for y in [0.0, 3.0] {
                let place = fixed_at(2.0 * index as f32 - 8.0, y);
                let inserted = world.insert(place, shape.clone());
                assert!(matches!(inserted, Ok(_) | Err(WorldError::BallWithVoxels)));
            }
            random_edit(&mut world, rng);
            step(&mut world, rng.below(3) as u32);
            random_edit(&mut world, rng);
            let bytes = save_against(&base, &world).unwrap();
            let loaded: World = load_against(&base, &bytes).unwrap();
            assert!(all_about_colliders(&loaded) == all_about_colliders(&world));
            assert_continue_equally(loaded, world.clone(), 5);
        }
    });
}
