//! Why nothing was pruned.

use super::rapier::prelude::*;

/// Why [`World::prune`](super::World::prune) left nothing out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PruneError {
    /// The world has soft bodies, or had them at its last step.
    #[error("a world with soft bodies is not pruned")]
    SoftBodies,
    /// `max_ccd_substeps` is above 1, so a body could reach a far one and be back within a step.
    #[error("a world with `max_ccd_substeps` above 1 is not pruned")]
    CcdSubsteps,
    /// This body's `time_until_sleep` is so short that it could wake, move and sleep within a tick.
    #[error("{0:?} could wake and sleep again within one tick: raise its `time_until_sleep`")]
    SleepsWithinATick(RigidBodyHandle),
    /// The world has never stepped, or its colliders or joints were edited since it last did.
    #[error("the world has edits that no step has taken in: step it once first")]
    PendingEdits,
    /// No dynamic body sleeps outside the region, apart from those with joints or in sensors.
    #[error("no body sleeps outside the region, apart from those with joints or in sensors")]
    NothingFar,
    /// Each far, sleeping body shares an island with a body that stays, or holds one of the newest
    /// contacts, on which the order of solving depends.
    #[error("every far body is needed, for its island or for the order of the nearby contacts")]
    FarBodiesNeeded,
    /// This body is awake or edited, and at top speed could reach one that would be left out within
    /// a tick.
    #[error("{0:?} could reach a far body within a tick: widen the region to cover all around it")]
    WithinReach(RigidBodyHandle),
    /// Rapier was built with a feature that changes the layout of its state.
    #[error("this build of rapier lays out its state in a way that pruning does not know")]
    UnknownLayout,
}
