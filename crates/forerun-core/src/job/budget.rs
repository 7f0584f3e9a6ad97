//! How much a job may do in one call.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;
#[cfg(not(feature = "web"))]
use std::time::Instant;

#[cfg(feature = "web")]
use web_time::Instant;

use crate::limits::{MAX_BUDGET_TICKS, MAX_BUDGET_TIME};

/// In a browser, the standard library's `Instant::now` panics.
const HAS_CLOCK: bool = cfg!(any(feature = "web", not(target_os = "unknown")));

/// Why a [`Budget`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BudgetError {
    /// This many ticks were asked for: none, or over [`MAX_BUDGET_TICKS`].
    #[error("a budget must be from 1 to {MAX_BUDGET_TICKS} ticks, not {0}")]
    InvalidTicks(u32),
    /// This much time was asked for: none, or over [`MAX_BUDGET_TIME`].
    #[error("a budget must be above zero and at most {MAX_BUDGET_TIME:?}, not {0:?}")]
    InvalidTime(Duration),
    /// The platform has no clock.
    #[error("a budget of time in a browser needs the feature `web`")]
    NoClock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Limit {
    None,
    Ticks(u32),
    Time(Duration),
}

/// How much a [`Job`](super::Job) may do in one call. Make it once, and use it on every frame.
///
/// The work stays on the calling thread, unless the budget is [`parallel`](Self::parallel).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    limit: Limit,
    is_parallel: bool,
}

impl Budget {
    /// No limit: the job runs to its end, in parallel.
    pub const UNLIMITED: Self = Self {
        limit: Limit::None,
        is_parallel: true,
    };

    /// At most `ticks` simulated ticks. Any other piece of work counts as one: making a fork, a
    /// trial that runs its own ticks, or a few pixels of a picture.
    ///
    /// Unless it is parallel, even the progress and the answer after each call are the same on
    /// every machine.
    ///
    /// # Errors
    /// If `ticks` is zero or over [`MAX_BUDGET_TICKS`].
    pub const fn ticks(ticks: u32) -> Result<Self, BudgetError> {
        if ticks == 0 || ticks > MAX_BUDGET_TICKS {
            return Err(BudgetError::InvalidTicks(ticks));
        }
        Ok(Self::serial(Limit::Ticks(ticks)))
    }

    /// No tick starts after `time` has passed, except the first, so a job always makes progress.
    ///
    /// # Errors
    /// If `time` is zero or over [`MAX_BUDGET_TIME`], or in a browser without the feature `web`.
    pub const fn time(time: Duration) -> Result<Self, BudgetError> {
        if time.is_zero() || time.as_nanos() > MAX_BUDGET_TIME.as_nanos() {
            return Err(BudgetError::InvalidTime(time));
        }
        if !HAS_CLOCK {
            return Err(BudgetError::NoClock);
        }
        Ok(Self::serial(Limit::Time(time)))
    }

    /// Shares the work among the threads of the caller's rayon pool. The call then waits for them,
    /// so it can run late if they are busy.
    #[must_use]
    pub const fn parallel(mut self) -> Self {
        self.is_parallel = true;
        self
    }

    /// Starts to spend it, for [`Job::resume`](super::Job::resume). Its time runs from now.
    #[must_use]
    pub fn start(self) -> Meter {
        let (most_ticks, deadline) = match self.limit {
            Limit::None => (None, None),
            Limit::Ticks(ticks) => (Some(ticks.into()), None),
            Limit::Time(time) => (Some(u64::MAX), Some(Instant::now() + time)),
        };
        Meter {
            most_ticks,
            deadline,
            asked: AtomicU64::new(0),
            is_parallel: self.is_parallel,
            is_cancelled: None,
        }
    }

    const fn serial(limit: Limit) -> Self {
        Self {
            limit,
            is_parallel: false,
        }
    }
}

/// A [`Budget`] that is being spent.
#[derive(Debug)]
pub struct Meter {
    most_ticks: Option<u64>,
    deadline: Option<Instant>,
    asked: AtomicU64,
    is_parallel: bool,
    is_cancelled: Option<Arc<AtomicBool>>,
}

impl Meter {
    /// Whether one more tick may be played, which is then counted. Once false, it stays false.
    #[must_use]
    #[inline]
    pub fn take_tick(&self) -> bool {
        self.most_ticks.is_none_or(|most| self.take_one_of(most))
    }

    fn take_one_of(&self, most_ticks: u64) -> bool {
        let earlier = self.asked.fetch_add(1, Relaxed);
        let is_late = |deadline| earlier > 0 && Instant::now() >= deadline;
        earlier < most_ticks
            && !self.deadline.is_some_and(is_late)
            && !self
                .is_cancelled
                .as_ref()
                .is_some_and(|flag| flag.load(Relaxed))
    }

    /// A parallel meter that runs out after `time`, or when the flag is set.
    pub(super) fn cancellable(time: Duration, is_cancelled: Arc<AtomicBool>) -> Self {
        Self {
            is_cancelled: Some(is_cancelled),
            ..Budget::serial(Limit::Time(time)).parallel().start()
        }
    }

    /// Whether it never runs out, as in a blocking call.
    #[doc(hidden)]
    pub fn is_unlimited(&self) -> bool {
        self.most_ticks.is_none()
    }

    /// How many threads may work at once.
    #[doc(hidden)]
    pub fn threads(&self) -> usize {
        if self.is_parallel {
            rayon::current_num_threads()
        } else {
            1
        }
    }
}
