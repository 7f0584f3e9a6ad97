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

pub(crate) mod budget;
pub(crate) mod progress;
mod ready;
pub(crate) mod resumable;
pub(crate) mod thread;

pub use budget::{Budget, BudgetError, Meter};
pub use progress::Progress;
pub use ready::ready;
pub use resumable::{Background, Job, Map};
