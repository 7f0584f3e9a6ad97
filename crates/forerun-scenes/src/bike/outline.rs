//! What the bike looks like. Most of it has no collider to draw.

use std::f32::consts::TAU;

use forerun::d3::prelude::*;
use forerun::math;

use super::machine::Machine;
use super::parts::{FORK, FRAME_AND_RIDER, HANDLEBAR_HEIGHT, WHEELS, grips, on_steering_axis};

const RIM_SEGMENTS: u8 = 24;

/// The bike and its rider as lines, each through points of the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    /// The frame's tubes.
    pub frame: [Vector; 7],
    /// From the front hub to the stem.
    pub fork: [Vector; 3],
    /// From grip to grip.
    pub handlebar: [Vector; 2],
    /// The rear and the front rim. Each starts at its hub: that spoke shows the wheel turning.
    pub wheels: [Vec<Vector>; 2],
    /// Pedal, knee and hip, in the plane of the frame.
    pub leg: [Vector; 3],
    /// Hip, shoulders and head.
    pub trunk: [Vector; 3],
    /// From one grip over the shoulders to the other.
    pub arms: [Vector; 3],
}

impl Outline {
    pub(super) fn of(machine: &Machine, world: &World) -> Self {
        let at = |x, y| Vector::new(x, y, 0.0);
        let [rear_hub, front_hub] = WHEELS.map(|wheel| wheel.centre);
        let (crank, saddle, shoulders) = (at(0.42, 0.28), at(0.22, 0.9), at(0.45, 1.4));
        let [crown, head, stem] = [0.75, 0.87, HANDLEBAR_HEIGHT].map(on_steering_axis);
        let on_frame =
            |point: Vector| world[machine.frame].position() * (point - FRAME_AND_RIDER.centre);
        let on_fork = |point: Vector| world[machine.fork].position() * (point - FORK.centre);
        let wheel = |index: usize| {
            let rim = (0..=RIM_SEGMENTS).map(|segment| {
                let angle = TAU * f32::from(segment) / f32::from(RIM_SEGMENTS);
                at(math::cos(angle), math::sin(angle)) * WHEELS[index].centre.y
            });
            let pose = world[machine.tyres[index]].position();
            let points = [Vector::ZERO].into_iter().chain(rim);
            points.map(|point| pose * point).collect()
        };
        let handlebar = grips().map(on_fork);
        Self {
            frame: [saddle, rear_hub, crank, saddle, head, crown, crank].map(on_frame),
            fork: [front_hub, crown, stem].map(on_fork),
            handlebar,
            wheels: [0, 1].map(wheel),
            leg: [crank, at(0.6, 0.68), saddle].map(on_frame),
            trunk: [saddle, shoulders, at(0.52, 1.6)].map(on_frame),
            arms: [handlebar[0], on_frame(shoulders), handlebar[1]],
        }
    }

    /// The points of every line.
    pub fn points(&self) -> impl Iterator<Item = Vector> {
        let bike = [&self.frame[..], &self.fork, &self.handlebar];
        let rider = [&self.leg, &self.trunk, &self.arms].into_iter().flatten();
        let wheels = self.wheels.iter().flatten();
        bike.into_iter()
            .flatten()
            .chain(wheels)
            .chain(rider)
            .copied()
    }
}
