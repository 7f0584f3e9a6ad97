//! Jobs made of a value or of another job.

use super::{Job, Meter, Progress};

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

/// The job of [`Job::map`].
#[derive(Debug)]
#[must_use = "a job does nothing until it is given a budget"]
pub struct Map<J, Convert> {
    pub(super) job: J,
    pub(super) convert: Convert,
}

impl<J: Job, T, Convert: Fn(J::Output) -> T> Job for Map<J, Convert> {
    type Output = T;

    fn resume(&mut self, meter: &Meter) {
        self.job.resume(meter);
    }

    fn progress(&self) -> Progress {
        self.job.progress()
    }

    fn answer(&self) -> Option<T> {
        self.job.answer().map(&self.convert)
    }

    fn finish(self) -> T {
        (self.convert)(self.job.finish())
    }
}

impl<J: Job + ?Sized> Job for Box<J> {
    type Output = J::Output;

    fn resume(&mut self, meter: &Meter) {
        J::resume(self, meter);
    }

    fn progress(&self) -> Progress {
        J::progress(self)
    }

    fn answer(&self) -> Option<J::Output> {
        J::answer(self)
    }
}
