//! A change of gravity, and bodies that sleep.

use super::*;

fn with_sleeping_box(is_plain: bool) -> (World, RigidBodyHandle) {
    let mut world = floor();
    world.set_plain_rapier(is_plain);
    let body = add_box(&mut world, 0.0, 0.5);
    step(&mut world, 200);
    assert!(world[body].is_sleeping());
    (world, body)
}

#[test]
fn a_sleeping_body_follows_a_new_gravity_unless_the_world_is_plain() {
    for is_plain in [false, true] {
        let (mut world, body) = with_sleeping_box(is_plain);
        world.set_gravity(at(0.0, 10.0)).unwrap();
        assert_continue_equally(reloaded(&world), world.clone(), 5);
        step(&mut world, 60);
        let expected = if is_plain { 0.5 } else { 5.5 };
        assert!((world[body].translation().y - expected).abs() < 0.1);
    }
}

#[test]
fn setting_the_same_gravity_wakes_nothing() {
    let (mut world, body) = with_sleeping_box(false);
    world.set_gravity(world.gravity()).unwrap();
    world.step();
    assert!(world[body].is_sleeping());
}
