//! The bike together with whoever steers it, so that a fork foresees the planner's steering too.

use forerun::d3::prelude::*;
use forerun_scenes::bike::{Autopilot, Bike, Controls};

/// The bike, and the planner while that rides. Its input is what the player does.
#[derive(Clone)]
pub struct Ride {
    pub(super) bike: Bike,
    pub(super) autopilot: Option<Autopilot>,
}

impl Ride {
    /// The bike alone.
    #[must_use]
    pub fn bike(&self) -> &Bike {
        &self.bike
    }

    /// What the bike gets on the next tick. While the planner rides, the player only shoves.
    pub(super) fn controls(&mut self, player: Controls) -> Controls {
        match &mut self.autopilot {
            Some(autopilot) if !self.bike.is_over() => Controls {
                shove: player.shove,
                ..autopilot.controls(&self.bike)
            },
            _ => player,
        }
    }
}

impl Simulation for Ride {
    type Input = Controls;

    fn advance(&mut self, player: &Controls) {
        let controls = self.controls(*player);
        self.bike.advance(&controls);
    }
}

impl Physical for Ride {
    type World = World;

    fn world(&self) -> &World {
        self.bike.world()
    }
}
