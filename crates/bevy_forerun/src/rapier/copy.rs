//! A whole bevy_rapier world as a simulation.

use std::fmt;
use std::sync::Arc;

use forerun::{Physical, Simulation};

use super::physics::World;

/// A copy of bevy_rapier's world and of the game's forces, from
/// [`RapierPredictor::copy`](super::RapierPredictor::copy). Fork it, map it or search it like any simulation.
#[derive(Clone)]
pub struct RapierCopy {
    /// It has bevy_rapier's handles, and counts ticks from 0.
    pub world: World,
    pub(super) forces: Arc<dyn Fn(&mut World) + Send + Sync>,
}

impl Simulation for RapierCopy {
    type Input = ();

    fn advance(&mut self, (): &()) {
        (self.forces)(&mut self.world);
        self.world.step_without_spreading();
    }
}

impl Physical for RapierCopy {
    type World = World;

    fn world(&self) -> &World {
        &self.world
    }
}

impl fmt::Debug for RapierCopy {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("RapierCopy")
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}
