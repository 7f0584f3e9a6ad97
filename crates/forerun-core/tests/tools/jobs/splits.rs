//! Any split of the budget gives the blocking call's result, bit for bit.

use std::fmt::Debug;
use std::time::Duration;

use forerun_core::job::{Budget, Job};
use forerun_core::prelude::*;
use forerun_core::{Batch, Rng};

use super::{Cart, roll, ticks};
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

/// Does `job` in random slices on a random number of threads. `Debug` tells all floats apart.
#[track_caller]
fn assert_any_split_gives<T: Debug + Send>(
    rng: &mut Rng,
    mut job: impl Job<Output = T> + Send,
    expected: &T,
) {
    let most_ticks = [1, 5, 60, 2000][rng.below(4)];
    let (answer, result) = on_threads(1 + rng.below(4), || {
        while !job.progress().is_done() {
            let budget = match rng.below(4) {
                0 => Budget::time(Duration::from_nanos(1 + rng.below(20_000) as u64)).unwrap(),
                _ => ticks(1 + rng.below(most_ticks) as u32),
            };
            let before = job.progress().fraction();
            let after = job.work(if rng.chance(0.5) {
                budget.parallel()
            } else {
                budget
            });
            assert!(after.fraction() >= before);
        }
        job.work(ticks(1));
        (job.answer().unwrap(), job.finish())
    });
    assert_eq!(format!("{answer:?}"), format!("{expected:?}"));
    assert_eq!(format!("{result:?}"), format!("{expected:?}"));
}

#[test]
fn a_batch() {
    for seed in seeds(12) {
        let (cart, rng) = (Cart::default(), &mut Rng::new(seed));
        let pushes = Vec::from_iter((0..rng.below(40)).map(|_| rng.unit()));
        let serial = Vec::from_iter(pushes.iter().map(|&push| roll(cart.fork(), push).finish()));
        let batch = Batch::new(&cart);
        let blocking = batch.evaluate(&pushes, |fork, &push| roll(fork, push).finish());
        assert_eq!(blocking.unwrap(), serial);
        let job = batch.evaluate_as_job(pushes, |fork, &push| roll(fork, push));
        assert_any_split_gives(rng, job, &serial);
    }
}
