//! Long work, a little on each frame or on another thread.
//!
//! A [`Job`] owns all that it needs. Give it a [`Budget`] on each frame, read its
//! [`answer`](Job::answer) at any time, and drop it to cancel it. However the work is divided, the
//! final answer is that of the blocking call, bit for bit.
//!
//! ```
//! # use forerun_core as forerun;
//! # #[derive(Clone)]
//! # struct Lift { height: i32 }
//! # impl Simulation for Lift {
//! #     type Input = i32;
//! #     fn advance(&mut self, speed: &i32) { self.height += speed; }
//! # }
//! use forerun::{job::Budget, prelude::*};
//!
//! let lift = Lift { height: 0 };
//! let mut job = lift.fork().hold(2).run_as_job(600);
//! let each_frame = Budget::ticks(100)?;
//! assert_eq!(job.work(each_frame).done(), 100);
//! while !job.work(each_frame).is_done() {
//!     // Draw a frame.
//! }
//! assert_eq!(job.finish()?.end().height, 1200);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A job that tries many actions takes a closure that makes one *trial*, which is a job too. A
//! trial from [`Fork::run_as_job`](crate::Fork::run_as_job) can pause after any tick. One that runs
//! its own ticks returns its result through [`ready`], and cannot pause.

mod adapters;
mod background;
mod budget;
mod progress;
mod series;
mod trials;
mod workers;

pub use adapters::{Map, ready};
pub use background::Background;
pub use budget::{Budget, BudgetError, Meter};
pub use progress::Progress;
pub(crate) use series::{Scan, Series};
pub(crate) use trials::{Trials, play};
pub(crate) use workers::Watch;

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
pub(crate) fn complete(job: &mut impl Job) {
    while !job.progress().is_done() {
        job.work(Budget::UNLIMITED);
    }
}
