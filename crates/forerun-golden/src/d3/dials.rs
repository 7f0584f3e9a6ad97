//! A game that reads the angles of its hinges.

use serde::{Deserialize, Serialize};

use super::scenes::Rules;
use super::scenes::angles::{add_hinged_bars, add_post};
use super::*;
use crate::Outcome;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Dials(Vec<(ImpulseJointHandle, f32)>);

impl Rules for Dials {
    fn build(world: &mut World) -> Outcome<Self> {
        let joints = add_hinged_bars(world, add_post)?;
        Ok(Self(joints.into_iter().map(|joint| (joint, 0.0)).collect()))
    }

    fn play(&mut self, world: &mut World) {
        world.step();
        for (joint, angle) in &mut self.0 {
            let joint = &world[*joint];
            let hinge = joint.data.as_revolute().expect("it is a hinge");
            *angle = hinge.angle(
                world[joint.body1()].rotation(),
                world[joint.body2()].rotation(),
            );
        }
    }
}
