//! What a budget allows, and what it refuses.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use forerun::job::{Budget, BudgetError, Progress, ready};
use forerun::limits::{MAX_BUDGET_TICKS, MAX_BUDGET_TIME, MAX_HORIZON};
use forerun::prelude::*;
use forerun::{Batch, Fork, PredictError, Stop};

use super::{Cart, roll, ticks};
use crate::support::threads::on_threads;

#[test]
fn zero_and_absurd_budgets_are_refused() {
    for count in [0, MAX_BUDGET_TICKS + 1, u32::MAX] {
        assert_eq!(Budget::ticks(count), Err(BudgetError::InvalidTicks(count)));
    }
    let too_long = MAX_BUDGET_TIME + Duration::from_nanos(1);
    for time in [Duration::ZERO, too_long, Duration::MAX] {
        assert_eq!(Budget::time(time), Err(BudgetError::InvalidTime(time)));
    }
    for largest in [
        ticks(MAX_BUDGET_TICKS),
        Budget::time(MAX_BUDGET_TIME).unwrap(),
    ] {
        assert!(roll(Cart::default().fork(), 1.0).work(largest).is_done());
    }
}

#[test]
fn a_paused_fork_has_the_exact_start_of_its_prediction() {
    let cart = Cart::default();
    let mut job = cart.fork().hold(0.3).run_as_job(50);
    assert_eq!(job.work(ticks(7)), Progress::new(7, 50));
    let so_far = job.answer().unwrap().unwrap();
    let short = cart.fork().hold(0.3).run(7).unwrap();
    assert_eq!(so_far.stop(), Stop::OutOfBudget);
    assert_eq!(so_far.end().place, short.end().place);
    assert!(job.work(ticks(43)).is_done());
    assert_eq!(job.answer().unwrap().unwrap().stop(), Stop::Horizon);
}

#[test]
fn a_refused_fork_is_done_at_once() {
    let job = Cart::default().fork().run_as_job(MAX_HORIZON + 1);
    assert!(job.progress().is_done());
    let error = PredictError::HorizonTooLong((MAX_HORIZON + 1).into());
    assert_eq!(job.answer().unwrap().err(), Some(error));
}

#[test]
fn a_budget_ends_in_mid_trial_on_any_number_of_threads() {
    for budget in [ticks(7), ticks(7).parallel()] {
        let cart = Cart::default();
        let mut job =
            Batch::new(&cart).evaluate_as_job(vec![0.0; 9], |fork, &push| roll(fork, push));
        let mut calls = 0;
        on_threads(4, || {
            while !job.progress().is_done() {
                job.work(budget);
                assert!(cart.all_ticks.swap(0, Relaxed) <= 7);
                calls += 1;
            }
        });
        // Each trial is a fork and 20 ticks, and no tick is wasted.
        assert_eq!(calls, 9 * 21 / 7);
    }
}

#[test]
fn a_budget_of_time_always_allows_one_tick_and_none_after_its_end() {
    let meter = Budget::time(Duration::from_nanos(1)).unwrap().start();
    thread::sleep(Duration::from_millis(1));
    let mut job = roll(Cart::default().fork(), 0.0);
    job.resume(&meter);
    assert_eq!(job.progress().done(), 1);
}

#[test]
fn jobs_can_share_a_meter() {
    let mut jobs = [(); 3].map(|()| roll(Cart::default().fork(), 0.0));
    let meter = ticks(25).start();
    jobs.iter_mut().for_each(|job| job.resume(&meter));
    assert_eq!(jobs.map(|job| job.progress().done()), [20, 5, 0]);
}

#[test]
fn work_stays_on_the_calling_thread_unless_the_budget_is_parallel() {
    let mut job = Batch::new(&Cart::default())
        .evaluate_as_job(vec![(); 50], |_, ()| ready(thread::current().id()));
    job.work(ticks(30));
    assert_eq!(job.answer().unwrap(), [thread::current().id(); 30]);
}

#[test]
fn the_calling_thread_takes_part_in_a_parallel_budget() {
    let (caller, has_worked) = (thread::current().id(), AtomicBool::new(false));
    let began = Instant::now();
    let trial = |_, (): &()| {
        has_worked.fetch_or(thread::current().id() == caller, Relaxed);
        // The others wait, so that they cannot take every trial.
        while !has_worked.load(Relaxed) && began.elapsed().as_secs() < 30 {
            thread::yield_now();
        }
        ready(())
    };
    Batch::new(&Cart::default())
        .evaluate_as_job(vec![(); 2], trial)
        .work(ticks(2).parallel());
    assert!(has_worked.into_inner());
}

#[test]
fn the_fraction_is_one_only_at_the_end() {
    assert!(Progress::new(u64::MAX - 1, u64::MAX).fraction() < 1.0);
    assert_eq!(Progress::new(0, 0).fraction(), 1.0);
    assert_eq!(Progress::new(1, 4).fraction(), 0.25);
    assert!(Progress::new(5, 4).is_done());
}

#[test]
fn a_trial_that_panics_starts_again_in_the_next_call() {
    let has_panicked = AtomicBool::new(false);
    let trial = |fork: Fork<Cart>, &push: &f32| {
        let fragile = fork.hold(push).until(|cart| {
            if cart.place > 30.0 && !has_panicked.swap(true, Relaxed) {
                resume_unwind(Box::new(()));
            }
            false
        });
        fragile
            .run_as_job(20)
            .map(|future| future.unwrap().end().place)
    };
    let start = || Batch::new(&Cart::default()).evaluate_as_job(vec![0.1, 0.7, 2.0], trial);
    let mut job = start();
    assert!(catch_unwind(AssertUnwindSafe(|| while !job.work(ticks(3)).is_done() {})).is_err());
    assert_eq!(job.finish(), start().finish());
}
