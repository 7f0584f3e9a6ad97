//! Leaving far, sleeping bodies out of forks, without changing any result.
//!
//! A pruned world keeps the whole world that it was cut from, and a log of what has been done to
//! it since. As soon as anything might involve a body that was left out, the log is replayed on
//! the whole world, which then takes its place.

mod body_set;
mod cut;
mod error;
mod log;
mod prunable;
mod reach;

use super::rapier::prelude::*;
use super::{Event, Resistance, State, World, WorldError, mirror, rapier};
pub use error::PruneError;
pub(super) use prunable::Prunable;

impl World {
    /// Makes forks of a large level cheap, by leaving out the sleeping bodies that are outside
    /// `region`. Returns how many it left out. Prune a copy once, and fork that for each
    /// prediction.
    ///
    /// Results and handles are identical. A fork falls back to the whole world by itself, which
    /// costs about one prediction without pruning. It does so if a body could reach one that was
    /// left out within a tick at top speed, or if the fork is used for anything but:
    ///
    /// - [`step`](Self::step), [`tick`](Self::tick), [`events`](Self::events) and the RNG;
    /// - [`gravity()`](Self::gravity) and [`integration_parameters()`](Self::integration_parameters);
    /// - reading bodies, colliders and joints by handle;
    /// - inserting bodies and colliders, editing and removing bodies, and editing impulse joints.
    ///
    /// So queries, hooks and anything else that is reached through `Deref` make it fall back.
    ///
    /// Bodies with joints or in sensors always stay.
    ///
    /// # Errors
    /// If no body can be left out. The world is then whole, and works as before.
    pub fn prune(&mut self, region: Aabb) -> Result<usize, PruneError> {
        self.state.prune(&region)
    }

    /// Whether bodies are still left out: true at the end of a prediction that never fell back to
    /// the whole world.
    #[must_use]
    pub fn is_pruned(&self) -> bool {
        self.state.is_pruned()
    }
}
