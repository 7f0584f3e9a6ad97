//! A robot from `rapier3d-urdf`, driven in plain rapier and in an adopted world.

use std::path::Path;

use forerun::checksum;
use forerun_test_support::d3::*;
use rapier3d_urdf::{UrdfLoaderOptions, UrdfMultibodyOptions, UrdfRobot};

const TICKS: u32 = 600;

/// The crane just above a floor, with z up, and its ram.
fn crane(as_multibody: bool) -> (PhysicsWorld, RigidBodyHandle) {
    let mut physics = PhysicsWorld::new();
    physics.gravity = Vector::Z * -9.81;
    physics.insert_collider(
        ColliderBuilder::cuboid(9.0, 9.0, 0.5).translation(Vector::Z * -0.7),
        None,
    );
    let model = include_str!("crane.urdf");
    let (robot, _) =
        UrdfRobot::from_str(model, UrdfLoaderOptions::default(), Path::new("")).unwrap();
    let PhysicsWorld {
        bodies,
        colliders,
        impulse_joints,
        multibody_joints,
        ..
    } = &mut physics;
    let links = if as_multibody {
        let options = UrdfMultibodyOptions::DISABLE_SELF_CONTACTS;
        robot
            .insert_using_multibody_joints(bodies, colliders, multibody_joints, options)
            .links
    } else {
        robot
            .insert_using_impulse_joints(bodies, colliders, impulse_joints)
            .links
    };
    (physics, links.last().unwrap().body)
}

/// Swings every joint back and forth. It takes rapier's sets, as a robot's own controls do.
fn control(
    bodies: &mut RigidBodySet,
    impulse: &mut ImpulseJointSet,
    multibody: &mut MultibodyJointSet,
    tick: u32,
) {
    let speed = if tick % 160 < 80 { 1.0 } else { -0.8 };
    let drive = |joint: &mut GenericJoint| {
        let is_slider = joint.as_prismatic().is_some();
        let axis = if is_slider {
            JointAxis::LinX
        } else {
            JointAxis::AngX
        };
        joint
            .set_motor_model(axis, MotorModel::ForceBased)
            .set_motor_velocity(axis, speed, 300.0)
            .set_motor_max_force(axis, 80.0);
    };
    impulse
        .iter_mut()
        .for_each(|(_, joint)| drive(&mut joint.data));
    for handle in multibody
        .iter()
        .map(|(handle, ..)| handle)
        .collect::<Vec<_>>()
    {
        let (links, index) = multibody.get_mut(handle).unwrap();
        drive(&mut links.link_mut(index).unwrap().joint.data);
    }
    bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
}

fn advance_plain(physics: &mut PhysicsWorld, tick: u32) {
    control(
        &mut physics.bodies,
        &mut physics.impulse_joints,
        &mut physics.multibody_joints,
        tick,
    );
    physics.step();
}

fn motion(physics: &PhysicsWorld) -> u64 {
    let states = physics
        .rigid_bodies()
        .map(|(_, body)| (body.position(), body.vels()));
    checksum(&states.collect::<Vec<_>>()).unwrap()
}

#[test]
fn an_adopted_robot_matches_plain_rapier_for_600_ticks() {
    for (as_multibody, start) in [(true, 0), (true, 45), (false, 0), (false, 45)] {
        let [(mut plain, ram), (mut given, _)] = [(); 2].map(|()| crane(as_multibody));
        for tick in 0..start {
            advance_plain(&mut plain, tick);
            advance_plain(&mut given, tick);
        }
        let mut world = World::from_rapier(given).unwrap();
        let mut ram_hits = 0;
        for tick in start..start + TICKS {
            advance_plain(&mut plain, tick);
            let sets = world.sets_mut();
            control(
                sets.bodies,
                sets.impulse_joints,
                sets.multibody_joints,
                tick,
            );
            world.step();
            assert_eq!(
                motion(&world),
                motion(&plain),
                "multibody {as_multibody}, tick {tick}"
            );
            ram_hits += world
                .events()
                .iter()
                .filter(|event| event.is_hit(ram))
                .count();
            match tick % 100 {
                0 => world = reloaded(&world),
                50 => world = world.clone(),
                _ => {}
            }
        }
        assert!(ram_hits >= 3, "the ram hit the floor {ram_hits} times");
        assert!(world[ram].translation().length() < 3.0);
    }
}
