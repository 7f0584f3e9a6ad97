//! What a game must tell its renderer and its audio after time has moved.

use std::collections::BTreeMap;

use derive_where::derive_where;

use crate::{AnyWorld, BodyId, TimedEvent};

/// What is news after one call on a [`Rollback`](crate::Rollback).
#[derive_where(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes<W: AnyWorld> {
    /// Events to act on, in order. One that a correction merely plays again is not repeated.
    pub events: Vec<TimedEvent<W::Event>>,
    /// Events that were reported and that the corrected past does not have. One that moved to
    /// another tick or point is withdrawn, and reported anew.
    pub withdrawn: Vec<TimedEvent<W::Event>>,
    /// Events that have just become too old to withdraw: for effects that cannot be taken back.
    pub settled: Vec<TimedEvent<W::Event>>,
    /// The bodies that appeared and vanished.
    pub bodies: BodyChanges<W>,
}

/// The bodies that only one of two worlds has, for keeping sprites and the like in step.
///
/// Handle `vanished` first. Handles repeat across futures, so after a correction one can be in both
/// lists: it named one body, and now names another.
#[derive_where(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyChanges<W: AnyWorld> {
    /// Bodies that are gone, in the order of their handles.
    pub vanished: Vec<W::Body>,
    /// Bodies that are new or back, in the order of their handles.
    pub appeared: Vec<W::Body>,
}

impl<W: AnyWorld> BodyChanges<W> {
    /// What changes in going from one world to another, such as by a restore or a load.
    #[must_use]
    pub fn between(before: &W, after: &W) -> Self {
        // The usual case, which a rollback meets on every tick.
        if before.bodies().eq(after.bodies()) {
            return Self::default();
        }
        Census::of(before, []).changes_to(&Census::of(after, []))
    }
}

/// A world's bodies, with the tick at which each appeared if that is known.
pub(super) struct Census<W: AnyWorld>(BTreeMap<(BodyId, Option<u64>), W::Body>);

impl<W: AnyWorld> Census<W> {
    pub(super) fn of(world: &W, births: impl IntoIterator<Item = (BodyId, u64)>) -> Self {
        let births: BTreeMap<BodyId, u64> = births.into_iter().collect();
        let entry = |body| ((W::id(body), births.get(&W::id(body)).copied()), body);
        Self(world.bodies().map(entry).collect())
    }

    pub(super) fn changes_to(&self, after: &Self) -> BodyChanges<W> {
        BodyChanges {
            vanished: self.without(after),
            appeared: after.without(self),
        }
    }

    fn without(&self, other: &Self) -> Vec<W::Body> {
        let missing = (self.0.iter()).filter(|(key, _)| !other.0.contains_key(key));
        missing.map(|(_, &body)| body).collect()
    }
}

impl<W: AnyWorld> Changes<W> {
    /// Notes how the events of one tick differ from those reported for it.
    pub(super) fn compare_events(
        &mut self,
        mut reported: Vec<TimedEvent<W::Event>>,
        now: &[TimedEvent<W::Event>],
    ) {
        for event in now {
            match reported.iter().position(|old| old == event) {
                Some(index) => drop(reported.remove(index)),
                None => self.events.push(event.clone()),
            }
        }
        self.withdrawn.append(&mut reported);
    }
}
