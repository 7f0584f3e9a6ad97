//! What a game must tell its renderer and its audio after time has moved.

use std::iter::zip;

use derive_where::derive_where;

use crate::game::any_world::AnyWorld;
use crate::game::timed_event::TimedEvent;

/// The events and bodies that one call on a [`Rollback`](crate::Rollback) added, undid or moved.
/// Use it to start and cancel sounds, and to keep what is drawn in step.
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
    /// The other bodies that a correction has put somewhere else, in the order of their handles. The
    /// motion of a new tick is not listed. [`Interpolator::fade`](crate::Interpolator::fade) hides these jumps.
    pub moved: Vec<Jump<W>>,
}

/// How a correction has moved a body.
#[derive_where(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Jump<W: AnyWorld> {
    /// The body.
    pub body: W::Body,
    /// Where it was just before the correction.
    pub from: W::Pose,
    /// Where it was just after.
    pub to: W::Pose,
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
