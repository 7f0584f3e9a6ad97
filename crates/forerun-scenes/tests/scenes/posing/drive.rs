use forerun::d3::prelude::*;
use forerun::d3::{BallDrive, DriveStrength};
use forerun::{Rng, load, save};

use crate::support::d3::assert_same;

const STRENGTH: DriveStrength = DriveStrength::new(200.0, 25.0, 100.0);

/// A weightless box on a joint with a fixed body.
struct Arm {
    world: World,
    body: RigidBodyHandle,
    joint: ImpulseJointHandle,
    drive: BallDrive,
}

impl Arm {
    fn on(joint: impl Into<GenericJoint>) -> Self {
        let mut world = World::new();
        world.set_gravity(Vector::ZERO).unwrap();
        let base = world.insert_body(RigidBodyBuilder::fixed()).unwrap();
        let shape = ColliderBuilder::cuboid(0.5, 0.3, 0.2).mass(10.0);
        let (body, _) = world.insert(RigidBodyBuilder::dynamic(), shape).unwrap();
        let joint = world.insert_impulse_joint(base, body, joint).unwrap();
        let drive = BallDrive::attach(&mut world, joint, STRENGTH).unwrap();
        Self {
            world,
            body,
            joint,
            drive,
        }
    }

    fn turn_to(&mut self, target: Rotation, ticks: u32) -> Rotation {
        self.drive.set_target(&mut self.world, target).unwrap();
        (0..ticks).for_each(|_| self.world.step());
        *self.world[self.body].rotation()
    }
}

fn random_rotation(rng: &mut Rng) -> Rotation {
    Rotation::from_array([(); 4].map(|()| rng.normal())).normalize()
}

#[test]
fn it_reaches_any_rotation_between_any_frames() {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let [first, second, target] = [(); 3].map(|()| random_rotation(&mut rng));
        let joint = SphericalJointBuilder::new()
            .local_frame1(Pose::from_rotation(first))
            .local_frame2(Pose::from_rotation(second));
        let reached = first.inverse() * Arm::on(joint).turn_to(target, 120) * second;
        let miss = reached.angle_between(target).to_degrees();
        assert!(miss < 0.5, "{miss}° from {target}");
    }
}

#[test]
fn it_takes_the_short_way_through_a_half_turn() {
    let mut arm = Arm::on(SphericalJointBuilder::new());
    arm.turn_to(Rotation::from_rotation_x(3.0), 120);
    arm.turn_to(Rotation::from_rotation_x(-3.0), 3);
    assert!(arm.world[arm.body].angvel().x > 0.1);
}

#[test]
fn limits_stay_where_they_are_when_the_target_changes() {
    let axes = [JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ];
    for (axis, direction) in axes.into_iter().zip(Vector::AXES) {
        let mut arm = Arm::on(SphericalJointBuilder::new().limits(axis, [-0.3, 0.8]));
        for (target, expected) in [(2.0, 0.8), (0.4, 0.4), (-1.5, -0.3), (1.0, 0.8)] {
            let reached = arm.turn_to(Rotation::from_axis_angle(direction, target), 120);
            let miss = reached.angle_between(Rotation::from_axis_angle(direction, expected));
            assert!(miss < 0.02, "{axis:?} to {target}: {miss} rad off");
        }
    }
}

#[test]
fn torque_keeps_to_its_limit() {
    let inertia_about_z = 10.0 * (0.5 * 0.5 + 0.3 * 0.3) / 3.0;
    for max_torque in [0.0, 2.0] {
        let mut arm = Arm::on(SphericalJointBuilder::new());
        let strength = DriveStrength::new(200.0, 25.0, max_torque);
        arm.drive.set_strength(&mut arm.world, strength).unwrap();
        arm.turn_to(Rotation::from_rotation_z(2.0), 30);
        let torque = arm.world[arm.body].angvel().z * inertia_about_z / 0.5;
        assert!((torque - max_torque).abs() < 0.02, "{torque} N·m");
    }
}

#[test]
fn with_no_spring_and_no_damper_the_joint_is_limp() {
    let mut arm = Arm::on(SphericalJointBuilder::new());
    let strength = DriveStrength::new(0.0, 0.0, 100.0);
    arm.drive.set_strength(&mut arm.world, strength).unwrap();
    arm.world[arm.body].set_angvel(Vector::Z, true);
    arm.turn_to(Rotation::IDENTITY, 30);
    assert!(arm.world[arm.body].angvel().distance(Vector::Z) < 1e-3);
}

#[test]
fn only_a_new_target_wakes_the_bodies() {
    let mut arm = Arm::on(SphericalJointBuilder::new());
    let target = Rotation::from_rotation_y(1.0);
    for _ in 0..400 {
        arm.turn_to(target, 1);
    }
    assert!(arm.world[arm.body].is_sleeping());
    assert!(
        arm.turn_to(Rotation::IDENTITY, 120)
            .angle_between(Rotation::IDENTITY)
            < 0.01
    );
}

#[test]
fn a_removed_drive_stops_pulling() {
    let mut arm = Arm::on(SphericalJointBuilder::new());
    arm.turn_to(Rotation::from_rotation_y(1.0), 0);
    arm.drive.remove(&mut arm.world);
    arm.world.step();
    assert_eq!(arm.world[arm.body].angvel(), Vector::ZERO);
    let refused = arm.drive.set_target(&mut arm.world, Rotation::IDENTITY);
    assert!(matches!(refused, Err(WorldError::NoSuchImpulseJoint(_))));
}

#[test]
fn a_save_just_after_a_new_target_continues_equally() {
    let mut arm = Arm::on(SphericalJointBuilder::new());
    arm.turn_to(Rotation::from_rotation_x(2.0), 10);
    arm.turn_to(Rotation::from_rotation_y(-2.0), 0);
    let mut loaded: World = load(&save(&arm.world).unwrap()).unwrap();
    for _ in 0..60 {
        arm.world.step();
        loaded.step();
        assert_same(&loaded, &arm.world);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let Arm {
        mut world,
        body,
        joint,
        drive,
    } = Arm::on(SphericalJointBuilder::new());
    let other = world.insert_body(RigidBodyBuilder::dynamic()).unwrap();
    let hinge = RevoluteJointBuilder::new(Vector::X);
    let hinge = world.insert_impulse_joint(body, other, hinge).unwrap();
    let before = save(&world).unwrap();

    let refused = BallDrive::attach(&mut world, hinge, STRENGTH);
    assert!(refused.unwrap_err().to_string().contains("drive a hinge"));
    let stale = ImpulseJointHandle::invalid();
    let refused = BallDrive::attach(&mut world, stale, STRENGTH);
    assert_eq!(refused, Err(WorldError::NoSuchImpulseJoint(stale)));
    for bad in [-1.0, f32::NAN, f32::INFINITY] {
        for [stiffness, damping, torque] in [[bad, 1.0, 1.0], [1.0, bad, 1.0], [1.0, 1.0, bad]] {
            let strength = DriveStrength::new(stiffness, damping, torque);
            let refused = BallDrive::attach(&mut world, joint, strength);
            assert!(matches!(refused, Err(WorldError::InvalidValue { .. })));
            let refused = drive.set_strength(&mut world, strength);
            assert!(matches!(refused, Err(WorldError::InvalidValue { .. })));
        }
    }
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        let refused = drive.set_target(&mut world, Rotation::from_array([bad; 4]));
        assert!(matches!(refused, Err(WorldError::InvalidValue { .. })));
    }
    assert!(save(&world).unwrap() == before);
}
