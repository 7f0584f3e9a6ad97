//! How far a job has come.

/// How many of a job's parts are done: its ticks, trials or samples. A job that cannot know its
/// total gives the most that it may need, so its progress can jump ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// `done` parts of `total`. More than the total counts as the total.
    #[must_use]
    #[inline]
    pub fn new(done: u64, total: u64) -> Self {
        let done = done.min(total);
        Self { done, total }
    }

    /// The parts that are done.
    #[must_use]
    pub fn done(self) -> u64 {
        self.done
    }

    /// All the parts.
    #[must_use]
    pub fn total(self) -> u64 {
        self.total
    }

    /// Whether the job has its final answer.
    #[must_use]
    #[inline]
    pub fn is_done(self) -> bool {
        self.done == self.total
    }

    /// From 0 to 1, for a progress bar. It is 1 only when the job is done.
    #[must_use]
    pub fn fraction(self) -> f32 {
        if self.is_done() {
            return 1.0;
        }
        (self.done as f32 / self.total as f32).min(1.0_f32.next_down())
    }
}
