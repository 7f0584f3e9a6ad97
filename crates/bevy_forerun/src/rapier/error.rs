//! Why bevy_rapier's world was not predicted.

use bevy_ecs::prelude::Entity;

use super::physics::prelude::WorldError;

/// Why a [`RapierPredictor`](super::RapierPredictor) has nothing to give.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RapierError {
    /// bevy_rapier's plugin is missing, or there is not exactly one default context.
    #[error(
        "there is nothing to predict: add `RapierPhysicsPlugin`, with one `DefaultRapierContext`"
    )]
    NoContext,
    /// The context only detects collisions.
    #[error("there is nothing to predict: bodies move only under `SimulationMode::Full`")]
    NoDynamics,
    /// The game's steps vary in length, so a copy would not move as it does.
    #[error("a copy can only predict a game that runs under `TimestepMode::Fixed`")]
    VaryingTimestep,
    /// This entity is gone, or has no `RigidBody`.
    #[error("{0} cannot be predicted: it is gone, or has no `RigidBody`")]
    NoBody(Entity),
    /// This entity is new, and gets its body in the next step. Try again on a later frame.
    #[error("{0} cannot be predicted until bevy_rapier's next step has made its body")]
    NotSteppedYet(Entity),
    /// The world or its timestep has a value that forerun refuses.
    #[error(transparent)]
    World(#[from] WorldError),
}
