//! Cutting ticks off either end of a recording whose stride is 1.
//!
//! What is left is what a new recorder would have made of those ticks.

use super::{BodyRecord, Recorder};
use crate::game::any_world::AnyWorld;
use crate::predict::trajectory::{Sample, Trajectory};

impl<W: AnyWorld> Recorder<W> {
    /// Forgets the first `ticks` ticks, after which the world is `present`.
    pub(in crate::predict) fn slide(&mut self, ticks: u32, present: &W) {
        let start = self.start_tick + u64::from(ticks);
        self.start_tick = start;
        self.tick_seconds = present.tick_seconds();
        let past = self.events.iter().take_while(|timed| timed.tick <= start);
        self.events.drop_front(past.count());
        for trajectory in &mut self.trajectories {
            let past = trajectory.iter().take_while(|sample| sample.tick < start);
            trajectory.samples.drop_front(past.count());
            trajectory.start_tick = start;
            trajectory.tick_seconds = self.tick_seconds;
        }
        self.drop_idle_trajectories();
        if present.tick() != start {
            self.renumber_from(present.tick());
        }
    }

    /// Forgets all but the first `ticks` ticks, after which the world is `end`.
    pub(in crate::predict) fn rewind(&mut self, ticks: u32, end: &W) {
        let last = self.start_tick + u64::from(ticks);
        self.tick = last;
        let kept = self.events.partition_point(|timed| timed.tick <= last);
        self.events.truncate(kept);
        for trajectory in &mut self.trajectories {
            let kept = trajectory
                .samples
                .partition_point(|sample| sample.tick <= last);
            trajectory.samples.truncate(kept);
            trajectory.vanished_at.take_if(|tick| *tick > last);
        }

        // Slots may have changed hands in the ticks that are forgotten.
        self.slots.clear();
        self.watched.clear();
        if self.tracking.chosen.is_none() {
            end.bodies().for_each(|body| self.note_start(end, body));
            self.watched.extend(end.changed_bodies());
        }
        self.drop_idle_trajectories();
        for index in 0..self.trajectories.len() {
            let body = self.trajectories[index].body;
            if self.trajectories[index].vanished_at.is_none() {
                *self.slot(body) = BodyRecord::Tracked(body);
            }
        }
    }

    /// Drops the trajectories of bodies that no longer exist or move within the recording.
    fn drop_idle_trajectories(&mut self) {
        let mut trajectories = std::mem::take(&mut self.trajectories);
        trajectories.retain(|trajectory| {
            let Some(&first) = trajectory.samples.first() else {
                return false;
            };
            let is_idle = self.tracking.chosen.is_none() && is_still(trajectory);
            if is_idle {
                *self.slot(trajectory.body) = BodyRecord::Still(trajectory.body, first);
                self.watched.push(trajectory.body);
            }
            !is_idle
        });
        self.sample_count = trajectories.iter().map(|kept| kept.samples.len()).sum();
        self.trajectories = trajectories;
        self.ended = 0;
    }

    /// A prediction counts from its world's tick, which falls behind when a game skips a step or restarts.
    fn renumber_from(&mut self, start: u64) {
        let old_start = self.start_tick;
        let renumber = |tick: &mut u64| *tick = *tick - old_start + start;
        renumber(&mut self.start_tick);
        renumber(&mut self.tick);
        for timed in self.events.iter_mut() {
            renumber(&mut timed.tick);
        }
        for trajectory in &mut self.trajectories {
            trajectory.start_tick = start;
            trajectory.vanished_at.iter_mut().for_each(renumber);
            for sample in trajectory.samples.iter_mut() {
                renumber(&mut sample.tick);
            }
        }
    }
}

/// Whether the body is there throughout, and never changes.
fn is_still<W: AnyWorld>(trajectory: &Trajectory<W>) -> bool {
    let first = trajectory.samples[0];
    let tick = trajectory.start_tick;
    // From the back: a body that ever moves nearly always ends somewhere else.
    let mut samples = trajectory.iter().rev();
    trajectory.vanished_at.is_none() && samples.all(|&sample| Sample { tick, ..sample } == first)
}
