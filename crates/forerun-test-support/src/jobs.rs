//! Doing a job in random slices.

use std::fmt::Debug;
use std::time::Duration;

use forerun_core::Rng;
use forerun_core::job::{Budget, Job};

use crate::threads::on_threads;

/// Does `job` in random slices on a random number of threads. `Debug` tells all floats apart.
#[track_caller]
pub fn assert_any_split_gives<T: Debug + Send>(
    rng: &mut Rng,
    mut job: impl Job<Output = T> + Send,
    expected: &T,
) {
    let most_ticks = [1, 5, 60, 2000][rng.below(4)];
    let (answer, result) = on_threads(1 + rng.below(4), || {
        while !job.progress().is_done() {
            let before = job.progress().fraction();
            let after = job.work(any_budget(rng, most_ticks));
            assert!(after.fraction() >= before);
            if rng.chance(0.01) {
                // Looking must change nothing, whenever it is done.
                job.answer();
            }
        }
        job.work(any_budget(rng, most_ticks));
        (job.answer().unwrap(), job.finish())
    });
    assert_eq!(format!("{answer:?}"), format!("{expected:?}"));
    assert_eq!(format!("{result:?}"), format!("{expected:?}"));
}

fn any_budget(rng: &mut Rng, most_ticks: usize) -> Budget {
    let budget = match rng.below(4) {
        0 => Budget::time(Duration::from_nanos(1 + rng.below(20_000) as u64)).unwrap(),
        _ => Budget::ticks(1 + rng.below(most_ticks) as u32).unwrap(),
    };
    if rng.chance(0.5) {
        budget.parallel()
    } else {
        budget
    }
}
