//! What a run ahead found.

use std::fmt;

use derive_where::derive_where;

use super::recorder::Recorder;
use super::stop::Stop;
use super::trajectory::Trajectory;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Physical;
use crate::game::timed_event::TimedEvent;

/// What will happen if the live simulation gets the same edits and inputs, bit for bit.
///
/// Ticks start at the world's count and rise by one for each `advance`, so they compare directly
/// with the live world's unless the game pauses or replaces it.
#[derive_where(Clone; S)]
pub struct Prediction<S, W: AnyWorld = <S as Physical>::World> {
    /// Its trajectories are sorted by body.
    pub(super) recorder: Recorder<W>,
    pub(super) stop: Stop,
    pub(super) end: S,
}

impl<S, W: AnyWorld> Prediction<S, W> {
    pub(super) fn new(mut recorder: Recorder<W>, end: S, stop: Stop) -> Self {
        recorder.finish();
        Self {
            recorder,
            stop,
            end,
        }
    }

    /// The whole simulation where the prediction stopped.
    pub fn end(&self) -> &S {
        &self.end
    }

    /// Takes the simulation where the prediction stopped, to continue from there.
    pub fn into_end(self) -> S {
        self.end
    }

    /// Why it stopped.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The tick of the state that was forked.
    pub fn start_tick(&self) -> u64 {
        self.recorder.start_tick
    }

    /// The tick of the [`end`](Self::end).
    pub fn end_tick(&self) -> u64 {
        self.recorder.tick
    }
}

impl<S: Physical<World = W>, W: AnyWorld> Prediction<S, W> {
    /// A body's trajectory. `None` if `track` left it out or, without `track`, if it never moves. A
    /// body that is still settling does move. If it vanishes and a restart brings its handle back,
    /// this is the first of its [`trajectories`](Self::trajectories).
    pub fn trajectory(&self, body: W::Body) -> Option<&Trajectory<W>> {
        let all = self.trajectories();
        let first = all.partition_point(|trajectory| W::id(trajectory.body()) < W::id(body));
        all.get(first).filter(|found| found.body() == body)
    }

    /// Every trajectory, in order of handle and then of time.
    pub fn trajectories(&self) -> &[Trajectory<W>] {
        &self.recorder.trajectories
    }

    /// The events of every body, tracked or not, in order.
    pub fn events(&self) -> &[TimedEvent<W::Event>] {
        &self.recorder.events
    }

    /// Each `Event::Hit` of `body`, in order: when it strikes something solid or is struck. Near
    /// misses do not count, nor does anything that already presses on it.
    pub fn hits(&self, body: W::Body) -> impl Iterator<Item = &TimedEvent<W::Event>> {
        self.events()
            .iter()
            .filter(move |timed| W::is_hit(&timed.event, body))
    }

    /// The first of the [`hits`](Self::hits) of `body`.
    pub fn first_hit(&self, body: W::Body) -> Option<&TimedEvent<W::Event>> {
        self.hits(body).next()
    }
}

impl<S: fmt::Debug, W: AnyWorld> fmt::Debug for Prediction<S, W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Prediction")
            .field("start_tick", &self.start_tick())
            .field("end_tick", &self.end_tick())
            .field("stop", &self.stop)
            .field("trajectories", &self.recorder.trajectories)
            .field("events", &self.recorder.events)
            .field("end", &self.end)
            .finish()
    }
}
