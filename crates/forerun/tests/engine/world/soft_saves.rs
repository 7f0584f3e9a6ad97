//! Saving worlds with soft bodies.

use forerun::{
    Replay, ReplayWriter, Rng, SaveError, check_determinism, load, load_against, save, save_against,
};

use super::*;

/// A loaded copy, and whether the world had to be prepared for it.
fn copy_of(world: &mut World) -> (World, bool) {
    match save(world) {
        Ok(bytes) => (load(&bytes).unwrap(), false),
        Err(SaveError::Unsaveable(reason)) if reason.contains("`World::prepare_to_save`") => {
            world.prepare_to_save();
            (reloaded(world), true)
        }
        Err(error) => panic!("{error}"),
    }
}

/// A rope that hangs from a hook with a box on its end, and a sheet that falls on the floor.
fn playground() -> World {
    let mut world = floor();
    let hook = world.insert_body(fixed_at(-6.0, 3.0)).unwrap();
    let weight = add_box(&mut world, -3.4, 3.0);
    let rope = SoftBodyBuilder::rope(at(-6.0, 3.0), at(-4.0, 3.0), 9).mass(1.0);
    let rope = world.insert_soft_body(rope).unwrap();
    world.attach_particle(rope, 0, hook).unwrap();
    world.attach_particle(rope, 8, weight).unwrap();
    let sheet = sheet(at(2.0, 0.5)).self_contacts(true);
    world.insert_soft_body(sheet).unwrap();
    world
}

#[test]
fn a_rope_and_a_sheet_are_saved_on_every_tick_from_the_first() {
    let mut straight = playground();
    let mut interrupted = reloaded(&straight);
    for _ in 0..120 {
        straight.step();
        interrupted.step();
        assert_same(&straight, &interrupted);
        interrupted = reloaded(&straight);
    }
}

#[test]
fn a_late_joiner_and_a_replay_follow_a_rope_and_a_sheet() {
    let mut world = playground();
    let base = save(&world).unwrap();
    let writer = ReplayWriter::new(Vec::new(), &world).unwrap();
    let mut writer = writer.keyframe_every(25);
    for _ in 0..60 {
        writer.record(&world, &()).unwrap();
        world.step();
    }
    let replay = Replay::<World>::load(&writer.finish(&world).unwrap()).unwrap();
    replay.verify().unwrap();

    let joined: World = load_against(&base, &save_against(&base, &world).unwrap()).unwrap();
    assert_continue_equally(joined, world, 60);
}

#[test]
fn each_edit_that_no_step_has_taken_in_is_saved() {
    let edits: [fn(&mut World, SoftBodyHandle); 6] = [
        |world, soft| world.soft_body_mut(soft).unwrap().wake_up(),
        |world, soft| world.soft_body_mut(soft).unwrap().set_enabled(false),
        |world, soft| world.soft_body_mut(soft).unwrap().tear_cell(0),
        |world, soft| {
            let soft = world.soft_body_mut(soft).unwrap();
            soft.set_particle_position(1, soft.particle_position(1) + at(0.0, 0.1));
        },
        |world, soft| {
            let weight = add_box(world, 3.0, 2.0);
            world.attach_particle(soft, 1, weight).unwrap();
        },
        |world, soft| _ = world.add_soft_body_cluster(soft, &[0, 1, 2]).unwrap(),
    ];
    let mut world = floor();
    let soft = world.insert_soft_body(jelly(at(0.0, 0.7))).unwrap();
    step(&mut world, 300);
    assert!(world.is_at_rest());
    for edit in edits {
        let mut world = world.clone();
        edit(&mut world, soft);
        let mut copy = reloaded(&world);
        assert!(save(&copy).unwrap() == save(&world).unwrap());
        assert_continue_equally(copy.clone(), world.clone(), 10);
        // The bytes also have rapier's islands.
        for world in [&mut world, &mut copy] {
            world.step();
            world.prepare_to_save();
        }
        assert!(save(&copy).unwrap() == save(&world).unwrap());
    }
}

#[test]
fn a_sleeping_pile_wakes_alike_in_a_loaded_copy() {
    for is_plain in [false, true] {
        let mut world = floor();
        world.set_plain_rapier(is_plain);
        for height in [0.7, 2.0] {
            world.insert_soft_body(jelly(at(0.0, height))).unwrap();
        }
        step(&mut world, 600);
        assert!(world.is_at_rest());
        add_box(&mut world, 0.1, 4.0);
        let (copy, was_prepared) = copy_of(&mut world);
        assert_eq!(was_prepared, is_plain);
        assert_continue_equally(copy, world, 60);
    }
}

#[test]
fn a_save_just_after_a_tear_is_refused_until_the_world_is_prepared() {
    let mut world = playground();
    let (rope, _) = world.soft_bodies().next().unwrap();
    step(&mut world, 5);
    world.soft_body_mut(rope).unwrap().tear_edge(4);
    world.step();
    let (copy, was_prepared) = copy_of(&mut world);
    assert!(was_prepared);
    assert_continue_equally(copy, world, 60);
}

#[test]
fn the_checker_goes_on_past_a_tick_that_cannot_be_saved() {
    let mut world = playground();
    let (rope, _) = world.soft_bodies().next().unwrap();
    world.soft_body_mut(rope).unwrap().tear_edge(4);
    let mut torn = world.clone();
    check_determinism(&mut world, [(); 4]).unwrap();

    torn.step();
    let never_saved = check_determinism(&mut torn.clone(), [()]).unwrap_err();
    assert!(never_saved.to_string().contains("prepare_to_save"));
    check_determinism(&mut torn, [(); 4]).unwrap();
}

/// Drops the contacts of all but every third element.
struct Thinning(u32);

impl PhysicsHooks for Thinning {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if let Some(rigid) = context.rigid_mut()
            && (rigid.manifold.subshape1 + rigid.manifold.subshape2) % 3 != self.0
        {
            rigid.solver_contacts.clear();
        }
    }
}

#[test]
fn a_sheet_that_is_saved_on_a_dome_continues_equally_whatever_the_game_does_next() {
    for_each_seed(2, |rng| {
        let mut world = World::new();
        let radius = rng.range(0.4..3.0);
        let dome = ColliderBuilder::ball(radius)
            .translation(at(0.0, -radius))
            .friction(rng.range(0.0..0.5))
            .active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let dome = world.insert_collider(dome, None).unwrap();
        let place = at(rng.range(0.0..0.4), 0.2);
        world.insert_soft_body(sheet(place)).unwrap();
        for _ in 0..30 {
            world.step();
            let (copy, _) = copy_of(&mut world);
            let shift = random_vector(rng, 0.03);
            let hooks = Thinning(rng.below(3) as u32);
            let [live, copy] = [world.clone(), copy].map(|mut world| {
                world[dome].set_translation(at(0.0, -radius) + shift);
                world.step_with_hooks(&hooks);
                world
            });
            assert_same(&live, &copy);
        }
    });
}

#[test]
fn a_replay_goes_on_past_a_keyframe_that_cannot_be_saved() {
    let mut world = playground();
    let (rope, _) = world.soft_bodies().next().unwrap();
    world.soft_body_mut(rope).unwrap().tear_edge(4);
    let writer = ReplayWriter::new(Vec::new(), &world).unwrap();
    let mut writer = writer.keyframe_every(1);
    for tick in 0..4 {
        assert_eq!(save(&world).is_err(), tick == 1);
        writer.record(&world, &()).unwrap();
        world.step();
    }
    let replay = Replay::<World>::load(&writer.finish(&world).unwrap()).unwrap();
    replay.verify().unwrap();
}

#[test]
fn a_copy_that_is_loaded_at_any_moment_of_a_random_game_continues_equally() {
    for_each_seed(4, |rng: &mut Rng| {
        let mut world = random_soft_world(rng);
        world.set_plain_rapier(rng.chance(0.3));
        let (mut copy, _) = copy_of(&mut world);
        for _ in 0..80 {
            loop {
                if rng.chance(0.1) {
                    (copy, _) = copy_of(&mut world);
                }
                if rng.chance(0.6) {
                    break;
                }
                random_soft_edit(&mut copy, &mut rng.clone());
                random_soft_edit(&mut world, rng);
            }
            world.step();
            copy.step();
            assert_same(&world, &copy);
        }
    });
}
