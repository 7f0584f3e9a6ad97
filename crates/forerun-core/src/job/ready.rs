//! A job made of a value.

use super::budget::Meter;
use super::progress::Progress;
use super::resumable::Job;

/// A job that is already done. Return it as the trial from a closure that computes its result
/// directly.
pub fn ready<T: Clone>(answer: T) -> impl Job<Output = T> {
    Ready(answer)
}

struct Ready<T>(T);

impl<T: Clone> Job for Ready<T> {
    type Output = T;

    fn resume(&mut self, _: &Meter) {}

    fn progress(&self) -> Progress {
        Progress::new(1, 1)
    }

    fn answer(&self) -> Option<T> {
        Some(self.0.clone())
    }

    fn finish(self) -> T {
        self.0
    }
}
