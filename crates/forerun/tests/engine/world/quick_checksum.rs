//! What the quick checksum catches, and when.

use forerun::{checksum, quick_checksum};

use super::*;

const TICKS_IN_ROUND: usize = 61;

/// Seventy sleeping boxes, of which the first two are hinged and the next two are a multibody.
struct Level {
    world: World,
    boxes: Vec<RigidBodyHandle>,
    hinge: ImpulseJointHandle,
    link: MultibodyJointHandle,
}

fn level() -> Level {
    let mut world = floor();
    let boxes = Vec::from_iter((-35..35).map(|x| add_box(&mut world, 1.25 * x as f32, 0.5)));
    let joint = || hinge().local_anchor1(at(1.25, 0.0));
    let hinge = world
        .insert_impulse_joint(boxes[0], boxes[1], joint())
        .unwrap();
    let link = world
        .insert_multibody_joint(boxes[2], boxes[3], joint())
        .unwrap();
    step(&mut world, 120);
    assert!(world.is_at_rest());
    Level {
        world,
        boxes,
        hinge,
        link,
    }
}

fn quick<S: Serialize>(state: &S) -> u64 {
    quick_checksum(state).unwrap()
}

#[test]
fn a_difference_in_motion_or_in_the_game_shows_at_once_on_any_tick() {
    let Level {
        mut world,
        boxes,
        hinge,
        link,
    } = level();
    let body = boxes[40];
    let nudged = world[body].translation().map(f32::next_up);
    let edits: [&dyn Fn(&mut World); 11] = [
        &|world| world[body].set_translation(nudged, false),
        &|world| world[body].set_linvel(at(1e-30, 0.0), false),
        &|world| world[body].set_angvel(spin(1e-30), false),
        &|world| world.wake_up(body, true),
        &|world| _ = world.remove_body(body),
        &|world| _ = world.insert_body(fixed_at(0.0, 9.0)),
        &|world| _ = world.insert_collider(slab(1.0, 1.0), None),
        &|world| _ = world.remove_impulse_joint(hinge),
        &|world| _ = world.remove_multibody_joint(link),
        &|world| _ = world.rng_mut().next_u32(),
        &|world| world.set_gravity(Vector::ZERO).unwrap(),
    ];
    for _ in 0..3 {
        world.step();
        for (index, edit) in edits.iter().enumerate() {
            let mut edited = world.clone();
            edit(&mut edited);
            assert_ne!(quick(&edited), quick(&world), "edit {index}");
        }
        let [ours, theirs] = [7, 8].map(|rules| Game {
            world: world.clone(),
            rules,
        });
        assert_ne!(quick(&ours), quick(&theirs));
    }
}

#[test]
fn a_setting_that_moves_nothing_shows_once_in_a_round() {
    let Level {
        mut world,
        boxes,
        hinge,
        link,
    } = level();
    let (body, collider) = (boxes[65], world[boxes[30]].colliders()[0]);
    type Edit<'a> = &'a dyn Fn(&mut World, u8);
    let edits: [Edit; 4] = [
        &|world, value| world[body].user_data = value.into(),
        &|world, value| world[collider].user_data = value.into(),
        &|world, value| world[hinge].data.user_data = value.into(),
        &|world, value| world[link].data.user_data = value.into(),
    ];
    let mut shown = [0; 4];
    for _ in 0..TICKS_IN_ROUND {
        world.step();
        for (count, edit) in shown.iter_mut().zip(edits) {
            let [ours, theirs] = [1, 2].map(|value| {
                let mut edited = world.clone();
                edit(&mut edited, value);
                quick(&edited)
            });
            *count += u32::from(ours != theirs);
        }
    }
    assert_eq!(shown, [1; 4]);
}

#[test]
fn bookkeeping_pruning_and_the_sign_of_nan_do_not_show() {
    let Level { world, boxes, .. } = level();
    let (mut touched, mut pruned) = (world.clone(), world.clone());
    touched.body_mut(boxes[9]);
    let near = Aabb::from_half_extents(at(-45.0, 0.0), Vector::splat(10.0));
    assert!(pruned.prune(near).unwrap() > 0);
    assert_eq!([quick(&touched), quick(&pruned)], [quick(&world); 2]);

    let [ours, theirs] = [Vector::NAN, -Vector::NAN].map(|velocity| {
        let mut world = world.clone();
        world[boxes[9]].set_linvel(velocity, true);
        quick(&world)
    });
    assert_eq!(ours, theirs);
}

#[test]
fn equal_states_agree_however_they_were_reached() {
    for_each_seed(4, |rng| {
        let mut live = random_world(rng);
        let mut other = live.clone();
        for _ in 0..2 * TICKS_IN_ROUND {
            random_edit(&mut live, &mut rng.clone());
            random_edit(&mut other, rng);
            match rng.below(8) {
                0 => other = reloaded(&other),
                1 => {
                    let snapshot = other.snapshot();
                    random_edit(&mut other, rng);
                    other.step();
                    other.restore(&snapshot);
                }
                _ => {}
            }
            assert_eq!(quick(&live), quick(&other));
            live.step();
            other.step();
        }
    });
}

#[test]
fn whatever_edit_the_full_checksum_sees_the_quick_one_sees_within_a_round() {
    for_each_seed(16, |rng| {
        // Some edits change nothing, or wear off.
        let has_checked_one = (0..32).any(|_| {
            let mut ours = random_world(rng);
            step(&mut ours, rng.below(TICKS_IN_ROUND) as u32);
            let mut theirs = ours.clone();
            random_edit(&mut theirs, rng);
            let (mut has_lasted, mut has_shown) = (true, false);
            for _ in 0..TICKS_IN_ROUND {
                has_lasted &= checksum(&ours) != checksum(&theirs);
                has_shown |= quick(&ours) != quick(&theirs);
                ours.step();
                theirs.step();
            }
            assert!(has_shown || !has_lasted);
            has_lasted
        });
        assert!(has_checked_one);
    });
}
