//! What a batch costs, and progress reports that use rayon themselves.

use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use forerun::{Batch, Simulation};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::support::metered::metered;
use crate::support::threads::on_threads;

#[derive(Clone)]
struct Still;

impl Simulation for Still {
    type Input = ();

    fn advance(&mut self, (): &()) {}
}

/// Runs a batch whose reports call `wait_in_rayon`, on a thread that is left behind if it hangs.
fn assert_batch_ends(wait_in_rayon: impl Fn() + Send + Sync + 'static) {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let actions = Vec::from_iter(1..=40);
        for threads in [1, 2, 4, 8] {
            let reports = Mutex::new(Vec::new());
            let batch = Batch::new(&Still).on_progress(|done| {
                wait_in_rayon();
                reports.lock().unwrap().push(done);
            });
            let outcomes = on_threads(threads, || batch.evaluate(&actions, |_, &action| action));
            assert_eq!(outcomes.unwrap(), actions);
            assert_eq!(*reports.lock().unwrap(), actions);
        }
        sender.send(()).unwrap();
    });
    assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(()));
}

fn nap() {
    thread::sleep(Duration::from_micros(200));
}

#[test]
fn a_progress_report_may_use_another_pool() {
    let other = ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_batch_ends(move || other.install(nap));
}

#[test]
fn a_progress_report_may_use_the_batchs_own_pool() {
    assert_batch_ends(|| (0..8).into_par_iter().for_each(|_| nap()));
}

#[test]
fn a_blocking_call_runs_only_on_the_threads_of_the_pool() {
    let is_in_pool = Batch::new(&Still).evaluate(&[(); 40], |_, ()| {
        nap();
        rayon::current_thread_index().is_some()
    });
    assert_eq!(is_in_pool.unwrap(), [true; 40]);
}

#[test]
fn a_grid_takes_little_more_memory_than_its_scores() {
    const SIDE: usize = 200;
    let grid = || Batch::new(&Still).grid(0.0..1.0, 0.0..1.0, [SIDE; 2], |_, [x, _]| x);
    // Allocations are counted for one thread.
    let heap = on_threads(1, || allocation_counter::measure(|| drop(grid().unwrap())));
    let scores = (SIDE * SIDE * size_of::<f32>()) as u64;
    assert!(
        (scores..scores + 4096).contains(&heap.bytes_total),
        "{heap:?}"
    );
}

#[test]
fn a_batch_holds_one_fork_for_each_thread_however_many_actions_it_has() {
    for (threads, actions) in [(1, 1000), (3, 1000), (3, 10_000)] {
        let (game, meter) = metered();
        let actions: Vec<u32> = (0..actions).collect();
        let play = |mut fork: forerun::Fork<_>, input: &u32| Simulation::advance(&mut *fork, input);
        on_threads(threads, || Batch::new(&game).evaluate(&actions, play)).unwrap();
        assert_eq!(meter.take_ticks(), actions.len());
        assert!(meter.most_copies() <= threads, "{meter:?}");
    }
}
