//! Telling a hit that a correction only moved a little from one that it undid.

use std::collections::BTreeMap;
use std::iter::zip;
use std::mem;

use super::changes::{Changes, Nudge};
use crate::game::any_world::AnyWorld;
use crate::game::timed_event::TimedEvent;

/// How far a hit may move and stay the same hit.
#[derive(Clone, Copy)]
pub(super) struct Tolerance {
    pub(super) ticks: u64,
    pub(super) distance: f32,
}

pub(super) struct Nudges<W: AnyWorld> {
    pub(super) tolerance: Option<Tolerance>,
    /// Hits that a correction undid, but may only have delayed past the present.
    awaited: Vec<TimedEvent<W::Event>>,
}

impl<W: AnyWorld> Nudges<W> {
    pub(super) fn off() -> Self {
        Self {
            tolerance: None,
            awaited: Vec::new(),
        }
    }

    /// Moves each pair of a withdrawn and a new hit to `nudged`. The game is at tick `now`.
    #[inline]
    pub(super) fn find_in(&mut self, changes: &mut Changes<W>, now: u64) {
        if let Some(tolerance) = self.tolerance
            && !(self.awaited.is_empty() && changes.withdrawn.is_empty())
        {
            self.pair_up(changes, now, tolerance);
        }
    }

    /// Withdraws the hits that are still awaited.
    pub(super) fn give_up(&mut self, changes: &mut Changes<W>) {
        changes.withdrawn.append(&mut self.awaited);
        changes.withdrawn.sort_by_key(|timed| timed.tick);
    }

    fn pair_up(&mut self, changes: &mut Changes<W>, now: u64, tolerance: Tolerance) {
        self.give_up(changes);
        let pairs = close_pairs::<W>(&changes.withdrawn, &changes.events, tolerance);
        let mut unmatched = Vec::from_iter(changes.withdrawn.drain(..).map(Some));
        let mut earlier_selves = vec![None; changes.events.len()];
        for (old, new) in pairs {
            if earlier_selves[new].is_none() {
                earlier_selves[new] = unmatched[old].take();
            }
        }
        for (earlier_self, after) in zip(earlier_selves, mem::take(&mut changes.events)) {
            match earlier_self {
                None => changes.events.push(after),
                Some(before) if before != after => changes.nudged.push(Nudge { before, after }),
                Some(_) => {}
            }
        }
        (self.awaited, changes.withdrawn) = unmatched.into_iter().flatten().partition(|timed| {
            let is_hit = W::distance_between_hits(&timed.event, &timed.event).is_some();
            is_hit && timed.tick + tolerance.ticks > now
        });
    }
}

/// The indices of each old and new hit that could be the same, the closest first.
fn close_pairs<W: AnyWorld>(
    old: &[TimedEvent<W::Event>],
    new: &[TimedEvent<W::Event>],
    tolerance: Tolerance,
) -> impl Iterator<Item = (usize, usize)> + use<W> {
    let mut by_subject: BTreeMap<[u32; 2], Vec<usize>> = BTreeMap::new();
    for (index, timed) in old.iter().enumerate() {
        let subject = W::subject_of(&timed.event);
        by_subject.entry(subject).or_default().push(index);
    }
    let mut pairs = Vec::new();
    for (new_index, after) in new.iter().enumerate() {
        let candidates = by_subject.get(&W::subject_of(&after.event));
        for &old_index in candidates.into_iter().flatten() {
            let before = &old[old_index];
            let ticks = before.tick.abs_diff(after.tick);
            if ticks <= tolerance.ticks
                && let Some(distance) = W::distance_between_hits(&before.event, &after.event)
                && distance <= tolerance.distance
            {
                // Floats that are not negative are in the order of their bits.
                pairs.push((ticks, distance.to_bits(), old_index, new_index));
            }
        }
    }
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, _, old, new)| (old, new))
}
