//! Runs one loop on several of rayon's threads, and reports each trial that is done.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use forerun_core::internal::lock;
use rayon::Scope;

/// What a caller wants to decide and to hear while trials run.
#[derive(Clone, Copy, Default)]
pub(crate) struct Watch<'a> {
    /// No trial starts once it is true.
    pub(crate) is_cancelled: Option<&'a AtomicBool>,
    /// Asked before each trial starts, with how many earlier outcomes are still to be taken. It
    /// must not wait.
    pub(crate) may_start: Option<&'a (dyn Fn(usize) -> bool + Sync)>,
    /// Told how many trials are done, one call at a time. It may use rayon.
    pub(crate) report: Option<&'a (dyn Fn(usize) + Sync)>,
}

impl Watch<'_> {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.is_cancelled.is_some_and(|flag| flag.load(Relaxed))
    }
}

/// A worker's loop. It calls its argument after each trial that it completes.
type Work<'a> = dyn Fn(&dyn Fn()) + Sync + 'a;

pub(super) struct Workers<'a> {
    work: &'a Work<'a>,
    report: Option<&'a (dyn Fn(usize) + Sync)>,
    /// Locked during a report, so that the count never seems to go back.
    done: Mutex<usize>,
    is_reporting: AtomicBool,
    /// Workers that stepped aside for a report, and are to be started again.
    deferred: AtomicUsize,
}

impl<'a> Workers<'a> {
    /// Runs `work` on `count` threads, of which this is one. Reports count on from `done`.
    pub(super) fn run(count: usize, watch: Watch<'a>, done: usize, work: &'a Work<'a>) {
        let workers = Self {
            work,
            report: watch.report,
            done: Mutex::new(done),
            is_reporting: AtomicBool::new(false),
            deferred: AtomicUsize::new(0),
        };
        if count <= 1 {
            return work(&|| workers.count_one());
        }
        // This thread works too. A short budget could be over before a busy pool had started.
        rayon::in_place_scope(|scope| {
            workers.start(count - 1, scope);
            workers.work(scope);
        });
    }

    fn start<'scope>(&'scope self, count: usize, scope: &Scope<'scope>) {
        for _ in 0..count {
            scope.spawn(move |scope| self.work(scope));
        }
    }

    fn work<'scope>(&'scope self, scope: &Scope<'scope>) {
        // A thread that waits in rayon runs other tasks meanwhile. So a worker that starts during a
        // report may be running inside that report, and would wait for its end for ever.
        if self.is_reporting.load(Relaxed) {
            self.deferred.fetch_add(1, Relaxed);
            return;
        }
        (self.work)(&|| {
            if self.report.is_some() {
                self.count_one();
                self.start(self.deferred.swap(0, Relaxed), scope);
            }
        });
    }

    fn count_one(&self) {
        if let Some(report) = self.report {
            let mut done = lock(&self.done);
            *done += 1;
            self.is_reporting.store(true, Relaxed);
            report(*done);
            self.is_reporting.store(false, Relaxed);
        }
    }
}
