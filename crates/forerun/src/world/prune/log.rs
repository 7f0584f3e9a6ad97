//! What has been done to a pruned state, to be done again to the whole one.

use std::sync::Arc;

use super::State;
use super::rapier::prelude::*;

/// A longer log would cost each fork more than pruning saves.
const MAX_EDITS: usize = 20_000;

/// A change that can be made twice: to the pruned state, and later to the whole one.
pub(super) trait Edit<Outcome>:
    FnOnce(&mut State) -> Outcome + Clone + Send + Sync + 'static
{
}

impl<Outcome, F> Edit<Outcome> for F where
    F: FnOnce(&mut State) -> Outcome + Clone + Send + Sync + 'static
{
}

type Entry = Arc<dyn Fn(&mut State) + Send + Sync>;

/// What the game was last given to change in place. Its value is logged once it is handed back.
#[derive(Clone, Copy)]
pub(super) enum Lent {
    Body(RigidBodyHandle),
    Joint(ImpulseJointHandle),
}

#[derive(Clone, Default)]
pub(super) struct Log {
    entries: Vec<Entry>,
    lent: Option<Lent>,
}

impl Log {
    pub(super) fn is_full(&self) -> bool {
        self.entries.len() >= MAX_EDITS
    }

    pub(super) fn push<Outcome>(&mut self, edit: impl Edit<Outcome>) {
        self.entries
            .push(Arc::new(move |state| _ = edit.clone()(state)));
    }

    pub(super) fn lend(&mut self, item: Lent, pruned: &State) {
        self.take_back_lent(pruned);
        self.lent = Some(item);
    }

    /// Call this before `pruned` changes in any other way.
    pub(super) fn take_back_lent(&mut self, pruned: &State) {
        let entry = self.lent.take().and_then(|lent| lent.as_entry(pruned));
        self.entries.extend(entry);
    }

    /// The whole state that `pruned` is a part of, given the one that it was cut from.
    pub(super) fn replay(&self, origin: &State, pruned: &State) -> State {
        let mut whole = origin.clone();
        let last = self.lent.and_then(|lent| lent.as_entry(pruned));
        for entry in self.entries.iter().chain(&last) {
            entry(&mut whole);
        }
        whole.rng_mut().clone_from(pruned.rng());
        whole
    }
}

impl Lent {
    /// Whole values can be copied across, as pruning keeps the island ids inside them.
    fn as_entry(self, pruned: &State) -> Option<Entry> {
        Some(match self {
            Self::Body(handle) => {
                let body = pruned.body(handle)?.clone();
                Arc::new(move |state| state[handle].clone_from(&body))
            }
            Self::Joint(handle) => {
                let joint = pruned.impulse_joint(handle)?.clone();
                Arc::new(move |state| state[handle].clone_from(&joint))
            }
        })
    }
}
