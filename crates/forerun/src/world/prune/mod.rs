//! Leaving far, sleeping bodies out of forks, without changing any result.
//!
//! A pruned world keeps the whole world that it was cut from, and a log of what has been done to
//! it since. As soon as anything might involve a body that was left out, the log is replayed on
//! the whole world, which then takes its place.

mod body_set;
mod cut;
mod log;
mod prunable;
mod reach;

use super::rapier::prelude::*;
use super::{Event, State, World, WorldError, mirror, rapier};
pub(super) use prunable::Prunable;

impl World {
    /// Makes forks of a large level cheap, by leaving out the sleeping bodies that are outside
    /// `region`. Returns how many it left out. Prune a copy once, and fork that for each rollout.
    ///
    /// No result changes, and no handle. A fork goes back to the whole world by itself, at the
    /// cost of a plain rollout, if a body comes within a tick's top speed of one that was left
    /// out, or if it is used for more than this:
    ///
    /// - [`step`](Self::step), [`tick`](Self::tick), [`events`](Self::events) and the RNG;
    /// - reading bodies, colliders and joints by handle;
    /// - inserting bodies and colliders, editing and removing bodies, and editing impulse joints.
    ///
    /// So queries, hooks and anything else that is reached through `Deref` end the saving.
    ///
    /// Bodies with joints or in sensors always stay. Nothing is left out of a world that has soft
    /// bodies or CCD substeps, one whose colliders or joints were edited since the last step, or
    /// one in which something already moves near the bodies that would go.
    pub fn prune(&mut self, region: Aabb) -> usize {
        self.state.prune(&region)
    }

    /// Whether bodies are still left out: true at the end of a rollout that had the full saving.
    #[must_use]
    pub fn is_pruned(&self) -> bool {
        self.state.is_pruned()
    }
}
