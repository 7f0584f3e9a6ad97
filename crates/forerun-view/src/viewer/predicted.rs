//! A playthrough from a prediction, which has its bodies' motion but only the first and last
//! colliders.

use std::collections::BTreeMap;

use forerun::{Physical, Prediction, Trajectory};

use super::animation::{Animation, are_same, motions};
use super::body_key::BodyKey;
use crate::error::ViewError;
use crate::world::{Drawable, Piece, check_start};

impl Animation {
    pub(super) fn add_prediction<S: Physical<World = W>, W: Drawable>(
        &mut self,
        start: &W,
        prediction: &Prediction<S>,
        action: Vec<f32>,
    ) -> Result<(), ViewError> {
        check_start(start.tick(), prediction.start_tick())?;
        let playthrough = self.add_take(prediction.end_tick() - prediction.start_tick(), action)?;
        let age = |tick: u64| (tick - prediction.start_tick()) as u32;
        let (end, last_tick) = (prediction.end().world(), age(prediction.end_tick()));

        for trajectory in prediction.trajectories() {
            let (body, mut last) = (W::id(trajectory.body()), Vec::new());
            for sample in trajectory {
                let values = W::values(&sample.pose, sample.linvel, sample.angvel);
                if !are_same(&values, &last) {
                    self.add_sample(playthrough, body, age(sample.tick), &values)?;
                    last = values;
                }
            }
            let track = self.playthroughs[playthrough]
                .tracks
                .entry(BodyKey(body))
                .or_default();
            track.gone = trajectory.vanished_at().map(age);
        }
        for (body, values) in motions(end) {
            let has_stayed = self
                .start
                .get(&BodyKey(body))
                .is_some_and(|start| are_same(start, &values));
            if !has_stayed && prediction.trajectory(W::handle(body)).is_none() {
                self.add_sample(playthrough, body, last_tick, &values)?;
                self.note("Bodies that the prediction did not track move only on its last tick.");
            }
        }

        let mut last_events = BTreeMap::new();
        for timed in prediction.events() {
            let summary = W::summary(&timed.event);
            last_events.extend(
                summary
                    .colliders
                    .iter()
                    .map(|&collider| (collider, age(timed.tick))),
            );
            self.add_event(playthrough, age(timed.tick), summary);
        }

        let trajectory = |piece: &Piece| prediction.trajectory(W::handle(piece.body?));
        let mut has_guessed = false;
        let when = |old: Option<&Piece>, new: Option<&Piece>| {
            let known = match (old, new) {
                // Only the body's type has changed, and with it the colour.
                (Some(old), Some(new)) => {
                    (old.shape == new.shape && old.place == new.place).then_some(0)
                }
                (None, Some(new)) => trajectory(new).map(|way| age(way.samples()[0].tick)),
                (old, None) => old
                    .and_then(trajectory)
                    .and_then(Trajectory::vanished_at)
                    .map(age),
            };
            has_guessed |= known.is_none();
            let parting = old
                .filter(|_| new.is_none())
                .and_then(|old| last_events.get(&old.id));
            known.or(parting.copied()).unwrap_or(last_tick)
        };
        self.recast(playthrough, &mut self.starting_cast.clone(), end, when)?;
        if has_guessed {
            self.note(
                "A prediction does not record when a collider changes. One that is removed goes with its last event, and other changes show on the last tick.",
            );
        }
        Ok(())
    }
}
