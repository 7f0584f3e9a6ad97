//! Turns a world's ticks into trajectories and a list of events.

mod trim;

use derive_where::derive_where;

use super::error::PredictError;
use super::tracking::Tracking;
use super::trajectory::{Sample, Trajectory};
use super::window::Window;
use crate::game::any_world::AnyWorld;
use crate::game::timed_event::TimedEvent;
use crate::game::watch::Watch;
use crate::limits::MAX_SAMPLES;

/// Room is reserved for at most this many samples a body, as a stop condition may come early.
const RESERVED_SAMPLES: u32 = 512;
/// Later trajectories grow as they go, so that many short ones take little memory.
const RESERVED_TRAJECTORIES: usize = 64;

/// What is known of the body that last held a slot.
#[derive_where(Clone)]
enum BodyRecord<W: AnyWorld> {
    Vacant,
    /// Unchanged since the start. The sample fills in its past if it ever moves.
    Still(W::Body, Sample<W>),
    Tracked(W::Body),
}

#[derive_where(Clone)]
pub(super) struct Recorder<W: AnyWorld> {
    tracking: Tracking,
    pub(super) start_tick: u64,
    pub(super) tick: u64,
    tick_seconds: f32,
    reserved_samples: usize,
    sample_count: usize,
    slots: Vec<BodyRecord<W>>,
    /// Still bodies that may be awake. If one falls asleep its velocity changes, yet it is
    /// not listed as changed.
    watched: Vec<W::Body>,
    pub(super) trajectories: Vec<Trajectory<W>>,
    /// This many trajectories at the front have ended, and are not visited again.
    ended: usize,
    pub(super) events: Window<TimedEvent<W::Event>>,
}

impl<W: AnyWorld> Recorder<W> {
    pub(super) fn start(world: &W, tracking: Tracking, horizon: u32) -> Result<Self, PredictError> {
        let strides = horizon
            .checked_div(tracking.stride)
            .ok_or(PredictError::ZeroStride)?;
        let chosen = tracking.chosen.as_ref().map_or(0, Vec::len);
        if chosen.saturating_mul(strides as usize + 1) > MAX_SAMPLES {
            return Err(PredictError::TooManySamples);
        }
        let mut recorder = Self {
            tracking,
            start_tick: world.tick(),
            tick: world.tick(),
            tick_seconds: world.tick_seconds(),
            reserved_samples: strides.min(RESERVED_SAMPLES) as usize + 2,
            sample_count: 0,
            slots: Vec::new(),
            watched: Vec::new(),
            trajectories: Vec::new(),
            ended: 0,
            events: Window::default(),
        };
        if recorder.tracking.admits_any() {
            world
                .bodies()
                .for_each(|body| recorder.note_start(world, body));
            recorder.watched.extend(world.changed_bodies());
        }
        Ok(recorder)
    }

    /// Takes in the tick that was played under `watch`, and has led to `world`.
    pub(super) fn record(&mut self, watch: Watch<W>, world: &W) -> Result<(), PredictError> {
        self.tick += 1;
        let tick = self.tick;
        let change = watch.finish(world, |event| self.events.push(TimedEvent { tick, event }));
        change.check_one_step()?;
        if self.tracking.admits_any() {
            if change.is_replaced {
                self.watch_every_body(world);
            }
            for body in std::mem::take(&mut self.watched) {
                self.track_if_changed(world, body)?;
            }
            // A `for` loop would go through the iterator's chains for each body.
            world.changed_bodies().try_for_each(|body| {
                if !matches!(*self.slot(body), BodyRecord::Tracked(known) if known == body) {
                    self.track_if_changed(world, body)?;
                    self.watched.push(body);
                }
                Ok::<(), PredictError>(())
            })?;
            self.extend_trajectories(world);
        }
        self.check_size()
    }

    /// Puts it in order to be read. It takes no more ticks.
    pub(super) fn finish(&mut self) {
        self.sort();
        // In a large level the slots outweigh the result, and only further ticks need them.
        self.slots = Vec::new();
    }

    /// The most samples and events that these ticks can come to. A body that first moves later is
    /// given samples for all of them.
    pub(super) fn most_samples(&self) -> u64 {
        let bodies = self
            .tracking
            .chosen
            .as_ref()
            .map_or(self.slots.len(), Vec::len);
        bodies as u64 * (self.tick - self.start_tick) + self.events.len() as u64
    }

    /// Whether `body` gets a trajectory if it moves.
    pub(super) fn admits(&self, body: W::Body) -> bool {
        self.tracking.admits(W::id(body))
    }

    pub(super) fn sort(&mut self) {
        self.ended = 0;
        self.trajectories.sort_unstable_by_key(|trajectory| {
            let first_tick = trajectory.samples.first().map(|sample| sample.tick);
            (W::id(trajectory.body), first_tick)
        });
    }

    /// For a world that has taken another's place: no edit says what differs between the two.
    fn watch_every_body(&mut self, world: &W) {
        let still = self.slots.iter().filter_map(|slot| match slot {
            BodyRecord::Still(body, _) => Some(*body),
            BodyRecord::Vacant | BodyRecord::Tracked(_) => None,
        });
        self.watched.extend(still.chain(world.bodies()));
    }

    fn note_start(&mut self, world: &W, body: W::Body) {
        if self.tracking.admits(W::id(body))
            && let Some(sample) = Sample::of(world, body, self.tick)
        {
            if self.tracking.chosen.is_some() {
                self.track(body, [sample].into_iter(), None);
            } else {
                *self.slot(body) = BodyRecord::Still(body, sample);
            }
        }
    }

    fn track_if_changed(&mut self, world: &W, body: W::Body) -> Result<(), PredictError> {
        match *self.slot(body) {
            BodyRecord::Tracked(known) if known == body => {}
            BodyRecord::Still(known, start) => {
                let replaced = known != body && world.motion(body).is_some();
                if Sample::of(world, known, start.tick) != Some(start) {
                    self.track_from_start(known, start)?;
                }
                if replaced {
                    self.track_if_changed(world, body)?;
                }
            }
            BodyRecord::Vacant | BodyRecord::Tracked(_) => {
                if self.tracking.admits(W::id(body)) && world.motion(body).is_some() {
                    self.track(body, std::iter::empty(), Some(world.likeness(body)));
                }
            }
        }
        Ok(())
    }

    /// Starts the trajectory of a body that was as in `start` up to the last tick.
    fn track_from_start(&mut self, body: W::Body, start: Sample<W>) -> Result<(), PredictError> {
        let last = self.tick - 1;
        let ticks = (self.start_tick..last)
            .step_by(self.tracking.stride as usize)
            .chain([last]);
        self.track(body, ticks.map(|tick| Sample { tick, ..start }), None);
        self.check_size()
    }

    fn track(
        &mut self,
        body: W::Body,
        past: impl Iterator<Item = Sample<W>>,
        spawned_as: Option<W::Likeness>,
    ) {
        let mut samples = Vec::new();
        if self.trajectories.len() < RESERVED_TRAJECTORIES {
            samples.reserve(self.reserved_samples);
        }
        samples.extend(past);
        self.sample_count += samples.len();
        *self.slot(body) = BodyRecord::Tracked(body);
        self.trajectories.push(Trajectory {
            body,
            samples: samples.into(),
            vanished_at: None,
            start_tick: self.start_tick,
            tick_seconds: self.tick_seconds,
            spawned_as,
        });
    }

    fn extend_trajectories(&mut self, world: &W) {
        let last_on_stride =
            (self.tick - 1 - self.start_tick).is_multiple_of(self.tracking.stride.into());
        for index in self.ended..self.trajectories.len() {
            let trajectory = &mut self.trajectories[index];
            let sample = match trajectory.vanished_at {
                None => Sample::of(world, trajectory.body, self.tick),
                Some(_) => None,
            };
            match (sample, &mut trajectory.samples[..]) {
                (None, _) => {
                    // A restart can bring the handle back, and it then gets a new trajectory.
                    if trajectory.vanished_at.is_none() {
                        trajectory.vanished_at = Some(self.tick);
                        let body = trajectory.body;
                        if matches!(*self.slot(body), BodyRecord::Tracked(known) if known == body) {
                            *self.slot(body) = BodyRecord::Vacant;
                        }
                    }
                    self.trajectories.swap(index, self.ended);
                    self.ended += 1;
                }
                // A sample between strides is kept only while it is the newest.
                (Some(sample), [_, .., last]) if !last_on_stride => *last = sample,
                (Some(sample), _) => {
                    trajectory.samples.push(sample);
                    self.sample_count += 1;
                }
            }
        }
    }

    fn slot(&mut self, body: W::Body) -> &mut BodyRecord<W> {
        let slot = W::id(body).slot as usize;
        if slot >= self.slots.len() {
            self.slots.resize_with(slot + 1, || BodyRecord::Vacant);
        }
        &mut self.slots[slot]
    }

    fn check_size(&self) -> Result<(), PredictError> {
        if self.sample_count + self.events.len() > MAX_SAMPLES {
            return Err(PredictError::TooManySamples);
        }
        Ok(())
    }
}
