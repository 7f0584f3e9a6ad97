//! A thread that works in slices, and reports after each.

use std::panic;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::budget::Meter;
use super::progress::Progress;

/// How long the thread works between reports.
const SHORTEST_SLICE: Duration = Duration::from_millis(50);
/// A large answer is copied less often, so that it takes this small a part of the time.
const SLICE_PER_COPY: u32 = 20;

pub(super) struct Thread<T> {
    /// `None` once it has ended.
    handle: Option<JoinHandle<()>>,
    report: Arc<Mutex<Report<T>>>,
    is_cancelled: Arc<AtomicBool>,
}

struct Report<T> {
    progress: Progress,
    answer: Option<T>,
}

impl<T: Send + 'static> Thread<T> {
    /// Starts `job`, which comes with the three methods that a job has.
    pub(super) fn spawn<J: Send + 'static>(
        mut job: J,
        resume: fn(&mut J, &Meter),
        progress: fn(&J) -> Progress,
        answer: fn(&J) -> Option<T>,
    ) -> Self {
        let report = Arc::new(Mutex::new(Report {
            progress: progress(&job),
            answer: None,
        }));
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (outbox, flag) = (Arc::clone(&report), Arc::clone(&is_cancelled));
        let handle = thread::spawn(move || {
            let mut slice = SHORTEST_SLICE;
            while !progress(&job).is_done() && !flag.load(Relaxed) {
                resume(&mut job, &Meter::cancellable(slice, Arc::clone(&flag)));
                let copying = Instant::now();
                let newest = Report {
                    progress: progress(&job),
                    answer: answer(&job),
                };
                *lock(&outbox) = newest;
                slice = SHORTEST_SLICE.max(copying.elapsed() * SLICE_PER_COPY);
            }
        });
        Self {
            handle: Some(handle),
            report,
            is_cancelled,
        }
    }
}

impl<T> Thread<T> {
    pub(super) fn progress(&self) -> Progress {
        lock(&self.report).progress
    }

    pub(super) fn answer(&self) -> Option<T>
    where
        T: Clone,
    {
        lock(&self.report).answer.clone()
    }

    /// Passes on its panic if it has ended, which it `waits` for or not.
    pub(super) fn check(&mut self, waits: bool) {
        if let Some(handle) = self.handle.take_if(|handle| waits || handle.is_finished()) {
            handle
                .join()
                .unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        let is_lost = self.handle.is_none() && !self.progress().is_done();
        assert!(!is_lost, "the job was lost when its thread panicked");
    }
}

impl<T> Drop for Thread<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

/// A panic is passed on by whoever joins its thread, so the others need not.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
