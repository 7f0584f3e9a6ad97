//! What shapes are made of, in checksums.

use forerun::{Replay, ReplayError, ReplayWriter, checksum, quick_checksum};

use super::*;

/// A block of voxels, whose bounds stay as they are when its inside is dug out.
fn mine() -> (World, ColliderHandle) {
    let cells = Vec::from_iter((0..400).map(|cell| at((cell / 10) as f32, (cell % 10) as f32)));
    let voxels = SharedShape::voxels_from_points(Vector::ONE, &cells);
    let mut world = World::new();
    let ground = world.insert_collider(ColliderBuilder::new(voxels), None);
    (world, ground.unwrap())
}

fn dig(world: &mut World, ground: ColliderHandle, x: i32) {
    let voxels = world[ground].shape_mut().as_voxels_mut().unwrap();
    voxels.set_voxel(IVector::X * x + IVector::Y * 3, false);
}

#[test]
fn each_edit_in_place_changes_the_checksum_to_that_of_a_loaded_copy() {
    let (mut world, ground) = mine();
    let mut seen = vec![checksum(&world).unwrap()];
    for x in 1..30 {
        dig(&mut world, ground, x);
        let now = checksum(&world).unwrap();
        assert!(!seen.contains(&now));
        assert_eq!(checksum(&reloaded(&world)), Ok(now));
        seen.push(now);
    }
}

#[test]
fn a_quick_checksum_shows_other_holes_within_a_round_also_in_a_plain_world() {
    let (world, ground) = mine();
    for world in [uncorrected(world.clone()), world] {
        let [ours, theirs] = [5, 6].map(|x| {
            let mut world = world.clone();
            dig(&mut world, ground, x);
            let round = (0..61).map(|_| {
                world.step();
                quick_checksum(&world).unwrap()
            });
            Vec::from_iter(round)
        });
        assert_ne!(ours, theirs);
    }
}

#[test]
fn a_shape_that_has_not_changed_is_not_read_again() {
    let (mut world, ground) = mine();
    let bytes_to_hash =
        |world: &World| allocation_counter::measure(|| _ = checksum(world).unwrap()).bytes_total;
    let first = bytes_to_hash(&world);
    world[ground].set_friction(0.9);
    world.step();
    let again = bytes_to_hash(&world.clone());
    // Reading the voxels lists the place of each.
    assert!(
        again + 400 * 4 * DIM as u64 <= first,
        "{first}, then {again}"
    );
}

#[derive(Clone, Serialize, Deserialize)]
struct Digger<const WIDTH: i32>(ColliderHandle);

impl<const WIDTH: i32> Play for Digger<WIDTH> {
    fn play(&mut self, world: &mut World) {
        (5..5 + WIDTH).for_each(|x| dig(world, self.0, x));
        world.step();
    }
}

#[test]
fn a_replay_does_not_verify_under_other_rules_of_digging() {
    let (world, ground) = mine();
    assert_other_digging_is_noticed(uncorrected(world.clone()), ground);
    assert_other_digging_is_noticed(world, ground);
}

fn assert_other_digging_is_noticed(world: World, ground: ColliderHandle) {
    let rules = Digger::<1>(ground);
    let mut game = Game { world, rules };
    let mut writer = ReplayWriter::new(Vec::new(), &game).unwrap();
    for _ in 0..3 {
        writer.record(&game, &()).unwrap();
        game.play(1);
    }
    let bytes = writer.finish(&game).unwrap();
    Replay::<Game<Digger<1>>>::load(&bytes)
        .unwrap()
        .verify()
        .unwrap();
    let changed = Replay::<Game<Digger<9>>>::load(&bytes).unwrap();
    assert!(matches!(
        changed.verify(),
        Err(ReplayError::Diverged { .. })
    ));
}
