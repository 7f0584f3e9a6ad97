//! Tests that run in both dimensions.

mod adoption;
mod bad_input;
mod caches;
mod copies;
mod costs;
mod events;
mod field_cases;
mod fingerprints;
mod gravity;
mod grid_contacts;
mod hits;
mod idle_edits;
mod motion;
mod new_mass;
mod pose_history;
mod prediction;
mod probe;
mod pruning;
mod queries;
mod quick_checksum;
mod random_play;
mod rapier_fields;
mod rays;
mod rest;
mod restore;
mod shape_checksums;
mod shared_shapes;
mod soft_bodies;
mod soft_saves;
mod spy;

use serde::{Deserialize, Serialize};

use super::dimension::*;

/// A world and some game state, advanced by a plain function.
#[derive(Clone, Serialize, Deserialize)]
struct Game<Rules> {
    world: World,
    rules: Rules,
}

trait Play: Clone + Send + Sync {
    fn play(&mut self, world: &mut World);
}

impl<Rules: Play> Simulation for Game<Rules> {
    type Input = ();

    fn advance(&mut self, (): &()) {
        self.rules.play(&mut self.world);
    }
}

impl<Rules: Play> Physical for Game<Rules> {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

impl<Rules: Play> Game<Rules> {
    fn play(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.advance(&()));
    }
}
