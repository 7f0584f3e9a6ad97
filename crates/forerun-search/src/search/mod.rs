//! Finding good actions by trying them on forks.
//!
//! - [`Search`] finds the parameters of one action, such as a shot or a whole track of key presses.
//! - [`Planner`] steers a running game, and improves its plan as time passes.
//!
//! Both run their trials in the caller's rayon pool. The seed fixes the answer, bit for bit, on
//! any number of threads and on any platform.
//!
//! For a sequence of turns, or an opponent with an aiming error, see [`turns`](crate::turns).

pub(crate) mod explorer;
mod one_shot;
mod planner;

pub use crate::trials::error::SearchError;
pub use one_shot::{Search, SearchBuilder};
pub use planner::task::{Candidate, Task};
pub use planner::{Planner, PlannerBuilder};
