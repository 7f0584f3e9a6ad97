//! A probability measured by counting.

use std::fmt;
use std::ops::RangeInclusive;

use crate::trials::error::check_runs;

/// What a 95% interval leaves out on each side.
const TAIL: f64 = 0.025;
/// Finer than an `f32` shows, even at one success in [`MAX_RUNS`](crate::limits::MAX_RUNS).
const BISECTIONS: u32 = 60;

/// How many of some independent runs succeeded. It prints as `62% (55% to 69%)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chance {
    successes: u32,
    runs: u32,
}

impl Chance {
    /// The chance from runs that you counted yourself. `None` if there are more successes than
    /// runs, or the runs are zero or over [`MAX_RUNS`](crate::limits::MAX_RUNS).
    #[must_use]
    pub fn new(successes: u32, runs: u32) -> Option<Self> {
        (successes <= runs && check_runs(runs).is_ok()).then_some(Self { successes, runs })
    }

    /// Not to be read until a run is added.
    pub(super) const UNCOUNTED: Self = Self {
        successes: 0,
        runs: 0,
    };

    pub(super) fn add(&mut self, succeeded: bool) {
        self.successes += u32::from(succeeded);
        self.runs += 1;
    }

    /// How many runs succeeded.
    #[must_use]
    pub fn successes(&self) -> u32 {
        self.successes
    }

    /// How many runs there were.
    #[must_use]
    pub fn runs(&self) -> u32 {
        self.runs
    }

    /// The share of runs that succeeded, from 0 to 1.
    #[must_use]
    pub fn estimate(&self) -> f32 {
        self.successes as f32 / self.runs as f32
    }

    /// The 95% confidence interval, by Clopper and Pearson's method: whatever the true chance is,
    /// at least 95% of such intervals contain it.
    #[must_use]
    pub fn interval(&self) -> RangeInclusive<f32> {
        let lowest = |count| lowest_chance(count, self.runs);
        lowest(self.successes) as f32..=(1.0 - lowest(self.runs - self.successes)) as f32
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval().into_inner();
        let percents = [self.estimate(), low, high].map(|share| 100.0 * f64::from(share));
        // Rounding must not turn "nearly always" into "always", nor "seldom" into "never".
        let margin = percents[0].min(100.0 - percents[0]);
        let shows_margin = |&digits: &i32| margin == 0.0 || margin * 10_f64.powi(digits) >= 1.0;
        let needed = (0..).find(shows_margin).unwrap_or(0) as usize;
        let digits = formatter.precision().unwrap_or(needed);
        let [estimate, low, high] = percents;
        write!(
            formatter,
            "{estimate:.digits$}% ({low:.digits$}% to {high:.digits$}%)"
        )
    }
}

/// The chance at which `successes` or more come up with probability [`TAIL`].
fn lowest_chance(successes: u32, runs: u32) -> f64 {
    if successes == 0 {
        return 0.0;
    }
    let (mut low, mut high) = (0.0_f64, f64::from(successes) / f64::from(runs));
    for _ in 0..BISECTIONS {
        let middle = low.midpoint(high);
        if at_least(successes, runs, middle) < TAIL {
            low = middle;
        } else {
            high = middle;
        }
    }
    low
}

/// The binomial's upper tail, for a `chance` under `successes / runs`, where its terms only shrink.
fn at_least(successes: u32, runs: u32, chance: f64) -> f64 {
    let ln_factorial = |count: u32| libm::lgamma(f64::from(count) + 1.0);
    let failures = runs - successes;
    let mut term = libm::exp(
        ln_factorial(runs) - ln_factorial(successes) - ln_factorial(failures)
            + f64::from(successes) * libm::log(chance)
            + f64::from(failures) * libm::log1p(-chance),
    );
    let mut sum = term;
    for count in successes..runs {
        term *= f64::from(runs - count) / f64::from(count + 1) * chance / (1.0 - chance);
        if term <= sum * f64::EPSILON {
            break;
        }
        sum += term;
    }
    sum
}
