//! Which past states are kept. Nothing but speed and memory depends on it.

use crate::game::any_world::AnyWorld;

/// Up to this age a state may be kept for every tick. Past it, one is kept for each doubling of
/// the age, so that a correction costs in proportion to how late it is.
pub(super) const RECENT_TICKS: usize = 16;

/// How far apart keyframes are.
#[derive(Clone, Copy)]
pub(super) enum Spacing {
    /// One for each recent tick, where a clone is cheap, as a correction may be of any of them.
    Automatic,
    /// For a game that confirms its ticks, whose corrections start at or near the oldest.
    Sparse,
    Every(usize),
}

impl Spacing {
    /// Whether to clone the game at `tick`, which is `gap` ticks after the nearest keyframe.
    #[inline]
    pub(super) fn is_due(self, world: &impl AnyWorld, tick: u64, gap: usize) -> bool {
        match self {
            Self::Every(ticks) => gap >= ticks,
            Self::Automatic if world.is_cheap_to_clone() => gap > 0,
            Self::Automatic | Self::Sparse => {
                gap >= RECENT_TICKS && tick.is_multiple_of(RECENT_TICKS as u64)
            }
        }
    }

    /// Whether a keyframe of `tick` is still wanted `age` ticks later.
    pub(super) fn keeps(self, tick: u64, age: usize) -> bool {
        matches!(self, Self::Every(_)) || age < RECENT_TICKS || tick.trailing_zeros() >= age.ilog2()
    }
}
