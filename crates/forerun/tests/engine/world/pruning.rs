//! A pruned world against the whole one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU32, Ordering};

use forerun::{Rng, checksum};

use super::spy::Spy;
use super::*;

const NEAR_METRES: f32 = 20.0;

fn near_region() -> Aabb {
    Aabb::from_half_extents(Vector::ZERO, Vector::splat(NEAR_METRES))
}

struct Level {
    world: World,
    near: Vec<RigidBodyHandle>,
    far: Vec<RigidBodyHandle>,
    motor: ImpulseJointHandle,
}

/// A pyramid and a motor near the origin and towers far away, inserted in a random order with gaps
/// among the handles. Everything is asleep.
fn level(rng: &mut Rng) -> Level {
    let mut world = World::new();
    world.insert(fixed_at(0.0, -0.5), slab(400.0, 0.5)).unwrap();
    let pyramid = (0..5).flat_map(|row| {
        (0..5 - row).map(move |column| (column as f32 * 1.02 + row as f32 * 0.51, row))
    });
    let towers = (0..60).flat_map(|tower| (0..2).map(move |row| (60.0 + tower as f32 * 1.05, row)));
    let mut places: Vec<(f32, i32)> = pyramid.chain(towers).collect();
    let (mut near, mut far, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    while !places.is_empty() {
        let (x, row) = places.swap_remove(rng.below(places.len()));
        let events = if rng.chance(0.2) {
            ActiveEvents::CONTACT_FORCE_EVENTS
        } else {
            ActiveEvents::empty()
        };
        let (body, _) = world
            .insert(
                dynamic_at(x, row as f32 + 0.5),
                slab(0.5, 0.5).active_events(events),
            )
            .unwrap();
        if x < NEAR_METRES { &mut near } else { &mut far }.push(body);
        if rng.chance(0.02) {
            gaps.push(add_ball(&mut world, x, 50.0));
        }
        // Steps in between mix near and far pairs in the contact graph.
        if rng.chance(0.02) {
            world.step();
        }
    }
    gaps.into_iter().for_each(|gap| _ = world.remove_body(gap));
    let post = world.insert_body(fixed_at(8.0, 1.2)).unwrap();
    let (paddle, _) = world.insert(dynamic_at(8.0, 1.2), slab(1.0, 0.2)).unwrap();
    let motor = world.insert_impulse_joint(post, paddle, hinge()).unwrap();
    world
        .insert_collider(slab(1.0, 1.0).translation(at(6.0, 1.0)).sensor(true), None)
        .unwrap();
    let world = world
        .fork()
        .track([])
        .until_rest()
        .run(600)
        .unwrap()
        .into_end();
    Level {
        world,
        near,
        far,
        motor,
    }
}

fn pruned(whole: &World) -> World {
    let mut world = whole.clone();
    assert!(world.prune(near_region()).unwrap() > 0);
    world
}

fn shoot(world: &mut World, rng: &mut Rng) -> RigidBodyHandle {
    let body = dynamic_at(-4.0, rng.range(0.5..4.0))
        .linvel(at(rng.range(5.0..25.0), rng.range(-4.0..2.0)));
    world
        .insert(
            body.ccd_enabled(rng.chance(0.5)).linear_damping(0.5),
            ColliderBuilder::ball(0.4).density(8.0),
        )
        .unwrap()
        .0
}

/// An edit of a kind that a pruned world logs.
fn nearby_edit(world: &mut World, level: &Level, rng: &mut Rng) {
    let body = level.near[rng.below(level.near.len())];
    let kick = at(rng.range(-5.0..5.0), rng.range(0.0..5.0));
    match rng.below(7) {
        0 | 1 => _ = shoot(world, rng),
        2 => _ = world.remove_body(body),
        3 => {
            _ = world
                .body_mut(body)
                .map(|body| body.apply_impulse(kick, true))
        }
        4 => {
            _ = world
                .body_mut(body)
                .map(|body| body.set_translation(kick + Vector::Y, true))
        }
        5 => {
            _ = world[level.motor]
                .data
                .set_motor_velocity(JointAxis::AngX, kick.x, 10.0)
        }
        _ => _ = world.rng_mut().next_u32(),
    }
}

/// An edit by handle of any body, near or far. Whether it can be logged is for the world to find.
fn edit_by_handle(world: &mut World, level: &Level, rng: &mut Rng) {
    let bodies = if rng.chance(0.03) {
        &level.far
    } else {
        &level.near
    };
    let handle = bodies[rng.below(bodies.len())];
    let reach = if rng.chance(0.1) { 70.0 } else { 9.0 };
    let place = at(rng.range(-9.0..reach), rng.range(0.5..4.0));
    let (kind, flag) = (rng.below(11), rng.chance(0.5));
    match (kind, world.body(handle).is_some()) {
        (0, true) => world[handle].set_enabled(flag),
        (1, true) => world[handle].sleep(),
        (2, true) => world[handle].set_translation(place, flag),
        (3, true) => world[handle].set_linvel(place, true),
        (4, true) if flag => world[handle].set_body_type(RigidBodyType::Fixed, true),
        (4, true) => world[handle].set_body_type(RigidBodyType::Dynamic, true),
        (5, _) => _ = world.insert_collider(slab(0.7, 0.2), Some(handle)),
        (6, _) => _ = world.insert_collider(slab(0.7, 0.2).translation(place).sensor(flag), None),
        (7, _) => world[level.motor].data.set_enabled(flag),
        _ => nearby_edit(world, level, rng),
    }
}

/// Compares all that can be read without making the world whole. A checksum of a pruned world
/// would not do: it comes from the replayed whole, which is right whatever the cut has done.
#[track_caller]
fn assert_same_motion(whole: &World, pruned: &World) {
    let (tick, was_pruned) = (whole.tick(), pruned.is_pruned());
    assert_eq!((tick, whole.events()), (pruned.tick(), pruned.events()));
    let state = |body: &RigidBody| {
        let flags = (body.is_sleeping(), body.is_enabled());
        checksum(&(body.position(), body.vels(), flags)).unwrap()
    };
    for (handle, body) in whole.rigid_bodies() {
        assert_eq!(
            Some(state(body)),
            pruned.body(handle).map(state),
            "tick {tick}, {handle:?}"
        );
    }
    for (handle, collider) in whole.all_colliders() {
        assert_eq!(
            collider.position(),
            pruned[handle].position(),
            "tick {tick}, {handle:?}"
        );
    }
    for (handle, joint) in whole.impulse_joints() {
        assert_eq!(
            joint.impulses, pruned[handle].impulses,
            "tick {tick}, {handle:?}"
        );
    }
    assert_eq!(pruned.is_pruned(), was_pruned);
}

#[test]
fn nearby_play_is_the_same_bit_for_bit_without_falling_back() {
    static ROLLOUTS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
    for_each_seed(2, |rng| {
        let mut level = level(rng);
        for _ in 0..3 {
            let (mut whole, mut pruned) = (level.world.clone(), level.world.clone());
            // Nothing is cut if something moves near a ball that sleeps outside the region.
            _ = pruned.prune(near_region());
            assert_eq!(shoot(&mut whole, &mut rng.clone()), shoot(&mut pruned, rng));
            for _ in 0..100 {
                if rng.chance(0.1) {
                    nearby_edit(&mut whole, &level, &mut rng.clone());
                    nearby_edit(&mut pruned, &level, rng);
                }
                whole.step();
                pruned.step();
                assert_same_motion(&whole, &pruned);
            }
            ROLLOUTS[usize::from(pruned.is_pruned())].fetch_add(1, Ordering::Relaxed);
            assert!(forerun::save(&whole).unwrap() == forerun::save(&pruned).unwrap());
            // The next cut is made in mid-collapse.
            level.world = whole;
        }
    });
    let [fell_back, stayed] = [0, 1].map(|index| ROLLOUTS[index].load(Ordering::Relaxed));
    println!("{stayed} rollouts stayed pruned and {fell_back} fell back");
    assert!(
        stayed > 4 * fell_back,
        "{fell_back} rollouts fell back, which tests nothing"
    );
}

#[test]
fn any_edit_anywhere_is_the_same_bit_for_bit() {
    static TICKS: [AtomicU32; 2] = [const { AtomicU32::new(0) }; 2];
    for_each_seed(3, |rng| {
        let level = level(rng);
        let base = pruned(&level.world);
        for _ in 0..6 {
            let (mut whole, mut pruned) = (level.world.clone(), base.clone());
            for _ in 0..30 {
                if rng.chance(0.3) {
                    edit_by_handle(&mut whole, &level, &mut rng.clone());
                    edit_by_handle(&mut pruned, &level, rng);
                }
                whole.step();
                pruned.step();
                assert_same_motion(&whole, &pruned);
                TICKS[usize::from(pruned.is_pruned())].fetch_add(1, Ordering::Relaxed);
            }
            // This looks through the world for something to edit, and so makes it whole.
            random_edit(&mut whole, &mut rng.clone());
            random_edit(&mut pruned, rng);
            assert_continue_equally(whole, pruned, 3);
        }
    });
    let [whole, pruned] = [0, 1].map(|index| TICKS[index].load(Ordering::Relaxed));
    println!("{pruned} ticks were compared while pruned and {whole} after falling back");
    assert!(pruned > whole, "only {pruned} ticks tested the cut");
}

#[test]
fn whatever_reaches_a_far_body_finds_it_there() {
    let level = level(&mut Rng::new(1));
    let base = pruned(&level.world);
    let (near, far) = (level.near[0], level.far[0]);
    let ground = level.world.rigid_bodies().next().unwrap().0;
    let edits: [&dyn Fn(&mut World); 9] = [
        &|world| {
            _ = world.insert(
                dynamic_at(20.0, 1.5)
                    .linvel(at(390.0, 0.0))
                    .ccd_enabled(true),
                ColliderBuilder::ball(0.1),
            )
        },
        &|world| world[near].set_translation(at(80.0, 2.2), true),
        &|world| _ = world.insert(fixed_at(80.0, 1.0), slab(9.0, 0.3)),
        &|world| {
            _ = world.insert_collider(slab(9.0, 0.3).translation(at(80.0, 1.0)).sensor(true), None)
        },
        &|world| world[ground].set_translation(at(0.0, -9.0), true),
        &|world| _ = world.remove_body(ground),
        &|world| world[far].set_linvel(at(0.0, 5.0), true),
        &|world| _ = world.insert_impulse_joint(near, far, SpringJointBuilder::new(1.0, 1.0, 1.0)),
        &|world| world.wake_up_all(true),
    ];
    for (index, edit) in edits.iter().enumerate() {
        let [whole, pruned] = [&level.world, &base].map(|start| {
            let mut fork = start.fork();
            edit(&mut fork);
            fork.run(12).unwrap()
        });
        assert!(!pruned.end().is_pruned(), "edit {index}");
        assert!(
            whole.trajectories() == pruned.trajectories() && whole.events() == pruned.events(),
            "edit {index}"
        );
        assert_same(whole.end(), pruned.end());
    }
}

#[test]
fn a_query_sees_far_bodies_and_forks_made_after_it_are_still_pruned() {
    let level = level(&mut Rng::new(2));
    let world = pruned(&level.world);
    let collider = world[level.far[0]].colliders()[0];
    assert_eq!(world[collider].parent(), Some(level.far[0]));
    assert!(world.is_pruned());

    let ray = Ray::new(at(30.0, 0.5), Vector::X);
    let hit = |world: &World| {
        world
            .cast_ray(&ray, 100.0, true, QueryFilter::default())
            .unwrap()
    };
    assert_eq!(hit(&world), hit(&level.world));
    assert!(!world.is_pruned() && world.fork().is_pruned());
}

#[test]
fn new_handles_match_past_the_end_of_the_arena() {
    let mut whole = level(&mut Rng::new(3)).world;
    let mut pruned = pruned(&whole);
    for index in 0..150 {
        let insert = |world: &mut World| {
            world
                .insert(fixed_at(-9.0, index as f32), slab(0.1, 0.1))
                .unwrap()
        };
        assert_eq!(insert(&mut whole), insert(&mut pruned));
    }
    assert!(pruned.is_pruned());
}

#[test]
fn a_world_that_has_not_stepped_is_left_whole() {
    let mut world = floor();
    world
        .insert(dynamic_at(40.0, 0.5).sleeping(true), slab(0.5, 0.5))
        .unwrap();
    assert_eq!(
        (world.prune(near_region()), world.is_pruned()),
        (Err(PruneError::PendingEdits), false)
    );
}

#[test]
fn a_collider_that_has_shrunk_still_counts_as_near_what_it_is_paired_with() {
    let mut world = level(&mut Rng::new(4)).world;
    // Turned back, the square is far from the towers, but the broad phase's box for it is not.
    let (square, _) = world
        .insert(
            fixed_at(0.0, 65.0).rotation(spin(0.785)),
            slab(50.0, 50.0).sensor(true),
        )
        .unwrap();
    step(&mut world, 2);
    world[square].set_rotation(Rotation::IDENTITY, true);
    let collider = world[square].colliders()[0];
    world[collider].set_sensor(false);
    step(&mut world, 2);
    // The newest pairs always stay, so these must come after the square's.
    (0..200).for_each(|index| _ = add_box(&mut world, -100.0 - 1.4 * index as f32, 0.5));
    step(&mut world, 200);
    let (mut whole, mut pruned) = (world.clone(), pruned(&world));
    for world in [&mut whole, &mut pruned] {
        world.remove_body(square);
        world.step();
    }
    assert!(
        whole.islands.num_active_bodies() > 20,
        "removing it wakes far bodies"
    );
    assert_same_motion(&whole, &pruned);
}

#[test]
fn a_world_in_which_a_body_could_wake_and_sleep_within_a_tick_is_left_whole() {
    let mut world = level(&mut Rng::new(5)).world;
    world.set_timestep(2.0, 120).unwrap();
    assert!(matches!(
        world.prune(near_region()),
        Err(PruneError::SleepsWithinATick(_))
    ));
}

#[test]
fn a_large_level_loses_nearly_all_of_its_far_bodies() {
    let mut world = floor();
    for index in 0..1500 {
        let far = dynamic_at(100.0 + 2.0 * index as f32, 0.0).gravity_scale(0.0);
        world.insert(far, slab(0.5, 0.5)).unwrap();
    }
    step(&mut world, 40);
    assert_eq!(world.prune(near_region()), Ok(1500));
}

#[test]
fn a_panic_in_a_pruned_step_or_insertion_leaves_the_world_as_it_was() {
    let (level, spy) = (level(&mut Rng::new(6)), Spy::default());
    let insert = |world: &mut World| {
        let shape = ColliderBuilder::new(spy.shape());
        world.insert(dynamic_at(-9.0, 40.0), shape).unwrap();
    };
    let edits: [&dyn Fn(&mut World); 2] = [&World::step, &insert];
    for edit in edits {
        let (mut whole, mut pruned) = (level.world.clone(), pruned(&level.world));
        for world in [&mut whole, &mut pruned] {
            insert(world);
            step(world, 3);
            world[level.near[0]].set_linvel(at(0.0, 3.0), true);
            world.rng_mut().next_u32();
        }
        assert!(pruned.is_pruned());
        spy.arm();
        assert!(catch_unwind(AssertUnwindSafe(|| edit(&mut pruned))).is_err());

        assert_same_motion(&whole, &pruned.clone());
        assert_same_motion(&whole, &pruned);
        assert_continue_equally(whole, pruned, 5);
    }
}

#[test]
fn a_ball_or_a_grid_that_was_left_out_still_keeps_the_other_out() {
    let grid = ColliderBuilder::voxels(Vector::ONE, &[IVector::ZERO]);
    let ball = ColliderBuilder::ball(0.5);
    for (far, near) in [(&grid, &ball), (&ball, &grid)] {
        let mut world = floor();
        world.set_plain_rapier(true);
        world
            .insert(dynamic_at(99.0, 0.0).gravity_scale(0.0), far.clone())
            .unwrap();
        step(&mut world, 40);
        let mut world = pruned(&world);
        let inserted = world.insert(dynamic_at(0.0, 5.0), near.clone());
        assert_eq!(
            (inserted, world.bodies.len()),
            (Err(WorldError::BallWithVoxels), 2)
        );
    }
}

#[test]
fn reading_the_settings_leaves_a_world_pruned() {
    let whole = level(&mut Rng::new(7)).world;
    let world = pruned(&whole);
    assert_eq!(world.gravity(), whole.gravity);
    assert_eq!(
        world.integration_parameters().dt,
        whole.integration_parameters.dt
    );
    assert!(world.is_pruned());
}

#[test]
fn a_world_that_is_left_whole_says_why() {
    let mut start = floor();
    let far = add_box(&mut start, 40.0, 0.5);
    assert_eq!(start.prune(near_region()), Err(PruneError::PendingEdits));
    start.step();
    assert_eq!(start.prune(near_region()), Err(PruneError::NothingFar));
    step(&mut start, 60);
    let outcome = |edit: &dyn Fn(&mut World)| {
        let mut world = start.clone();
        edit(&mut world);
        let outcome = world.prune(near_region());
        assert_eq!(world.is_pruned(), outcome.is_ok());
        outcome
    };
    assert_eq!(outcome(&|_| {}), Ok(1));

    let collider = start[far].colliders()[0];
    let rub = |world: &mut World| world[collider].set_friction(0.1);
    assert_eq!(outcome(&rub), Err(PruneError::PendingEdits));
    let add_rope = |world: &mut World| {
        _ = world.insert_soft_body(SoftBodyBuilder::rope(at(0.0, 1.0), at(1.0, 1.0), 4))
    };
    assert_eq!(outcome(&add_rope), Err(PruneError::SoftBodies));
    let add_substeps = |world: &mut World| {
        let parameters = IntegrationParameters {
            max_ccd_substeps: 2,
            ..world.integration_parameters
        };
        world.set_integration_parameters(parameters).unwrap();
    };
    assert_eq!(outcome(&add_substeps), Err(PruneError::CcdSubsteps));
    let slow_down = |world: &mut World| world.set_timestep(2.0, 120).unwrap();
    assert_eq!(outcome(&slow_down), Err(PruneError::SleepsWithinATick(far)));

    let mut world = start.clone();
    let intruder = add_box(&mut world, 36.0, 3.0);
    world.step();
    assert_eq!(
        world.prune(near_region()),
        Err(PruneError::WithinReach(intruder))
    );

    // Here the far body's contact is the newest.
    let mut world = floor();
    for x in [0.0, 40.0] {
        add_box(&mut world, x, 0.5);
        step(&mut world, 60);
    }
    assert_eq!(world.prune(near_region()), Err(PruneError::FarBodiesNeeded));
}
