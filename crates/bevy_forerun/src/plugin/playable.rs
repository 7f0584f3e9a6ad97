//! What the plugin needs of a game.

use forerun::{Physical, Rollback};

use super::physics::prelude::World;

/// A [`Simulation`](forerun::Simulation) that the plugin can run. It is implemented
/// automatically for every type that meets these bounds.
pub trait Playable:
    Physical<World = World, Input: Clone + PartialEq + Send + Sync> + 'static
{
}

impl<S: Physical<World = World, Input: Clone + PartialEq + Send + Sync> + 'static> Playable for S {}

/// What a [`Live`](super::Live) holds: the game itself, or a [`Rollback`] of it.
pub trait Owner<S>: Send + Sync + 'static {
    fn game(&self) -> &S;
}

impl<S: Playable> Owner<S> for S {
    fn game(&self) -> &S {
        self
    }
}

impl<S: Playable> Owner<S> for Rollback<S> {
    fn game(&self) -> &S {
        self.live()
    }
}
