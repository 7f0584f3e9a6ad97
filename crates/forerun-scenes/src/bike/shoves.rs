//! Pushes that the rider does not see coming.

use std::ops::Range;

use forerun::Rng;

use super::TICK_RATE;

/// In N·s. They set the bike tipping at about 0.3 to 0.6 rad/s.
const IMPULSE: Range<f32> = 20.0..40.0;
/// There is one shove in the second half of each period.
const PERIOD_TICKS: u64 = 5 * TICK_RATE as u64;

/// A seeded schedule of shoves from either side, one every 5 s on average.
///
/// It is no part of the [`Bike`](super::Bike), or every prediction would know of them.
#[derive(Clone, Copy, Debug)]
pub struct Shoves {
    seed: u64,
}

impl Shoves {
    /// The schedule for `seed`.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// The value for [`Controls::shove`](super::Controls::shove) on `tick`, which is mostly 0.
    #[must_use]
    pub fn at(&self, tick: u64) -> f32 {
        let mut rng = Rng::for_sample(self.seed, tick / PERIOD_TICKS);
        let half = PERIOD_TICKS / 2;
        if tick % PERIOD_TICKS != half + rng.below(half as usize) as u64 {
            return 0.0;
        }
        rng.range(IMPULSE) * if rng.chance(0.5) { 1.0 } else { -1.0 }
    }
}
