//! The trait of resumable work, and the jobs that its methods return.

use std::fmt;
use std::sync::Mutex;

use super::budget::{Budget, Meter};
use super::progress::Progress;
use super::thread::{Thread, lock};

const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));

/// Work that can stop when its budget ends, and continue later.
///
/// To keep one in a struct, box it: `Box<dyn Job<Output = T>>` is a job too.
///
/// To make long work of your own into a job, ask the [`Meter`] before each small piece of it:
///
/// ```
/// # use forerun_core as forerun;
/// use forerun::job::{Budget, Job, Meter, Progress};
///
/// struct Sum { next: u64, total: u64 }
///
/// impl Job for Sum {
///     type Output = u64;
///
///     fn resume(&mut self, meter: &Meter) {
///         while self.next < 100 && meter.take_tick() {
///             self.total += self.next;
///             self.next += 1;
///         }
///     }
///
///     fn progress(&self) -> Progress {
///         Progress::new(self.next, 100)
///     }
///
///     fn answer(&self) -> Option<u64> {
///         Some(self.total)
///     }
/// }
///
/// let mut job = Sum { next: 0, total: 0 };
/// assert_eq!(job.work(Budget::ticks(30)?).done(), 30);
/// assert_eq!(job.finish(), 4950);
/// # Ok::<(), forerun::job::BudgetError>(())
/// ```
#[must_use = "a job does nothing until it is given a budget"]
pub trait Job {
    /// The type of its answer.
    type Output;

    /// Works until it is done or `meter` refuses a tick. Several jobs can share one meter.
    fn resume(&mut self, meter: &Meter);

    /// How much of the work is done.
    fn progress(&self) -> Progress;

    /// A copy of the best answer so far, if there is one yet. A job that is done has its final one.
    fn answer(&self) -> Option<Self::Output>;

    /// Works until it is done or `budget` is spent.
    fn work(&mut self, budget: Budget) -> Progress {
        self.resume(&budget.start());
        self.progress()
    }

    /// Does all that is left, in parallel, and returns the final answer.
    fn finish(mut self) -> Self::Output
    where
        Self: Sized,
    {
        complete(&mut self);
        self.answer().expect("a job that is done has an answer")
    }

    /// The same job, with `convert` applied to its answers: from a prediction to a score, say.
    fn map<T, Convert>(self, convert: Convert) -> Map<Self, Convert>
    where
        Self: Sized,
        Convert: Fn(Self::Output) -> T,
    {
        Map { job: self, convert }
    }

    /// Moves the job to a thread of its own, where it starts at once.
    fn spawn(self) -> Background<Self::Output>
    where
        Self: Sized + Send + 'static,
        Self::Output: Clone + Send,
    {
        Background::new(self)
    }
}

/// Works until `job` is done.
pub fn complete(job: &mut impl Job) {
    while !job.progress().is_done() {
        job.work(Budget::UNLIMITED);
    }
}

/// The job of [`Job::map`].
#[derive(Debug)]
#[must_use = "a job does nothing until it is given a budget"]
pub struct Map<J, Convert> {
    job: J,
    convert: Convert,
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

/// A job that works on another thread and in rayon's global pool, from [`Job::spawn`]. Dropping it
/// stops the work within a tick, and does not wait.
///
/// Keep calling [`work`](Job::work) on each frame. It returns at once, and passes on a panic from
/// the thread. On wasm32, which has no threads, it spends its budget on the job instead.
///
/// The progress and the answer are updated about 20 times a second, and as soon as it is done.
#[must_use = "dropping a job cancels it"]
pub struct Background<T>(Place<T>);

enum Place<T> {
    /// The lock makes it `Sync`.
    Here(Mutex<Box<dyn Job<Output = T> + Send>>),
    Away(Thread<T>),
}

impl<T: Send + 'static> Background<T> {
    fn new<J: Job<Output = T> + Send + 'static>(job: J) -> Self {
        Self(if HAS_THREADS && !job.progress().is_done() {
            Place::Away(Thread::spawn(job, J::resume, J::progress, J::answer))
        } else {
            Place::Here(Mutex::new(Box::new(job)))
        })
    }
}

impl<T: Clone> Job for Background<T> {
    type Output = T;

    fn resume(&mut self, meter: &Meter) {
        match &mut self.0 {
            Place::Here(job) => lock(job).resume(meter),
            Place::Away(thread) => thread.check(meter.is_unlimited()),
        }
    }

    fn progress(&self) -> Progress {
        match &self.0 {
            Place::Here(job) => lock(job).progress(),
            Place::Away(thread) => thread.progress(),
        }
    }

    fn answer(&self) -> Option<T> {
        match &self.0 {
            Place::Here(job) => lock(job).answer(),
            Place::Away(thread) => thread.answer(),
        }
    }
}

impl<T: Clone> fmt::Debug for Background<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Background")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
