//! The bike scene and disc wheels, through the public API.

mod assisted;
mod autopilot;
mod dynamics;
mod rules;
mod wheel;

use forerun::prelude::*;
use forerun_scenes::bike::{Bike, Controls, Ground, TICK_RATE};

/// A hands-free bike on flat ground, one tick after a shove of `impulse` N·s.
fn shoved(speed: f32, impulse: f32) -> Bike {
    let mut bike = Bike::new(speed, Ground::Flat).unwrap();
    bike.advance(&Controls {
        shove: impulse,
        ..Controls::default()
    });
    bike
}

fn hold(bike: &mut Bike, controls: Controls, seconds: f32) {
    for _ in 0..(seconds * TICK_RATE as f32).round() as u32 {
        bike.advance(&controls);
    }
}
