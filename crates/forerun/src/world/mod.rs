//! The world, written once and included by both `d2` and `d3`.

mod access;
mod any_world;
mod collector;
mod edits;
mod error;
mod event;
mod guard;
mod hits;
mod insert;
mod journal;
mod mirror;
mod observed;
mod prune;
mod remove;
mod saved;
mod settings;
mod soft;
mod step;
pub(super) mod validate;

use std::fmt;
use std::ops::Deref;

use forerun_core::{AnyWorld, Rng};

use super::rapier::prelude::*;
use super::{SAVED_NAME, heights_of, rapier, sizes_of_own_shape};
use edits::Edits;
pub use error::WorldError;
pub use event::{Event, Pair};
use hits::Approaches;
use journal::Journal;
use prune::Pruning;

/// A rapier world that forks, saves and restores exactly.
///
/// It derefs to rapier's [`PhysicsWorld`] for reading, so every query works as in rapier; like
/// there, queries see the colliders as of the last step. All changes go through the methods here,
/// so an error about `DerefMut` means that a line of this table applies.
///
/// | In rapier | Here |
/// |---|---|
/// | `bodies[handle]`, `impulse_joints.get_mut(handle, true)` | `world[handle]`, or [`body_mut`](Self::body_mut) and its kin |
/// | `bodies.iter_mut()`, `colliders.iter_mut()` | [`rigid_bodies_mut`](Self::rigid_bodies_mut), [`all_colliders_mut`](Self::all_colliders_mut) |
/// | `gravity = …` | [`set_gravity`](Self::set_gravity) |
/// | `integration_parameters.dt = …`, or several steps a frame | [`set_timestep`](Self::set_timestep) |
/// | Other solver settings | [`set_integration_parameters`](Self::set_integration_parameters) |
/// | `step_with_events(hooks, handler)` | [`step_with_hooks`](Self::step_with_hooks), then [`events`](Self::events) |
/// | `as_query_pipeline_mut` | [`query_pipeline_mut`](Self::query_pipeline_mut) |
///
/// The character, vehicle and PID controllers are in [`rapier::control`]. Keep them in the game's
/// struct.
///
/// A fork of a bare world only steps. Forces and hooks that your loop adds are in a prediction
/// once they are in the `advance` of your own [`Simulation`](crate::Simulation).
pub struct World {
    /// Boxed, as it is several kilobytes and forks are moved around.
    physics: Box<PhysicsWorld>,
    steps_per_tick: u32,
    tick: u64,
    rng: Rng,
    events: Vec<Event>,
    approaches: Approaches,
    edits: Edits,
    journal: Journal,
    /// The colliders that are voxel grids, which balls must not meet.
    voxels: Vec<ColliderHandle>,
    /// Stays true until a step has cleared away all that the last soft body left behind.
    has_soft_state: bool,
    /// While this is set, `physics` lacks some bodies.
    pruning: Option<Box<Pruning>>,
}

impl World {
    /// An empty world: gravity of 9.81 down the y axis, ticks of 1/60 s, and an RNG with seed 0.
    #[must_use]
    pub fn new() -> Self {
        Self::with_seed(0)
    }

    /// An empty world whose [RNG](Self::rng_mut) has this seed.
    #[must_use]
    pub fn with_seed(seed: u64) -> Self {
        Self {
            physics: Box::default(),
            steps_per_tick: 1,
            tick: 0,
            rng: Rng::new(seed),
            events: Vec::new(),
            approaches: Approaches::default(),
            edits: Edits::default(),
            journal: Journal::default(),
            voxels: Vec::new(),
            has_soft_state: false,
            pruning: None,
        }
    }

    /// How many ticks have been played.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// What happened during the last tick, in order.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Random numbers for game rules. A fork draws what the live game will; give the fork a new
    /// [`Rng`] to hide that from a preview. The physics draws none.
    pub fn rng_mut(&mut self) -> &mut Rng {
        // A whole copy made for a query would fall behind.
        self.stays_pruned_for(None);
        &mut self.rng
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl Clone for World {
    fn clone(&self) -> Self {
        let physics = &*self.physics;
        let physics = Box::new(PhysicsWorld {
            gravity: physics.gravity,
            integration_parameters: physics.integration_parameters,
            islands: physics.islands.clone(),
            broad_phase: physics.broad_phase.clone(),
            narrow_phase: physics.narrow_phase.clone(),
            bodies: physics.bodies.clone(),
            colliders: physics.colliders.clone(),
            impulse_joints: physics.impulse_joints.clone(),
            multibody_joints: physics.multibody_joints.clone(),
            soft_bodies: physics.soft_bodies.clone(),
            // Documented as scratch space, these cache joint constraints and CCD targets. Kept
            // across a restore they would replay a future that did not happen, so `clone_from`
            // must not reuse them either.
            physics_pipeline: PhysicsPipeline::new(),
            collision_pipeline: CollisionPipeline::new(),
            ccd_solver: CCDSolver::new(),
        });
        Self {
            physics,
            rng: self.rng.clone(),
            events: self.events.clone(),
            approaches: self.approaches.clone(),
            edits: self.edits.clone(),
            journal: self.journal.clone(),
            voxels: self.voxels.clone(),
            pruning: self.pruning.clone(),
            ..*self
        }
    }
}

impl Deref for World {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        // There is no telling what the caller will look at.
        &self.whole().physics
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct(SAVED_NAME)
            .field("tick", &self.tick)
            .field("bodies", &AnyWorld::bodies(self).count())
            .finish_non_exhaustive()
    }
}
