//! A clone that reuses a spent copy equals the world that it is a clone of.

use std::panic::{AssertUnwindSafe, catch_unwind};

use forerun::Rng;

use super::*;

/// Boxes that sleep on a floor, well away from the origin.
fn add_sleepers(world: &mut World, count: u16) {
    let floor = slab(400.0, 0.5).translation(at(0.0, -1000.5));
    world.insert_collider(floor, None).unwrap();
    for index in 0..count {
        let place = dynamic_at(f32::from(index), -999.75);
        world.insert(place, slab(0.25, 0.25)).unwrap();
    }
    step(world, 40);
}

fn checked_clone(world: &World) -> World {
    let clone = world.clone();
    assert!(forerun::save(&clone).unwrap() == forerun::save(world).unwrap());
    clone
}

#[test]
fn clones_among_branches_that_diverge_are_equal_byte_for_byte() {
    for_each_seed(6, |rng| {
        let mut first = random_world(rng);
        add_sleepers(&mut first, 6);
        let mut branches = [first.clone(), first.clone(), first];
        for _ in 0..80 {
            let [from, to] = [(); 2].map(|()| rng.below(3));
            while rng.chance(0.4) {
                random_edit(&mut branches[from], rng);
            }
            step(&mut branches[from], [0, 1, 2, 20][rng.below(4)]);
            if rng.chance(0.02) {
                branches[from] = reloaded(&branches[from]);
            }
            branches[to] = checked_clone(&branches[from]);
        }
    });
}

#[test]
fn a_spare_that_lost_the_same_bodies_in_another_order_gives_the_same_next_handles() {
    let mut world = World::new();
    add_sleepers(&mut world, 8);
    let bodies = Vec::from_iter(world.rigid_bodies().map(|(body, _)| body));
    let [kept, spent] = [[0, 1, 2], [1, 0, 2]].map(|order| {
        let mut branch = world.clone();
        order
            .iter()
            .for_each(|&index| _ = branch.remove_body(bodies[index]));
        branch
    });
    drop(spent);
    checked_clone(&kept);
}

#[test]
fn clones_are_equal_as_a_soft_body_comes_and_goes_and_after_a_restart() {
    let mut start = World::new();
    add_sleepers(&mut start, 8);
    let (mut world, mut copy) = (start.clone(), start.clone());
    for _round in 0..2 {
        let soft = world.insert_soft_body(jelly(at(2.0, -999.0))).unwrap();
        for tick in 0..30 {
            if tick == 15 {
                world.remove_soft_body(soft);
            }
            drop(std::mem::replace(&mut copy, checked_clone(&world)));
            world.step();
        }
        world = checked_clone(&start);
    }
}

#[test]
fn clones_on_several_threads_are_equal() {
    let mut world = World::new();
    add_sleepers(&mut world, 12);
    let play = |seed: u64| {
        let mut rng = Rng::new(seed);
        for _ in 0..10 {
            let mut own = checked_clone(&world);
            random_edit(&mut own, &mut rng);
            step(&mut own, 3);
        }
    };
    std::thread::scope(|scope| (0..3).for_each(|seed| _ = scope.spawn(move || play(seed))));
}

#[test]
fn a_body_that_wakes_and_sleeps_within_a_step_is_copied() {
    let mut world = World::new();
    add_sleepers(&mut world, 8);
    for (_, body) in world.rigid_bodies_mut() {
        body.activation_mut().time_until_sleep = 0.0;
    }
    step(&mut world, 3);
    let mut other = world.clone();
    let touch = slab(0.25, 0.25).translation(at(0.0, -999.26));
    other.insert_collider(touch, None).unwrap();
    step(&mut other, 2);
    drop(other);
    checked_clone(&world);
}

#[test]
fn a_world_whose_step_panicked_is_no_spare() {
    struct Panicking;
    impl PhysicsHooks for Panicking {
        fn filter_contact_pair(&self, _: &PairFilterContext) -> Option<SolverFlags> {
            panic!("as a game's hook might")
        }
    }
    let mut world = World::new();
    add_sleepers(&mut world, 8);
    let mut other = world.clone();
    let hooked = slab(3.0, 0.25).active_hooks(ActiveHooks::FILTER_CONTACT_PAIRS);
    other.insert(dynamic_at(2.0, -999.3), hooked).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| other.step_with_hooks(&Panicking))).is_err());
    drop(other);
    checked_clone(&world);
}

#[test]
fn spares_save_allocations_are_bounded_and_go_with_the_last_world() {
    let all = allocation_counter::measure(|| {
        let mut world = World::new();
        add_sleepers(&mut world, 300);
        let measure = |copies: usize| {
            allocation_counter::measure(|| {
                drop(
                    vec![&world; copies]
                        .into_iter()
                        .cloned()
                        .collect::<Vec<_>>(),
                )
            })
        };
        let (first, second, many) = (measure(1), measure(1), measure(20));
        assert!(second.count_total + 300 <= first.count_total);
        assert!(many.bytes_current < 4 * first.bytes_current);
    });
    assert_eq!(all.bytes_current, 0);
}
