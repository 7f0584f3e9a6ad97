//! What an `advance` did with its world: stepped it, left it, or put another in its place.

use super::any_world::AnyWorld;
use super::lineage::next_serial;
use crate::predict::error::PredictError;

/// A world as it was before an `advance`. It serves for that world's clones too.
#[derive(Clone, Copy, Debug)]
pub struct Baseline {
    tick: u64,
    pub(super) copy: u64,
    last_step: u64,
    pub(super) next_serial: u64,
}

/// What has become of a world since a [`Baseline`].
#[derive(Clone, Copy, Debug)]
pub struct WorldChange {
    /// The world has stepped since, so its events are new.
    pub has_stepped: bool,
    /// It is another world, in which any body may differ and a handle may name another body.
    pub is_replaced: bool,
    ticks_if_several: Option<u64>,
    /// A clone took its place and then several steps, on a thread where none kept their events.
    pub(crate) has_hidden_steps: bool,
}

impl Baseline {
    /// Notes `world` as it is now.
    #[inline]
    pub fn of(world: &impl AnyWorld) -> Self {
        Self {
            tick: world.tick(),
            copy: world.lineage().copy,
            last_step: world.lineage().last_step,
            next_serial: next_serial(),
        }
    }

    /// Compares `world` with the one that was noted.
    #[inline]
    pub fn change_to(&self, world: &impl AnyWorld) -> WorldChange {
        let now = world.lineage();
        let continued = |has_stepped, ticks_if_several| WorldChange {
            has_stepped,
            is_replaced: false,
            ticks_if_several,
            has_hidden_steps: false,
        };
        // A clone that was kept aside can descend from the baseline's world too, by steps of long
        // ago.
        let has_stepped_twice = now.step_before >= self.next_serial;
        let descends = now.copy == self.copy || now.inherited_step == self.last_step;
        if now.last_step == self.last_step {
            continued(false, None)
        } else if now.step_before == self.last_step {
            continued(true, None)
        } else if descends && has_stepped_twice {
            WorldChange {
                has_hidden_steps: now.copy != self.copy && now.step_before > now.copy,
                ..continued(true, Some(world.tick() - self.tick))
            }
        } else {
            WorldChange {
                // Not the events that a clone, or a world that was kept aside, comes with.
                has_stepped: now.last_step > now.copy && now.last_step >= self.next_serial,
                is_replaced: true,
                ticks_if_several: None,
                has_hidden_steps: false,
            }
        }
    }
}

impl WorldChange {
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
