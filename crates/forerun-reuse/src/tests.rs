//! Run these under valgrind after any change to this crate.

#![cfg(feature = "2d")]

use rapier2d::prelude::*;

use super::{Field, Reuse, locate};

fn boxes_on_a_floor(count: u8) -> NarrowPhase {
    let mut world = PhysicsWorld::new();
    world.insert_collider(ColliderBuilder::cuboid(50.0, 0.5), None);
    for x in 0..count {
        let body = RigidBodyBuilder::dynamic().translation(Vector::new(2.0 * f32::from(x), 1.0));
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5));
    }
    world.step();
    world.narrow_phase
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
fn a_field_of_another_name_type_or_owner_is_not_found() {
    let [phase, other] = [2, 2].map(boxes_on_a_floor);
    let [graph, other] = [&phase, &other].map(|phase| phase.contact_graph().raw_graph());
    // SAFETY: The graph's `Serialize` is derived, and the last field is never used.
    unsafe {
        assert!(locate::list(graph, "edges", graph.raw_edges()).is_some());
        assert!(locate::list(graph, "links", graph.raw_edges()).is_none());
        assert!(locate::list(graph, "nodes", graph.raw_edges()).is_none());
        assert!(locate::list(graph, "edges", other.raw_edges()).is_none());
        assert!(Field::new(&phase, other).is_none());
    }
}
