//! The world, written once and included by both `d2` and `d3`.
//!
//! [`World`] is the public face and holds no logic. [`State`] makes every change, and [`Prunable`]
//! stands between the two, as the only owner of the state.

mod access;
mod adopt;
mod aim_line;
mod any_world;
mod collector;
mod corrections;
mod dispatcher;
mod error;
mod event;
mod fingerprint;
mod hits;
mod index;
mod insert;
mod key;
mod likeness;
mod mirror;
mod observed;
mod pose_history;
mod probe;
mod prune;
mod queries;
mod remove;
mod saved;
mod sets;
mod settings;
mod shape_pairs;
mod soft;
mod state;
mod step;
pub(crate) mod validate;

use std::fmt;
use std::ops::Deref;

use forerun_core::internal::{Lineage, StepLog};
use forerun_core::{AnyWorld, Rng};

use super::rapier::prelude::*;
use super::{
    OwnParameters, SAVED_NAME, dihedrals_of, has_gyroscopic_forces, has_mended_edges, heights_of,
    is_evenly_weighted, is_one_sided, least_inertia, own_parameters, own_rounded_core,
    own_soft_elements, rapier, sizes_of_own_shape, soft_ball, with_own_parameters,
};
pub use aim_line::aim_line;
pub use corrections::Resistance;
pub use error::WorldError;
pub use event::{Event, Moment, Pair};
use key::Key;
pub use pose_history::{PastPoses, PoseHistory};
pub use probe::{BorrowedWorld, Doubt, Flight, Probe, ProbeError};
use prune::Prunable;
pub use prune::PruneError;
pub use sets::{RapierSets, RapierSetsMut};
use state::State;

/// A rapier world that forks, saves and restores exactly.
///
/// Its queries, such as [`cast_ray`](Self::cast_ray), are called as in rapier, and see the colliders
/// as they are now. For all other reading it derefs to rapier's [`PhysicsWorld`], whose
/// `query_pipeline` has new colliders at once but sees a move only after the next step. All changes
/// go through the methods here, so an error about `DerefMut` means that a line of this table applies.
///
/// | In rapier | Here |
/// |---|---|
/// | `bodies[handle]`, `impulse_joints.get_mut(handle, true)` | `world[handle]`, or [`body_mut`](Self::body_mut) and similar methods |
/// | `bodies.iter_mut()`, `colliders.iter_mut()` | [`rigid_bodies_mut`](Self::rigid_bodies_mut), [`all_colliders_mut`](Self::all_colliders_mut) |
/// | `gravity = …` | [`set_gravity`](Self::set_gravity) |
/// | `integration_parameters.dt = …`, or several steps a frame | [`set_timestep`](Self::set_timestep) |
/// | Other solver settings | [`set_integration_parameters`](Self::set_integration_parameters) |
/// | `step_with_events(hooks, handler)` | [`step_with_hooks`](Self::step_with_hooks), then [`events`](Self::events) |
/// | `as_query_pipeline_mut` | [`query_pipeline_mut`](Self::query_pipeline_mut) |
/// | A function that takes `&mut` sets | [`sets_mut`](Self::sets_mut) |
/// | A world that is already built | [`from_rapier`](Self::from_rapier) |
///
/// The character, vehicle and PID controllers are in [`rapier::control`]. Keep them in the game's
/// struct.
///
/// A fork of a bare world only steps. Forces and hooks that your loop adds are in a prediction
/// once they are in the `advance` of your own [`Simulation`](crate::Simulation).
#[derive(Clone)]
pub struct World {
    state: Prunable,
    lineage: Lineage,
    step_log: StepLog<Event>,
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
        Self::of(State::new(seed))
    }

    /// How many ticks have been played.
    #[must_use]
    pub fn tick(&self) -> u64 {
        self.state.tick()
    }

    /// What happened during the last tick, in order.
    #[must_use]
    pub fn events(&self) -> &[Event] {
        self.state.events()
    }

    /// Random numbers for game rules. A fork gets the same numbers as the live game will. To hide
    /// them from a prediction, give the fork a new [`Rng`]. The physics uses none.
    pub fn rng_mut(&mut self) -> &mut Rng {
        self.state.rng_mut()
    }

    fn of(state: State) -> Self {
        Self {
            state: Prunable::new(state),
            lineage: Lineage::fresh(),
            step_log: StepLog::default(),
        }
    }

    /// The state with nothing left out, which ends the saving of a pruned world.
    fn whole(&self) -> &State {
        self.state.whole()
    }
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for World {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        // There is no telling what the caller will look at.
        self.whole().physics()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct(SAVED_NAME)
            .field("tick", &self.tick())
            .field("bodies", &AnyWorld::bodies(self).count())
            .finish_non_exhaustive()
    }
}
