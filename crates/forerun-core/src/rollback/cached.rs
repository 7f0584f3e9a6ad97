//! A place for a state that can be worked out again.

use std::mem;
use std::sync::OnceLock;

/// A value that was put here, or else one that is made when it is first read.
pub(super) enum Cached<T> {
    /// Spares a small game, which fills one on every tick, the lock's atomic operations.
    Filled(T),
    OnDemand(OnceLock<T>),
}

impl<T> Cached<T> {
    pub(super) fn empty() -> Self {
        Self::OnDemand(OnceLock::new())
    }

    pub(super) fn get(&self) -> Option<&T> {
        match self {
            Self::Filled(value) => Some(value),
            Self::OnDemand(lock) => lock.get(),
        }
    }

    pub(super) fn is_filled(&self) -> bool {
        self.get().is_some()
    }

    pub(super) fn was_asked_for(&self) -> bool {
        matches!(self, Self::OnDemand(lock) if lock.get().is_some())
    }

    pub(super) fn get_or_make(&self, make: impl FnOnce() -> T) -> &T {
        match self {
            Self::Filled(value) => value,
            Self::OnDemand(lock) => lock.get().unwrap_or_else(|| {
                // Outside the lock: a game that uses rayon can pick up a job that reads this value.
                let value = make();
                lock.get_or_init(|| value)
            }),
        }
    }

    pub(super) fn clear(&mut self) {
        *self = Self::empty();
    }

    pub(super) fn take(&mut self) -> Option<T> {
        match mem::replace(self, Self::empty()) {
            Self::Filled(value) => Some(value),
            Self::OnDemand(lock) => lock.into_inner(),
        }
    }
}
