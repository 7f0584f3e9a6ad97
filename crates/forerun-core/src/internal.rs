//! What forerun's other crates need of this one. It is no part of the API, and may change in any
//! release: they depend on one exact version.

pub use crate::files::replay::playback::recorded_inputs;
pub use crate::files::save::replace::replace_file;
use crate::game::any_world::AnyWorld;
pub use crate::game::baseline::{Baseline, WorldChange};
pub use crate::game::lineage::Lineage;
pub use crate::game::sealed::Sealed;
pub use crate::game::step_log::StepLog;
use crate::game::timed_event::TimedEvent;
pub use crate::game::watch::Watch;
pub use crate::job::resumable::complete;
pub use crate::job::thread::lock;
pub use crate::predict::error::check_horizon;
use crate::predict::trajectory::Sample;
pub use crate::predict::trajectory::{spawned_as, trajectory_of};
pub use crate::verify::fingerprint::BuildPart;
pub use crate::verify::observe::{Detail, Leaf, Observer, Step, observe, observed_detail};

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
