//! Joints for which rapier takes a sine. C libraries agree on most angles, so each tick has new ones.

use super::*;

const JOINTS: u8 = 8;

/// Hangs a row of bars from the bodies that `holder` adds at each place.
pub(crate) fn add_hinged_bars(
    world: &mut World,
    mut holder: impl FnMut(&mut World, f32) -> Outcome<RigidBodyHandle>,
) -> Outcome<Vec<ImpulseJointHandle>> {
    let add_bar = |place| {
        let x = f32::from(place) * 3.0;
        let holder = holder(world, x)?;
        let spin = turn(0.0, 0.0, world.rng_mut().normal());
        let (bar, _) = world.insert(dynamic_at(x + 1.0, 0.0).angvel(spin), slab(0.3, 0.1))?;
        Ok(world.insert_impulse_joint(holder, bar, hinge().local_anchor2(-Vector::X))?)
    };
    (0..JOINTS).map(add_bar).collect()
}

pub(crate) fn add_post(world: &mut World, x: f32) -> Outcome<RigidBodyHandle> {
    Ok(world.insert_body(fixed_at(x, 0.0))?)
}

/// Hinges pushed about by narrow limits whose middle is not zero.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Limits(Vec<ImpulseJointHandle>);

impl Rules for Limits {
    fn build(world: &mut World) -> Outcome<Self> {
        add_hinged_bars(world, add_post).map(Self)
    }

    fn play(&mut self, world: &mut World) {
        for &joint in &self.0 {
            let low = world.rng_mut().range(0.8..1.4);
            let hinge = world[joint].data.as_revolute_mut();
            hinge.expect("it is a hinge").set_limits([low, low + 0.1]);
        }
        world.step();
    }
}

/// Position motors on impulse joints to links of multibodies.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Servo(Vec<ImpulseJointHandle>);

impl Rules for Servo {
    const SAVE_TICK: u64 = 20;
    const END_TICK: u64 = 40;

    fn build(world: &mut World) -> Outcome<Self> {
        let add_link = |world: &mut World, x| {
            let post = add_post(world, x)?;
            let (link, _) = world.insert(dynamic_at(x, 0.0), slab(0.3, 0.1))?;
            world.insert_multibody_joint(post, link, hinge())?;
            Ok(link)
        };
        add_hinged_bars(world, add_link).map(Self)
    }

    fn play(&mut self, world: &mut World) {
        for &joint in &self.0 {
            let angle = world.rng_mut().range(-2.0..2.0);
            let hinge = world[joint].data.as_revolute_mut();
            hinge
                .expect("it is a hinge")
                .set_motor_position(angle, 500.0, 20.0);
        }
        world.step();
    }
}
