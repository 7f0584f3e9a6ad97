//! What a game must tell its renderer and its audio after time has moved.

use std::collections::BTreeMap;
use std::iter::zip;

use derive_where::derive_where;

use crate::game::any_world::{AnyWorld, BodyId};
use crate::game::timed_event::TimedEvent;

/// The events and bodies that one call on a [`Rollback`](crate::Rollback) added or undid. Use it to
/// start and cancel sounds.
#[derive_where(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Changes<W: AnyWorld> {
    /// Events to act on, in order. One that a correction merely plays again is not repeated.
    pub events: Vec<TimedEvent<W::Event>>,
    /// Events that were reported, but no longer happen after the correction. One that moved to
    /// another tick or point is withdrawn, and reported as new, unless it is `nudged`.
    pub withdrawn: Vec<TimedEvent<W::Event>>,
    /// Hits that were reported and have only moved a little. It is empty until
    /// [`set_hit_tolerance`](crate::Rollback::set_hit_tolerance) is called.
    pub nudged: Vec<Nudge<W::Event>>,
    /// Events that have just become too old to withdraw: for effects that cannot be taken back.
    pub settled: Vec<TimedEvent<W::Event>>,
    /// The bodies that appeared and vanished.
    pub bodies: BodyChanges<W>,
}

/// A hit that was reported, and that a correction has moved a little.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nudge<E> {
    /// The hit as it was last reported.
    pub before: TimedEvent<E>,
    /// The hit as it is now, and as it will be settled, withdrawn or nudged again.
    pub after: TimedEvent<E>,
}

/// The bodies that only one of two worlds has, for adding and removing sprites and the like.
///
/// Handle `vanished` first. A correction can give a handle to another body, so one handle can be in
/// both lists: it named one body, and now names another. When an `advance` replaces its world,
/// every old body vanishes and every new one appears.
#[derive_where(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BodyChanges<W: AnyWorld> {
    /// Bodies that are gone, in the order of their handles.
    pub vanished: Vec<W::Body>,
    /// Bodies that are new or back, in the order of their handles.
    pub appeared: Vec<W::Body>,
}

impl<W: AnyWorld> BodyChanges<W> {
    /// What changes in going from one world to another, such as by a restore or a load. A handle
    /// that both have names the same body if its type, shapes and `user_data` are the same.
    #[must_use]
    pub fn between(before: &W, after: &W) -> Self {
        let [before, after] =
            [before, after].map(|world| Census::of(world.bodies(), []).with_looks(world));
        before.changes_to(&after)
    }

    /// What has changed since `world` had the bodies `before`.
    pub(super) fn since(before: &[W::Body], world: &W) -> Self {
        let before = before.iter().copied();
        // The usual case, which a rollback meets on every tick.
        if world.bodies().eq(before.clone()) {
            return Self::default();
        }
        Census::of(before, []).changes_to(&Census::of(world.bodies(), []))
    }
}

/// A world's bodies, each with a hash of whatever else is known to identify it.
pub(super) struct Census<W: AnyWorld>(Vec<(Identity, W::Body)>);

type Identity = (BodyId, u64);

impl<W: AnyWorld> Census<W> {
    pub(super) fn of(
        bodies: impl Iterator<Item = W::Body>,
        births: impl IntoIterator<Item = (BodyId, u64)>,
    ) -> Self {
        let births: BTreeMap<BodyId, u64> = births.into_iter().collect();
        let entry = |body| {
            (
                (W::id(body), births.get(&W::id(body)).copied().unwrap_or(0)),
                body,
            )
        };
        let mut entries: Vec<_> = bodies.map(entry).collect();
        entries.sort_unstable_by_key(|&(identity, _)| identity);
        Self(entries)
    }

    /// For a comparison of worlds that have no past in common. It reads every shape.
    pub(super) fn with_looks(mut self, world: &W) -> Self {
        let bodies = Vec::from_iter(self.0.iter().map(|&(_, body)| body));
        for (((_, hash), _), looks) in zip(&mut self.0, world.looks(&bodies)) {
            // A new body's hash may hold the same looks, which `^` would cancel.
            *hash = hash.rotate_left(1) ^ looks;
        }
        self
    }

    pub(super) fn changes_to(&self, after: &Self) -> BodyChanges<W> {
        if self.0 == after.0 {
            return BodyChanges::default();
        }
        BodyChanges {
            vanished: self.without(after),
            appeared: after.without(self),
        }
    }

    fn without(&self, other: &Self) -> Vec<W::Body> {
        let missing = self.0.iter().filter(|(identity, _)| !other.has(identity));
        missing.map(|&(_, body)| body).collect()
    }

    fn has(&self, wanted: &Identity) -> bool {
        self.0
            .binary_search_by_key(wanted, |&(identity, _)| identity)
            .is_ok()
    }
}

impl<W: AnyWorld> Changes<W> {
    /// Notes how the events of one tick differ from those reported for it.
    pub(super) fn compare_events(
        &mut self,
        reported: &[TimedEvent<W::Event>],
        now: &[TimedEvent<W::Event>],
    ) {
        if reported == now {
            return;
        }
        // Events are only `PartialEq`, so each is sought among those with the same subject.
        let subject = |timed: &TimedEvent<W::Event>| W::subject_of(&timed.event);
        let mut by_subject: Vec<([u32; 2], usize)> =
            zip(reported.iter().map(subject), 0..).collect();
        by_subject.sort_unstable();
        let mut unmatched: Vec<_> = reported.iter().map(Some).collect();
        for event in now {
            let wanted = subject(event);
            let first = by_subject.partition_point(|&(subject, _)| subject < wanted);
            let found = by_subject[first..]
                .iter()
                .take_while(|&&(subject, _)| subject == wanted)
                .find(|&&(_, index)| unmatched[index] == Some(event));
            match found {
                Some(&(_, index)) => unmatched[index] = None,
                None => self.events.push(event.clone()),
            }
        }
        self.withdrawn
            .extend(unmatched.into_iter().flatten().cloned());
    }
}
