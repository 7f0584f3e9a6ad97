//! A list that slides.

use std::fmt;
use std::ops::{Deref, DerefMut};

use derive_where::derive_where;

/// A list that drops items from its front in amortised constant time and, unlike a `VecDeque`, is
/// always one slice.
#[derive(Clone)]
#[derive_where(Default)]
pub(crate) struct Window<T> {
    items: Vec<T>,
    dropped: usize,
}

impl<T> Window<T> {
    pub(crate) fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub(crate) fn drop_front(&mut self, count: usize) {
        self.dropped += count.min(self.len());
        if self.dropped > self.len() {
            self.items.drain(..self.dropped);
            self.dropped = 0;
        }
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.items.truncate(self.dropped + length);
    }
}

impl<T> From<Vec<T>> for Window<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items, dropped: 0 }
    }
}

impl<T> Extend<T> for Window<T> {
    fn extend<Items: IntoIterator<Item = T>>(&mut self, items: Items) {
        self.items.extend(items);
    }
}

impl<T> Deref for Window<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[self.dropped..]
    }
}

impl<T> DerefMut for Window<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[self.dropped..]
    }
}

impl<T: PartialEq> PartialEq for Window<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: fmt::Debug> fmt::Debug for Window<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
