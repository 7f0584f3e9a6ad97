//! Sweeping the pairs that rapier's broad phase leaks.
//!
//! It never drops a removed collider's pairs if another takes its slot before the next step, so a
//! game that replaces bodies would grow without end.

use super::mirror::{BroadPhase, recode};
use super::rapier::prelude::PhysicsWorld;

/// Sweeps go by the tick count, which every copy of a world shares, because one can change the
/// order in which later pairs part.
const TICKS_BETWEEN_SWEEPS: u64 = 4096;

/// Whether a sweep could find anything. One that finds nothing changes nothing, so copies of a
/// world may disagree on this, and a save leaves it out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaks {
    None,
    /// None yet, but a collider has been removed since the last step.
    IfSlotIsTaken,
    Possible,
}

impl Leaks {
    pub(super) fn note_removal(&mut self) {
        self.go(Self::None, Self::IfSlotIsTaken);
    }

    pub(super) fn note_insertion(&mut self) {
        self.go(Self::IfSlotIsTaken, Self::Possible);
    }

    pub(super) fn note_step(&mut self) {
        self.go(Self::IfSlotIsTaken, Self::None);
    }

    fn go(&mut self, from: Self, to: Self) {
        if *self == from {
            *self = to;
        }
    }

    /// Call this after a tick.
    pub(super) fn sweep_if_due(&mut self, tick: u64, physics: &mut PhysicsWorld) {
        if *self == Self::None || !tick.is_multiple_of(TICKS_BETWEEN_SWEEPS) {
            return;
        }
        let swept = recode::<BroadPhase>(&physics.broad_phase)
            .and_then(|mirror| mirror.keeping(|&collider| physics.colliders.contains(collider)));
        if let Some(swept) = swept {
            physics.broad_phase = swept;
            *self = Self::None;
        }
    }
}
