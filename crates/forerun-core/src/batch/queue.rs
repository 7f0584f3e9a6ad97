//! Hands actions out to rayon's threads in order, and reports each that is done.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::Scope;

use super::Cancelled;

type Report<'a> = dyn Fn(usize) + Send + Sync + 'a;

/// Each worker takes one action at a time, as futures differ greatly in cost.
pub(super) struct Queue<'a, Actions> {
    actions: Mutex<Actions>,
    report: Option<&'a Report<'a>>,
    /// Locked during a report, so that the count never seems to go back.
    done: Mutex<usize>,
    is_reporting: AtomicBool,
    /// Workers that stepped aside for a report, and are to be started again.
    deferred: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl<'a, Actions: Iterator + Send> Queue<'a, Actions> {
    /// Reports count on from `done`.
    pub(super) fn new(actions: Actions, done: usize, report: Option<&'a Report<'a>>) -> Self {
        Self {
            actions: Mutex::new(actions),
            report,
            done: Mutex::new(done),
            is_reporting: AtomicBool::new(false),
            deferred: AtomicUsize::new(0),
            is_cancelled: AtomicBool::new(false),
        }
    }

    /// Gives `act` every action, unless it refuses one.
    pub(super) fn run(
        self,
        act: impl Fn(Actions::Item) -> Result<(), Cancelled> + Sync,
    ) -> Result<(), Cancelled> {
        let most_actions = lock(&self.actions).size_hint().1.unwrap_or(usize::MAX);
        let workers = rayon::current_num_threads().min(most_actions);
        rayon::scope(|scope| self.start_workers(workers, scope, &act));
        if self.is_cancelled.into_inner() {
            return Err(Cancelled);
        }
        Ok(())
    }

    fn start_workers<'scope>(
        &'scope self,
        count: usize,
        scope: &Scope<'scope>,
        act: &'scope (impl Fn(Actions::Item) -> Result<(), Cancelled> + Sync),
    ) {
        for _ in 0..count {
            scope.spawn(move |scope| self.work(scope, act));
        }
    }

    fn work<'scope>(
        &'scope self,
        scope: &Scope<'scope>,
        act: &'scope (impl Fn(Actions::Item) -> Result<(), Cancelled> + Sync),
    ) {
        // A thread that waits in rayon runs other jobs meanwhile. So a worker that starts during a
        // report may be running inside that report, and would wait for its end for ever.
        if self.is_reporting.load(Relaxed) {
            self.deferred.fetch_add(1, Relaxed);
            return;
        }
        while let Some(action) = self.next_action() {
            if act(action).is_err() {
                self.is_cancelled.store(true, Relaxed);
                return;
            }
            if let Some(report) = self.report {
                self.count_one(report);
                self.start_workers(self.deferred.swap(0, Relaxed), scope, act);
            }
        }
    }

    fn next_action(&self) -> Option<Actions::Item> {
        lock(&self.actions).next()
    }

    fn count_one(&self, report: &Report<'_>) {
        let mut done = lock(&self.done);
        *done += 1;
        self.is_reporting.store(true, Relaxed);
        report(*done);
        self.is_reporting.store(false, Relaxed);
    }
}

/// The scope passes a worker's panic on, so the others need not.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
