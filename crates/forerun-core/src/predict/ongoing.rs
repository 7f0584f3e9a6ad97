//! A prediction that a cache goes on working on.

use derive_where::derive_where;

use super::error::PredictError;
use super::prediction::Prediction;
use super::recorder::Recorder;
use super::stop::Stop;
use super::tracking::Tracking;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::game::watch::Watch;

/// A prediction that can grow, and lose ticks at either end.
#[derive_where(Clone; S)]
pub(crate) struct Ongoing<S, W: AnyWorld> {
    prediction: Prediction<S, W>,
    world: fn(&S) -> &W,
}

impl<S, W: AnyWorld> Ongoing<S, W> {
    /// The ticks so far. After [`play`](Self::play), call [`pause`](Self::pause) first.
    pub(crate) fn prediction(&self) -> &Prediction<S, W> {
        &self.prediction
    }

    /// How many ticks it spans.
    pub(crate) fn ticks(&self) -> u32 {
        (self.prediction.end_tick() - self.prediction.start_tick()) as u32
    }

    /// The most samples and events that those ticks can come to.
    pub(crate) fn most_samples(&self) -> u64 {
        self.prediction.recorder.most_samples()
    }
}

impl<S: Simulation, W: AnyWorld> Ongoing<S, W> {
    /// A prediction of no ticks yet, with room for `horizon`.
    pub(crate) fn start(
        start: &S,
        world: fn(&S) -> &W,
        tracking: &Tracking,
        horizon: u32,
    ) -> Result<Self, PredictError> {
        let mut recorder = Recorder::start(world(start), tracking.clone(), horizon)?;
        recorder.sort();
        let prediction = Prediction {
            recorder,
            stop: Stop::OutOfBudget,
            end: start.clone(),
        };
        Ok(Self { prediction, world })
    }

    /// Adds a tick. After an error the prediction is of no more use.
    pub(crate) fn play(&mut self, input: &S::Input) -> Result<(), PredictError> {
        let Prediction { recorder, end, .. } = &mut self.prediction;
        let watch = Watch::start((self.world)(end));
        end.advance(input);
        recorder.record(watch, (self.world)(end))
    }

    /// Makes the prediction fit to read.
    pub(crate) fn pause(&mut self, stop: Stop) {
        self.prediction.recorder.sort();
        self.prediction.stop = stop;
    }

    /// Forgets the first `ticks` ticks, which lead to `present`.
    pub(crate) fn slide(&mut self, ticks: u32, present: &S) {
        self.prediction.recorder.slide(ticks, (self.world)(present));
    }

    /// Forgets all but the first `ticks` ticks, which lead to `end`.
    pub(crate) fn rewind(mut self, ticks: u32, end: &S) -> Self {
        self.prediction.recorder.rewind(ticks, (self.world)(end));
        // Dropped first, so that there is never a copy more than a timeline's budget allows.
        drop(self.prediction.end);
        self.prediction.end = end.clone();
        self
    }
}
