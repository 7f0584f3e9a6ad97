//! Controls over time, as straight lines between evenly spaced knots.

use serde::{Deserialize, Serialize};

use crate::trials::bounds::Bounds;

/// The knots stay at fixed ticks while time passes them. Resampling them on each tick would blur
/// the plan, and the previous plan would no longer be a candidate.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Plan {
    /// Knot after knot, each with a fraction of every control's range. In a range that wraps, it
    /// counts whole turns too, so the way from knot to knot can cross the seam.
    pub(super) values: Vec<f64>,
    ticks_between_knots: u32,
    /// Ticks since the first knot.
    phase: u32,
}

impl Plan {
    /// Holds `fractions`. The first `knots` knots span at least the horizon; one more lies beyond.
    pub(super) fn constant(fractions: &[f64], knots: usize, horizon: u32) -> Self {
        Self {
            values: fractions.repeat(knots + 1),
            ticks_between_knots: horizon.div_ceil(knots as u32 - 1),
            phase: 0,
        }
    }

    /// A plan with the same knots, which holds `fractions`.
    pub(super) fn holding(&self, fractions: &[f64]) -> Self {
        Self {
            values: fractions.repeat(self.values.len() / fractions.len()),
            ..*self
        }
    }

    /// Writes the controls for `tick` ticks from now, which must be within the horizon.
    pub(super) fn read(&self, tick: u32, bounds: &Bounds, controls: &mut [f32]) {
        let (tick, spacing) = (self.phase + tick, self.ticks_between_knots);
        let knots = &self.values[(tick / spacing) as usize * bounds.len()..];
        let blend = f64::from(tick % spacing) / f64::from(spacing);
        for (index, control) in controls.iter_mut().enumerate() {
            let (from, to) = (knots[index], knots[bounds.len() + index]);
            *control = bounds.value(index, from + blend * (to - from));
        }
    }

    /// Lets one tick pass. A new last knot repeats the one before.
    pub(super) fn shift(&mut self, controls: usize) {
        self.phase += 1;
        if self.phase == self.ticks_between_knots {
            self.phase = 0;
            self.values.copy_within(controls.., 0);
        }
    }
}
