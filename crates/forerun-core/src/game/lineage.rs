//! Where a copy of a world comes from.
//!
//! A tick count cannot tell a step from a restart, which can come with any count. So each step
//! takes a serial number. The numbers are in no save or checksum, and only their order is ever
//! used.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

fn serial() -> u64 {
    NEXT_SERIAL.fetch_add(1, Relaxed)
}

/// The number that the next copy or step will take.
#[inline]
pub(super) fn next_serial() -> u64 {
    NEXT_SERIAL.load(Relaxed)
}

/// Where one copy of a world comes from.
#[derive(Debug)]
pub struct Lineage {
    /// When this copy was built, loaded or cloned.
    pub(super) copy: u64,
    /// Its `last_step` at that moment.
    pub(super) inherited_step: u64,
    /// Clones share it until one steps.
    pub(super) last_step: u64,
    pub(super) step_before: u64,
}

impl Lineage {
    /// That of a world which never steps.
    pub(crate) const NONE: Self = Self::starting_at(0);

    /// That of a world which was just built or loaded.
    #[must_use]
    pub fn fresh() -> Self {
        Self::starting_at(serial())
    }

    /// A number that no other copy of a world has.
    pub(crate) fn copy_number(&self) -> u64 {
        self.copy
    }

    /// Call it after each tick.
    #[inline]
    pub fn note_step(&mut self) {
        self.step_before = std::mem::replace(&mut self.last_step, serial());
    }

    const fn starting_at(serial: u64) -> Self {
        Self {
            copy: serial,
            inherited_step: serial,
            last_step: serial,
            step_before: serial,
        }
    }
}

impl Clone for Lineage {
    fn clone(&self) -> Self {
        Self {
            copy: serial(),
            inherited_step: self.last_step,
            ..*self
        }
    }
}
