//! Telling which bodies two worlds have in common.

use std::collections::BTreeMap;
use std::iter::zip;

use super::changes::{BodyChanges, Changes, Jump};
use crate::game::any_world::{AnyWorld, BodyId};

/// A world's bodies, in the order of their identities.
pub(super) struct Census<W: AnyWorld>(Vec<Entry<W>>);

struct Entry<W: AnyWorld> {
    /// With a hash of whatever else is known to tell the body from another with its handle.
    identity: (BodyId, u64),
    body: W::Body,
    pose: W::Pose,
}

impl<W: AnyWorld> Census<W> {
    pub(super) fn of(world: &W, births: impl IntoIterator<Item = (BodyId, u64)>) -> Self {
        let births: BTreeMap<BodyId, u64> = births.into_iter().collect();
        let entry = |body| {
            let birth = births.get(&W::id(body)).copied().unwrap_or(0);
            Some(Entry {
                identity: (W::id(body), birth),
                body,
                pose: world.motion(body)?.0,
            })
        };
        let mut entries: Vec<_> = world.bodies().filter_map(entry).collect();
        entries.sort_unstable_by_key(|entry| entry.identity);
        Self(entries)
    }

    /// For a comparison of worlds that have no past in common. It reads every shape.
    pub(super) fn with_looks(mut self, world: &W) -> Self {
        let bodies = Vec::from_iter(self.0.iter().map(|entry| entry.body));
        for (entry, looks) in zip(&mut self.0, world.looks(&bodies)) {
            // A new body's hash may hold the same looks, which `^` would cancel.
            entry.identity.1 = entry.identity.1.rotate_left(1) ^ looks;
        }
        self
    }

    /// The bodies that have appeared, vanished or moved. There are no events in it.
    pub(super) fn changes_to(&self, after: &Self) -> Changes<W> {
        let mut changes = Changes::default();
        let mut later = after.0.iter().peekable();
        for old in &self.0 {
            while let Some(new) = later.next_if(|new| new.identity < old.identity) {
                changes.bodies.appeared.push(new.body);
            }
            match later.next_if(|new| new.identity == old.identity) {
                None => changes.bodies.vanished.push(old.body),
                Some(new) if new.pose == old.pose => {}
                Some(new) => changes.moved.push(Jump {
                    body: old.body,
                    from: old.pose,
                    to: new.pose,
                }),
            }
        }
        changes.bodies.appeared.extend(later.map(|new| new.body));
        changes
    }
}

impl<W: AnyWorld> BodyChanges<W> {
    /// What changes in going from one world to another, such as by a restore or a load. A handle
    /// that both have names the same body if its type, shapes and `user_data` are the same.
    #[must_use]
    pub fn between(before: &W, after: &W) -> Self {
        let [before, after] = [before, after].map(|world| Census::of(world, []).with_looks(world));
        before.changes_to(&after).bodies
    }
}
