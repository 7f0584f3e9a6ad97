//! A job on a thread of its own.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, panic};

use super::workers::lock;
use super::{Job, Meter, Progress};

const HAS_THREADS: bool = cfg!(not(target_family = "wasm"));
/// How long the thread works between reports.
const SHORTEST_SLICE: Duration = Duration::from_millis(50);
/// A large answer is copied less often, so that it takes this small a part of the time.
const SLICE_PER_COPY: u32 = 20;

/// A job that works on another thread and in rayon's global pool, from [`Job::spawn`]. Dropping it
/// stops the work within a tick, and does not wait.
///
/// Keep calling [`work`](Job::work) on each frame. It returns at once, and passes on a panic from
/// the thread. On wasm32, which has no threads, it spends its budget on the job instead.
///
/// The progress and the answer are updated about 20 times a second, and as soon as it is done.
#[must_use = "dropping a job cancels it"]
pub struct Background<T>(Place<T>);

enum Place<T> {
    /// The lock makes it `Sync`.
    Here(Mutex<Box<dyn Job<Output = T> + Send>>),
    Away(Thread<T>),
}

struct Thread<T> {
    /// `None` once it has ended.
    handle: Option<JoinHandle<()>>,
    report: Arc<Mutex<Report<T>>>,
    is_cancelled: Arc<AtomicBool>,
}

struct Report<T> {
    progress: Progress,
    answer: Option<T>,
}

impl<T> Report<T> {
    fn of(job: &impl Job<Output = T>) -> Self {
        Self {
            progress: job.progress(),
            answer: job.answer(),
        }
    }
}

impl<T: Send + 'static> Background<T> {
    pub(super) fn new(job: impl Job<Output = T> + Send + 'static) -> Self {
        Self(if HAS_THREADS && !job.progress().is_done() {
            Place::Away(Thread::spawn(job))
        } else {
            Place::Here(Mutex::new(Box::new(job)))
        })
    }
}

impl<T: Send + 'static> Thread<T> {
    fn spawn(mut job: impl Job<Output = T> + Send + 'static) -> Self {
        let report = Arc::new(Mutex::new(Report {
            progress: job.progress(),
            answer: None,
        }));
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let (outbox, flag) = (Arc::clone(&report), Arc::clone(&is_cancelled));
        let handle = thread::spawn(move || {
            let mut slice = SHORTEST_SLICE;
            while !job.progress().is_done() && !flag.load(Relaxed) {
                job.resume(&Meter::cancellable(slice, Arc::clone(&flag)));
                let copying = Instant::now();
                let newest = Report::of(&job);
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
    /// Passes on its panic if it has ended, which it `waits` for or not.
    fn check(&mut self, waits: bool) {
        if let Some(handle) = self.handle.take_if(|handle| waits || handle.is_finished()) {
            (handle.join()).unwrap_or_else(|payload| panic::resume_unwind(payload));
        }
        let is_lost = self.handle.is_none() && !lock(&self.report).progress.is_done();
        assert!(!is_lost, "the job was lost when its thread panicked");
    }
}

impl<T> Drop for Thread<T> {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

impl<T: Clone> Job for Background<T> {
    type Output = T;

    fn resume(&mut self, meter: &Meter) {
        match &mut self.0 {
            Place::Here(job) => lock(job).resume(meter),
            Place::Away(thread) => thread.check(meter.is_unlimited()),
        }
    }

    fn progress(&self) -> Progress {
        match &self.0 {
            Place::Here(job) => lock(job).progress(),
            Place::Away(thread) => lock(&thread.report).progress,
        }
    }

    fn answer(&self) -> Option<T> {
        match &self.0 {
            Place::Here(job) => lock(job).answer(),
            Place::Away(thread) => lock(&thread.report).answer.clone(),
        }
    }
}

impl<T: Clone> fmt::Debug for Background<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Background")
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}
