//! Finding good actions by trying them on forks.
//!
//! - [`Search`] finds the parameters of one action, such as a shot or a whole track of key presses.
//! - [`Planner`] steers a running game, and improves its plan as time passes.
//!
//! Both run their trials in the caller's rayon pool. The seed fixes the answer, bit for bit, on
//! any number of threads and on any platform.
//!
//! For a sequence of turns, or an opponent with an aiming error, see [`turns`](crate::turns).

pub(crate) mod bounds;
mod cma;
mod descents;
mod error;
pub(crate) mod explorer;
mod exploring;
mod one_shot;
mod plan;
mod planner;
mod planner_builder;
mod round;
mod search_builder;
mod searching;
mod task;

pub use error::SearchError;
pub(crate) use error::check_count;
pub use one_shot::Search;
pub use planner::Planner;
pub use planner_builder::PlannerBuilder;
pub use search_builder::SearchBuilder;
pub use task::{Candidate, Task};

/// Orders costs from best to worst. A NaN is worse than any number, whatever its sign bit.
fn by_cost(left: f32, right: f32) -> std::cmp::Ordering {
    left.partial_cmp(&right)
        .unwrap_or_else(|| left.is_nan().cmp(&right.is_nan()))
}

/// Orders scores from best to worst, with NaN last.
pub(crate) fn by_score(left: f32, right: f32) -> std::cmp::Ordering {
    by_cost(-left, -right)
}
