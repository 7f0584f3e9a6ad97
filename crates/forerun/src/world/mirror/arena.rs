//! The sets of bodies and colliders, with some slots emptied.

use serde::{Deserialize, Serialize};

use super::rapier::prelude::*;
use super::recode;

/// Mirrors `rapier::data::Arena`.
#[derive(Serialize, Deserialize)]
struct Arena<T> {
    items: Vec<Entry<T>>,
    generation: u32,
    free_list_head: Option<u32>,
    len: usize,
}

#[derive(Serialize, Deserialize)]
enum Entry<T> {
    Free { next_free: Option<u32> },
    Occupied { generation: u32, value: T },
}

impl<T> Arena<T> {
    /// The emptied slots stay off the free list, so new handles are those of the whole world.
    fn empty_slots(&mut self, is_left_out: impl Fn(u32) -> bool) {
        self.drop_unused_tail();
        for (slot, entry) in (0..).zip(&mut self.items) {
            if is_left_out(slot) {
                *entry = Entry::Free { next_free: None };
                self.len -= 1;
            }
        }
    }

    /// Up to half the slots have never been used. Growing again hands them out in the same order.
    fn drop_unused_tail(&mut self) {
        let mut free_slots = Vec::new();
        let mut next = self.free_list_head;
        while let Some((slot, &Entry::Free { next_free })) =
            next.map(|slot| (slot, &self.items[slot as usize]))
        {
            free_slots.push(slot);
            next = next_free;
        }
        while free_slots
            .pop_if(|slot| *slot as usize + 1 == self.items.len() && *slot > 0)
            .is_some()
        {
            self.items.pop();
        }
        match free_slots.last() {
            Some(&last) => self.items[last as usize] = Entry::Free { next_free: None },
            None => self.free_list_head = None,
        }
    }
}

/// Mirrors `RigidBodySet`.
#[derive(Serialize, Deserialize)]
pub struct Bodies {
    arena: Arena<RigidBody>,
    pub modified: Vec<RigidBodyHandle>,
}

impl Bodies {
    pub fn without(mut self, is_left_out: impl Fn(u32) -> bool) -> Option<RigidBodySet> {
        self.arena.empty_slots(is_left_out);
        recode(&self)
    }
}

/// Mirrors `ColliderSet`, with stand-ins for the colliders: serde would copy every mesh.
#[derive(Serialize, Deserialize)]
pub struct Colliders {
    arena: Arena<Collider>,
    pub modified: Vec<ColliderHandle>,
    pub removed: Vec<ColliderHandle>,
}

impl Colliders {
    pub fn of(set: &ColliderSet) -> Option<Self> {
        let mut stand_ins = set.clone();
        let modified = stand_ins.take_modified().to_vec();
        let stand_in = ColliderBuilder::ball(1.0).build();
        stand_ins
            .iter_mut()
            .for_each(|(_, collider)| collider.clone_from(&stand_in));
        Some(Self {
            modified,
            ..recode(&stand_ins)?
        })
    }

    pub fn without(
        mut self,
        whole: &ColliderSet,
        is_left_out: impl Fn(u32) -> bool,
    ) -> Option<ColliderSet> {
        self.arena.empty_slots(is_left_out);
        self.with_each(whole, |_| {})
    }

    /// The set with the colliders of `whole` back in it, each after an `edit` that rapier does not
    /// see as a modification.
    pub fn with_each(
        self,
        whole: &ColliderSet,
        edit: impl Fn(&mut Collider),
    ) -> Option<ColliderSet> {
        let mut set: ColliderSet = recode(&self)?;
        for (handle, collider) in whole.iter() {
            // A new collider counts as listed among the modified, so this lists none again.
            if let Some(stand_in) = set.get_mut(handle) {
                stand_in.clone_from(collider);
                edit(stand_in);
            }
        }
        Some(set)
    }
}
