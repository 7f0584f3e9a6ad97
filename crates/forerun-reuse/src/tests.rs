//! Run these under valgrind after any change to this crate.

#![cfg(feature = "2d")]

use ::rapier2d::prelude::*;

use super::{Field, Overwrite, Reuse};

fn world_of_boxes(count: u8) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5), None);
    for x in 0..count {
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(2.0 * f32::from(x), 1.0));
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5));
    }
    world.step();
    world
}

fn boxes_on_a_floor(count: u8) -> NarrowPhase {
    world_of_boxes(count).narrow_phase
}

fn addresses(phase: &NarrowPhase) -> Vec<*const ContactManifold> {
    let pairs = phase.contact_pairs();
    pairs.map(|pair| pair.manifolds().as_ptr()).collect()
}

#[test]
fn only_the_pairs_that_are_called_the_same_are_taken_from_a_longer_or_shorter_copy() {
    let source = boxes_on_a_floor(6);
    let floor = source.contact_pairs().next().unwrap().collider1;
    for (count, is_same) in [(3, true), (9, true), (0, true), (6, false)] {
        let spent = boxes_on_a_floor(count);
        let old = addresses(&spent);
        let clone = source.clone_reusing(spent, |_, _| is_same).unwrap();
        let new = addresses(&clone);
        assert!(new.iter().all(|own| !addresses(&source).contains(own)));
        let taken = old.iter().zip(&new).filter(|(old, new)| old == new);
        assert_eq!(
            taken.count(),
            if is_same {
                usize::from(count.min(6))
            } else {
                0
            }
        );
        assert_eq!(clone.contact_pairs_with(floor).count(), 6);
    }
}

#[test]
fn a_panic_in_the_middle_leaves_the_source_whole() {
    let source = boxes_on_a_floor(4);
    let clone = || source.clone_reusing(source.clone(), |_, _| panic!());
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(clone)).is_err());
    assert_eq!(source.clone().contact_pairs().count(), 4);
}

#[test]
fn bodies_are_overwritten_in_place_only_if_their_handles_are_the_same() {
    let (mut source, spent) = (world_of_boxes(3), world_of_boxes(3).bodies);
    (0..5).for_each(|_| source.step());
    let lists =
        |set: &RigidBodySet| Vec::from_iter(set.iter().map(|(_, it)| it.colliders().as_ptr()));
    let old = lists(&spent);
    let clone = source.bodies.clone_over(spent).unwrap();
    assert_eq!(lists(&clone), old);
    assert_eq!(format!("{clone:?}"), format!("{:?}", source.bodies));
    assert!(source.bodies.clone_over(world_of_boxes(4).bodies).is_none());
}

#[test]
fn a_broad_phase_that_overwrites_a_longer_or_shorter_one_finds_the_same_pairs() {
    for count in [0, 2, 9] {
        let mut world = world_of_boxes(4);
        let spent = world_of_boxes(count).broad_phase;
        world.broad_phase = world.broad_phase.clone_over(spent).unwrap();
        let (first, _) = world.bodies.iter().next().unwrap();
        world.bodies[first].set_translation(Vector::Y * 50.0, true);
        world.step();
        assert_eq!(world.narrow_phase.contact_pairs().count(), 3);
    }
}

#[test]
fn a_field_of_another_name_type_or_owner_is_not_found() {
    let [phase, other] = [2, 2].map(boxes_on_a_floor);
    // SAFETY: No field is used.
    unsafe {
        assert!(Field::<_, Vec<u16>>::named(&phase, ["pair_solver_hints"]).is_some());
        assert!(Field::<_, Vec<u16>>::named(&phase, ["hints"]).is_none());
        assert!(Field::<_, Vec<u32>>::named(&phase, ["pair_solver_hints"]).is_none());
        assert!(Field::new(&phase, other.contact_graph()).is_none());
    }
}
