//! Keeping each fixed collider's slot on the same side of the subject's as in the live world.
//!
//! Rapier puts the collider with the lower slot first in a pair, and that changes the last bits.
//! The fixed colliders come later than the subject, so placeholders keep slots free below it.

use super::rapier::prelude::*;

/// The most slots that are kept below one of the subject's colliders.
const MOST_KEPT: u32 = 64;

/// The slots just below one of the subject's colliders.
struct Band {
    /// That collider, in the live world.
    live: ColliderHandle,
    /// The placeholder that keeps its own slot.
    own: ColliderHandle,
    /// Highest first.
    placeholders: Vec<ColliderHandle>,
    taken: Vec<ColliderHandle>,
}

/// In the order of slots.
pub struct Slots(Vec<Band>);

/// How a fixed collider gets its slot.
pub enum Place {
    /// Above all the subject's, where any new slot is.
    AtTheEnd,
    /// Remove this collider from the stage just before, so that its slot is the next.
    InsteadOf(ColliderHandle),
    /// Every slot that would do is in use.
    Nowhere,
}

impl Slots {
    /// `colliders` must be empty.
    pub fn around(
        subject: impl Iterator<Item = ColliderHandle>,
        colliders: &mut ColliderSet,
    ) -> Self {
        let mut subject: Vec<ColliderHandle> = subject.collect();
        subject.sort_unstable_by_key(|live| live.into_raw_parts());
        let placeholder = ColliderBuilder::ball(1.0).enabled(false).build();
        let mut lowest = 0;
        let bands = subject.into_iter().map(|live| {
            let slot = live.into_raw_parts().0;
            let count = (slot - std::mem::replace(&mut lowest, slot + 1)).min(MOST_KEPT);
            let mut placeholders: Vec<ColliderHandle> = (0..count)
                .map(|_| colliders.insert(placeholder.clone()))
                .collect();
            placeholders.reverse();
            Band {
                live,
                own: colliders.insert(placeholder.clone()),
                placeholders,
                taken: Vec::new(),
            }
        });
        let slots = Self(bands.collect());
        // So that no step looks at them.
        colliders.take_modified();
        slots
    }

    /// The placeholder for one of the subject's colliders.
    pub fn own(&self, live: ColliderHandle) -> ColliderHandle {
        let band = self.0.iter().find(|band| band.live == live);
        band.expect("each of the subject's colliders has a band")
            .own
    }

    /// Finds a place for a fixed collider, if need be that of one which `is_left_behind`. Tell
    /// [`taken_by`](Self::taken_by) if it was [`Place::InsteadOf`] another.
    pub fn find(
        &mut self,
        live: ColliderHandle,
        is_left_behind: impl Fn(ColliderHandle) -> bool,
    ) -> Place {
        let Some(band) = self.band_of(live) else {
            return Place::AtTheEnd;
        };
        let old = band.placeholders.pop().or_else(|| {
            let at = band.taken.iter().position(|&old| is_left_behind(old))?;
            Some(band.taken.remove(at))
        });
        old.map_or(Place::Nowhere, Place::InsteadOf)
    }

    pub fn taken_by(&mut self, live: ColliderHandle, copy: ColliderHandle) {
        if let Some(band) = self.band_of(live) {
            band.taken.push(copy);
        }
    }

    fn band_of(&mut self, live: ColliderHandle) -> Option<&mut Band> {
        let slot = live.into_raw_parts().0;
        self.0
            .iter_mut()
            .find(|band| slot < band.live.into_raw_parts().0)
    }
}
