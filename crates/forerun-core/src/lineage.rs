//! What an `advance` did with its world: stepped it, left it, or put another in its place.
//!
//! A tick count cannot tell, as a round can restart from any count. So each step takes a serial
//! number. The numbers are in no save or checksum, and only their order is ever used.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{AnyWorld, PredictError};

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

fn serial() -> u64 {
    NEXT_SERIAL.fetch_add(1, Relaxed)
}

/// Where one copy of a world comes from.
#[derive(Debug)]
pub struct Lineage {
    /// When this copy was built, loaded or cloned.
    copy: u64,
    /// Its `last_step` at that moment.
    inherited_step: u64,
    /// Clones share it until one steps.
    last_step: u64,
    step_before: u64,
}

impl Lineage {
    /// That of a world which never steps.
    pub(crate) const NONE: Self = Self::starting_at(0);

    /// That of a world which was just built or loaded.
    #[must_use]
    pub fn fresh() -> Self {
        Self::starting_at(serial())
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

/// A world as it was before an `advance`. It serves for that world's clones too.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    tick: u64,
    copy: u64,
    last_step: u64,
    next_serial: u64,
}

/// What has become of a world since a [`Mark`].
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The world has stepped since, so its events are new.
    pub has_stepped: bool,
    /// It is another world, in which any body may differ and a handle may name another body.
    pub is_replaced: bool,
    ticks_if_several: Option<u64>,
}

impl Mark {
    /// Marks `world` as it is now.
    #[inline]
    pub fn of(world: &impl AnyWorld) -> Self {
        Self {
            tick: world.tick(),
            copy: world.lineage().copy,
            last_step: world.lineage().last_step,
            next_serial: NEXT_SERIAL.load(Relaxed),
        }
    }

    /// Compares `world` with the marked one.
    #[inline]
    pub fn progress(&self, world: &impl AnyWorld) -> Progress {
        let now = world.lineage();
        let continued = |has_stepped, ticks_if_several| Progress {
            has_stepped,
            is_replaced: false,
            ticks_if_several,
        };
        // A clone that was kept aside can descend from the marked world too, by steps of long ago.
        let has_stepped_twice = now.step_before >= self.next_serial;
        let descends = now.copy == self.copy || now.inherited_step == self.last_step;
        if now.last_step == self.last_step {
            continued(false, None)
        } else if now.step_before == self.last_step {
            continued(true, None)
        } else if descends && has_stepped_twice {
            continued(true, Some(world.tick() - self.tick))
        } else {
            Progress {
                // Not the events that a clone, or a world that was kept aside, comes with.
                has_stepped: now.last_step > now.copy && now.last_step >= self.next_serial,
                is_replaced: true,
                ticks_if_several: None,
            }
        }
    }
}

impl Progress {
    /// Refuses an `advance` that stepped its world more than once.
    ///
    /// # Errors
    /// [`PredictError::SkippedTicks`].
    pub fn check_one_step(self) -> Result<Self, PredictError> {
        match self.ticks_if_several {
            Some(ticks) => Err(PredictError::SkippedTicks(ticks)),
            None => Ok(self),
        }
    }
}
