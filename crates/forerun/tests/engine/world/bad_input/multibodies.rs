//! Joints and edits that rapier cannot simulate in a multibody, and their harmless neighbours.

use super::*;

#[test]
fn multibody_joints_that_rapier_cannot_simulate_are_refused() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let fixed = world.insert_body(fixed_at(0.0, 5.0)).unwrap();
    for (parent, child, reason) in [
        (links[3], links[0], "loop"),
        (fixed, links[1], "parent"),
        (links[0], fixed, "dynamic"),
    ] {
        let error = refusal(&mut world, |world| {
            world.insert_multibody_joint(parent, child, hinge())
        });
        assert!(error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn disabling_or_fixing_a_link_is_undone_and_reported() {
    let edits: [fn(&mut RigidBody); 2] = [
        |link| link.set_enabled(false),
        |link| link.set_body_type(RigidBodyType::Fixed, true),
    ];
    for edit in edits {
        let mut world = floor();
        let (links, joints) = chain(&mut world);
        step(&mut world, 5);
        edit(&mut world[links[2]]);
        world.step();
        assert!(world.events().contains(&Event::LinkEditUndone(links[2])));
        assert!(world[links[2]].is_enabled() && world[links[2]].is_dynamic());
        assert!(
            joints
                .iter()
                .all(|&joint| world.multibody_joint(joint).is_some())
        );
    }
}

#[test]
fn removing_any_link_leaves_the_other_joints() {
    for (link, joints_left) in [2, 1, 1, 2].into_iter().enumerate() {
        let mut world = floor();
        let (links, _) = chain(&mut world);
        step(&mut world, 5);
        world.remove_body(links[link]).unwrap();
        step(&mut world, 30);
        assert_eq!(world.multibody_joints().count(), joints_left);
    }
}

#[test]
fn a_motor_on_a_locked_axis_may_hold_a_link() {
    let mut world = floor();
    let (links, _) = chain(&mut world);
    let post = world.insert_body(fixed_at(4.5, 0.5)).unwrap();
    let weld = world
        .insert_impulse_joint(post, links[3], FixedJointBuilder::new())
        .unwrap();
    world[weld]
        .data
        .set_motor_velocity(JointAxis::AngX, 5.0, 10.0);
    step(&mut world, 30);
    assert!(world[links[3]].translation().distance(at(4.5, 0.5)) < 0.05);
}
