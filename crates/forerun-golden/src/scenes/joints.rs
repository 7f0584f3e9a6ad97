//! Impulse joints, multibodies, and a world that is edited at random.

use super::*;

/// A motor that swings a chain with one joint of each kind.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Machine {
    motor: ImpulseJointHandle,
}

impl Rules for Machine {
    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        let joints: [GenericJoint; 7] = [
            hinge().into(),
            hinge().limits([-0.4, 0.6]).into(),
            swivel(),
            PrismaticJointBuilder::new(Vector::X)
                .limits([-0.2, 0.3])
                .into(),
            FixedJointBuilder::new().into(),
            RopeJointBuilder::new(0.3).into(),
            SpringJointBuilder::new(0.2, 30.0, 0.5).into(),
        ];
        let mut last = world.insert_body(fixed_at(0.0, 3.0))?;
        let mut handles = Vec::new();
        for (place, mut joint) in (1_u8..).zip(joints) {
            let body = dynamic_at(place.into(), 3.0).linvel(point(0.0, 1.0, 2.0));
            let (link, _) = world.insert(body, slab(0.3, 0.1))?;
            joint.set_local_anchor2(-Vector::X);
            handles.push(world.insert_impulse_joint(last, link, joint)?);
            last = link;
        }
        Ok(Self { motor: handles[0] })
    }

    fn play(&mut self, world: &mut World) {
        let angle = forerun::math::sin(world.tick() as f32 * 0.1);
        let motor = world[self.motor].data.as_revolute_mut();
        motor
            .expect("the first joint is a hinge")
            .set_motor_position(angle, 500.0, 20.0);
        world.step();
    }
}

/// A multibody with a free root that falls on the floor. It has over five degrees of freedom, past
/// which nalgebra's matrix product would pick code by processor.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Arm {
    wrist: MultibodyJointHandle,
}

impl Rules for Arm {
    const SAVE_TICK: u64 = 25;
    const END_TICK: u64 = 50;

    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        let root = dynamic_at(0.0, 0.6).rotation(turn(0.3, 0.2, 0.15));
        let (mut last, _) = world.insert(root, slab(0.3, 0.1))?;
        let mut wrist = MultibodyJointHandle::invalid();
        let joints: [GenericJoint; 5] = [
            swivel(),
            hinge().limits([-0.3, 0.3]).into(),
            PrismaticJointBuilder::new(Vector::X)
                .limits([0.0, 0.2])
                .into(),
            swivel(),
            hinge().motor_velocity(2.0, 5.0).into(),
        ];
        for (place, mut joint) in (1_u8..).zip(joints) {
            let (link, _) = world.insert(dynamic_at(place.into(), 0.6), slab(0.3, 0.1))?;
            joint.set_local_anchor1(Vector::X * 0.5);
            joint.set_local_anchor2(Vector::X * -0.5);
            wrist = world.insert_multibody_joint(last, link, joint)?;
            last = link;
        }
        Ok(Self { wrist })
    }
}

/// The hash of the joint angles that rapier finds for the arm to reach a pose.
pub(crate) fn inverse_kinematics() -> Outcome<u64> {
    let Scene { world, rules, .. } = Scene::<Arm>::played_to(Kind::Plain, 5)?;
    let (arm, hand) = world
        .multibody_joints
        .get(rules.wrist)
        .ok_or("the arm has no wrist")?;
    let target = Pose::from_translation(point(2.0, 3.0, 1.0));
    let mut moves = DVector::zeros(arm.ndofs());
    let options = InverseKinematicsOption::default();
    arm.inverse_kinematics(&world.bodies, hand, &options, &target, |_| true, &mut moves);
    Ok(checksum(moves.as_slice())?)
}

/// Bodies that the world's RNG adds, ties together and removes. The edits follow the step, so the
/// save in the middle holds some that rapier has not seen yet.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Rain {
    drops: Vec<RigidBodyHandle>,
}

impl Rain {
    const MAX_DROPS: usize = 8;

    fn add_drop(&mut self, world: &mut World) -> Outcome<()> {
        let rng = world.rng_mut();
        let body = dynamic_at(rng.range(-1.0..1.0), 1.0)
            .linvel(point(rng.normal(), -4.0, rng.normal()))
            .rotation(turn(rng.normal(), rng.normal(), rng.normal()));
        let shape = match rng.below(3) {
            0 => ColliderBuilder::ball(rng.range(0.1..0.3)),
            1 => ColliderBuilder::capsule_y(0.2, rng.range(0.1..0.2)),
            _ => slab(rng.range(0.1..0.3), 0.2),
        };
        let victim = rng.below(Self::MAX_DROPS);
        if self.drops.len() == Self::MAX_DROPS {
            world.remove_body(self.drops.remove(victim));
        }
        let (drop, _) = world.insert(body, shape)?;
        if let Some(&other) = self.drops.last() {
            world.insert_impulse_joint(other, drop, RopeJointBuilder::new(1.5))?;
        }
        self.drops.push(drop);
        Ok(())
    }
}

impl Rules for Rain {
    fn build(world: &mut World) -> Outcome<Self> {
        add_floor(world)?;
        Ok(Self { drops: Vec::new() })
    }

    fn play(&mut self, world: &mut World) {
        world.step();
        if world.tick().is_multiple_of(4) {
            self.add_drop(world).expect("a drop is valid");
        }
    }
}
