//! The events of a world's steps, kept outside it so that they outlast it.

use std::sync::{Arc, Mutex, OnceLock};

use derive_where::derive_where;

use super::lineage::Lineage;
use crate::job::thread::lock;

/// The steps that one copy of a world has taken while it was watched, by their serial numbers.
#[derive_where(Default)]
pub(super) struct Steps<Event> {
    pub(super) serials: Vec<u64>,
    pub(super) events: Vec<(u64, Event)>,
}

/// Where a world reports its steps. A clone starts unwatched, so a game's own forks report nothing.
#[derive_where(Debug, Default)]
pub struct StepLog<Event>(#[derive_where(skip)] OnceLock<Arc<Mutex<Steps<Event>>>>);

impl<Event: Clone> StepLog<Event> {
    /// Call it after each tick, once the lineage knows of it.
    #[inline]
    pub fn report(&self, lineage: &Lineage, events: &[Event]) {
        if let Some(steps) = self.0.get().filter(|steps| Arc::strong_count(steps) > 1) {
            let (mut steps, serial) = (lock(steps), lineage.last_step);
            steps.serials.push(serial);
            let numbered = events.iter().map(|event| (serial, event.clone()));
            steps.events.extend(numbered);
        }
    }

    /// Steps are logged for as long as the result is held.
    pub(super) fn subscribe(&self) -> Arc<Mutex<Steps<Event>>> {
        let shared = self.0.get_or_init(Arc::default);
        if Arc::strong_count(shared) == 1 {
            let mut steps = lock(shared);
            steps.serials.clear();
            steps.events.clear();
        }
        Arc::clone(shared)
    }
}

impl<Event> Clone for StepLog<Event> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
