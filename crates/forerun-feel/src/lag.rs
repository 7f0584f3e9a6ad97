//! How late inputs arrive.

use forerun_core::{Rng, math};
use serde::{Deserialize, Serialize};

use crate::error::{SettingError, check};
use crate::time::{MAX_MS, check_ms};

/// These two keep all but a sliver of the distribution under the cap on a draw.
const MAX_DELAY_MS: f32 = 2000.0;
const MAX_JITTER_MS: f32 = 1000.0;
const MAX_JITTER_PER_DELAY: f32 = 3.0;
/// A smaller spread is lost in the rounding of the Gamma sampler.
const MIN_JITTER_PER_DELAY: f32 = 0.001;

/// The settings of a [`DelayLine`](crate::DelayLine). The default is no lag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Lag {
    /// The mean delay, up to 2,000.
    pub delay_ms: f32,
    /// The standard deviation of the delay, up to 1,000 and up to three times the mean.
    pub jitter_ms: f32,
    /// Inputs that would arrive sooner are held until this long after they were sent.
    pub buffer_ms: f32,
}

impl Lag {
    /// Every input arrives on the tick that it is sent.
    pub const NONE: Self = Self::constant(0.0);

    /// The nine conditions of Normoyle, Guerrero and Jörg (2014), under their names there.
    ///
    /// They give jitter as a "variance" in milliseconds. By that unit it is a standard deviation.
    pub const PRESETS: &[(&str, Self)] = &[
        ("L0", Self::NONE),
        ("L50", Self::constant(50.0)),
        ("L100", Self::constant(100.0)),
        ("L200", Self::constant(200.0)),
        ("L300", Self::constant(300.0)),
        ("L500", Self::constant(500.0)),
        ("J50", Self::jittered(200.0, 50.0)),
        ("J100", Self::jittered(200.0, 100.0)),
        ("J150", Self::jittered(200.0, 150.0)),
    ];

    /// The same delay for every input.
    #[must_use]
    pub const fn constant(delay_ms: f32) -> Self {
        Self::jittered(delay_ms, 0.0)
    }

    /// Delays from the Gamma distribution with this mean and standard deviation.
    #[must_use]
    pub const fn jittered(delay_ms: f32, jitter_ms: f32) -> Self {
        Self {
            delay_ms,
            jitter_ms,
            buffer_ms: 0.0,
        }
    }

    /// Trades jitter for a constant delay of `buffer_ms`, which players tolerate better. Only the
    /// stalls that are longer still show.
    #[must_use]
    pub const fn buffered(self, buffer_ms: f32) -> Self {
        Self { buffer_ms, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SettingError> {
        check("delay_ms", self.delay_ms, 0.0..=MAX_DELAY_MS)?;
        let most_jitter = MAX_JITTER_MS.min(self.delay_ms * MAX_JITTER_PER_DELAY);
        check("jitter_ms", self.jitter_ms, 0.0..=most_jitter)?;
        check_ms("buffer_ms", self.buffer_ms)
    }

    pub(crate) fn draw_ms(&self, rng: &mut Rng) -> f32 {
        if self.jitter_ms <= self.delay_ms * MIN_JITTER_PER_DELAY {
            return self.delay_ms;
        }
        let ratio = self.delay_ms / self.jitter_ms;
        (gamma(ratio * ratio, rng) * self.jitter_ms / ratio).min(MAX_MS)
    }
}

/// A draw from Gamma(`shape`, 1) by Marsaglia and Tsang's method. `rand_distr` has one, but it
/// calls the platform's `ln`.
fn gamma(shape: f32, rng: &mut Rng) -> f32 {
    if shape < 1.0 {
        return gamma(shape + 1.0, rng) * math::powf(1.0 - rng.unit(), 1.0 / shape);
    }
    let centre = shape - 1.0 / 3.0;
    loop {
        let normal = rng.normal();
        let root = 1.0 + normal / (9.0 * centre).sqrt();
        let cube = root * root * root;
        if cube <= 0.0 {
            continue;
        }
        let log_acceptance = normal * normal / 2.0 + centre * (1.0 - cube + math::ln(cube));
        // A NaN, which only a damaged state can bring, ends the loop too.
        if log_acceptance.is_nan() || math::ln(1.0 - rng.unit()) < log_acceptance {
            return centre * cube;
        }
    }
}
