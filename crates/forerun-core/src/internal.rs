//! What forerun's other crates need of this one. It is no part of the API, and may change in any
//! release: `forerun` depends on one exact version.

pub use crate::fingerprint::BuildPart;
pub use crate::lineage::{Lineage, Mark, Progress};
pub use crate::observe::{Detail, observed_detail};
pub use crate::prediction::{check_horizon, trajectory_of};
pub use crate::save::replace_file;
use crate::{AnyWorld, Sample, TimedEvent};

/// Keeps a public trait from being implemented elsewhere, so that it can grow.
pub trait Sealed {}

/// Makes a [`Sample`], which other crates cannot, as it may gain fields.
pub fn sample<W: AnyWorld>(
    tick: u64,
    pose: W::Pose,
    linvel: W::Vector,
    angvel: W::Spin,
) -> Sample<W> {
    Sample {
        tick,
        pose,
        linvel,
        angvel,
    }
}

/// Makes a [`TimedEvent`], for the same reason.
pub fn timed<E>(tick: u64, event: E) -> TimedEvent<E> {
    TimedEvent { tick, event }
}
