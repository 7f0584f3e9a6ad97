//! Following which bodies exist from tick to tick, at no cost for a tick that changes none.

use std::mem;

use super::changes::BodyChanges;
use crate::game::any_world::AnyWorld;

/// The bodies of one copy of a world, in the order of their handles.
pub(super) struct Roster<W: AnyWorld> {
    bodies: Vec<W::Body>,
    mark: Mark,
}

/// The copy, and its count of bodies and of removals.
type Mark = (u64, [u32; 2]);

impl<W: AnyWorld> Roster<W> {
    pub(super) fn of(world: &W) -> Self {
        let mut bodies = Vec::from_iter(world.bodies());
        bodies.sort_unstable_by_key(|&body| W::id(body));
        let mark = mark_of(world);
        Self { bodies, mark }
    }

    /// Catches up with `world`. In one that took the old one's place, every body is new.
    #[inline]
    pub(super) fn follow(&mut self, world: &W, is_replaced: bool) -> BodyChanges<W> {
        if self.mark == mark_of(world) && !is_replaced {
            return BodyChanges::default();
        }
        let before = mem::replace(self, Self::of(world));
        let only_in = |one: &Self, other: &Self| {
            let bodies = one.bodies.iter().copied();
            Vec::from_iter(bodies.filter(|&body| is_replaced || !other.has(body)))
        };
        BodyChanges {
            vanished: only_in(&before, self),
            appeared: only_in(self, &before),
        }
    }

    fn has(&self, body: W::Body) -> bool {
        self.bodies
            .binary_search_by_key(&W::id(body), |&known| W::id(known))
            .is_ok()
    }
}

fn mark_of(world: &impl AnyWorld) -> Mark {
    (world.lineage().copy_number(), world.bodies_and_removals())
}
