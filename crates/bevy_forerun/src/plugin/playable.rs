//! What the plugin needs of a game.

use forerun::Physical;

use super::physics::prelude::World;

/// A [`Simulation`](forerun::Simulation) that the plugin can run. It is implemented
/// automatically for every type that meets these bounds.
pub trait Playable:
    Physical<World = World, Input: Clone + PartialEq + Send + Sync> + 'static
{
}

impl<S: Physical<World = World, Input: Clone + PartialEq + Send + Sync> + 'static> Playable for S {}
