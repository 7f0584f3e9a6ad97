//! The events of a world's steps, kept outside it so that they outlast it.

use std::cell::Cell;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex, OnceLock};

use derive_where::derive_where;

use super::lineage::Lineage;
use crate::job::thread::lock;

thread_local! {
    /// The serial number at which the `advance` began that this thread is watching.
    static WATCHED_SINCE: Cell<Option<u64>> = const { Cell::new(None) };
}

/// While it lives, every world that this thread steps keeps a log, as it may become the game's.
pub(super) struct Listening {
    outer: Option<u64>,
    stays_on_thread: PhantomData<*const ()>,
}

impl Listening {
    #[inline]
    pub(super) fn since(serial: u64) -> Self {
        Self {
            outer: WATCHED_SINCE.replace(Some(serial)),
            stays_on_thread: PhantomData,
        }
    }
}

impl Drop for Listening {
    #[inline]
    fn drop(&mut self) {
        WATCHED_SINCE.set(self.outer);
    }
}

/// The steps that one copy of a world has lately taken, by their serial numbers.
#[derive_where(Default)]
pub(super) struct Steps<Event> {
    pub(super) serials: Vec<u64>,
    pub(super) events: Vec<(u64, Event)>,
}

impl<Event> Steps<Event> {
    fn clear(&mut self) {
        self.serials.clear();
        self.events.clear();
    }
}

/// Where a world reports its steps. A clone starts with an empty one.
#[derive_where(Debug, Default)]
pub struct StepLog<Event>(#[derive_where(skip)] OnceLock<Arc<Mutex<Steps<Event>>>>);

impl<Event: Clone> StepLog<Event> {
    /// Call it after each tick, once the lineage knows of it.
    #[inline]
    pub fn report(&self, lineage: &Lineage, events: &[Event]) {
        let is_watched = self
            .0
            .get()
            .is_some_and(|steps| Arc::strong_count(steps) > 1);
        let since = WATCHED_SINCE.get();
        if !is_watched && since.is_none() {
            return;
        }
        let (mut steps, serial) = (lock(self.0.get_or_init(Arc::default)), lineage.last_step);
        if !is_watched && steps.serials.last().copied() < since {
            steps.clear();
        }
        steps.serials.push(serial);
        let numbered = events.iter().map(|event| (serial, event.clone()));
        steps.events.extend(numbered);
    }

    /// Steps are logged for as long as the result is held, on any thread.
    pub(super) fn subscribe(&self) -> Arc<Mutex<Steps<Event>>> {
        let shared = self.0.get_or_init(Arc::default);
        if Arc::strong_count(shared) == 1 {
            lock(shared).clear();
        }
        Arc::clone(shared)
    }

    pub(super) fn steps(&self) -> Option<&Mutex<Steps<Event>>> {
        self.0.get().map(Arc::as_ref)
    }
}

impl<Event> Clone for StepLog<Event> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
