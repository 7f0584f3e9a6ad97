//! A playthrough from a prediction. That has its bodies' motion, but only the first colliders, the
//! last ones, and those that each new body began with.

use std::collections::BTreeMap;

use forerun::generic::BodyId;
use forerun::internal::spawned_as;
use forerun::{Physical, Prediction, Trajectory};

use super::animation::{Animation, are_same, motions};
use super::keys::BodyKey;
use crate::error::ViewError;
use crate::world::{Drawable, Party, Piece, check_start};

const UNTRACKED: &str = "Bodies that the prediction did not track appear and move only on its last tick. One that is removed goes with its last event.";
const GUESSED: &str = "A prediction does not record when a collider changes. One that is removed goes with its last event, and other changes show on the last tick.";

/// The tick of the last event of each body and collider.
type LastEvents = BTreeMap<Party, u32>;

impl Animation {
    pub(super) fn add_prediction<S: Physical<World = W>, W: Drawable>(
        &mut self,
        start: &W,
        prediction: &Prediction<S>,
        action: Vec<f32>,
    ) -> Result<(), ViewError> {
        check_start(start.tick(), prediction.start_tick())?;
        let playthrough = self.add_take(prediction.end_tick() - prediction.start_tick(), action)?;
        let mut last_events = LastEvents::new();
        for timed in prediction.events() {
            let (summary, tick) = (W::summary(&timed.event), self.age(timed.tick));
            let colliders = summary.colliders.iter().copied().map(Party::Collider);
            let parties = colliders.chain(summary.parties.iter().copied());
            last_events.extend(parties.map(|party| (party, tick)));
            self.add_event(playthrough, tick, summary);
        }
        for trajectory in prediction.trajectories() {
            self.add_trajectory(playthrough, trajectory)?;
        }
        self.add_untracked(playthrough, prediction, &last_events)?;
        self.add_last_colliders(playthrough, prediction, &last_events)
    }

    fn age(&self, tick: u64) -> u32 {
        (tick - self.first_tick) as u32
    }

    fn add_trajectory<W: Drawable>(
        &mut self,
        playthrough: usize,
        trajectory: &Trajectory<W>,
    ) -> Result<(), ViewError> {
        let (body, mut last) = (W::id(trajectory.body()), Vec::new());
        for sample in trajectory {
            let values = W::values(&sample.pose, sample.linvel, sample.angvel);
            if !are_same(&values, &last) {
                self.add_sample(playthrough, body, self.age(sample.tick), &values)?;
                last = values;
            }
        }
        let [appeared, vanished] = [trajectory.appeared_at(), trajectory.vanished_at()]
            .map(|tick| tick.map(|tick| self.age(tick)));
        if let Some(tick) = appeared {
            self.add_body(playthrough, body, tick);
        }
        if let Some(tick) = vanished {
            self.remove_body(playthrough, body, tick);
        }
        if let (Some(from), Some(to), Some(likeness)) = (appeared, vanished, spawned_as(trajectory))
        {
            for piece in self.pieces_of(W::pieces_in(body, likeness))? {
                let prop = self.show(playthrough, &piece, from)?;
                self.playthroughs[playthrough].hidden.insert(prop, to);
            }
        }
        Ok(())
    }

    /// The bodies that differ at the end, though they have no trajectory.
    fn add_untracked<S: Physical<World = W>, W: Drawable>(
        &mut self,
        playthrough: usize,
        prediction: &Prediction<S>,
        last_events: &LastEvents,
    ) -> Result<(), ViewError> {
        let (end, last_tick) = (prediction.end().world(), self.age(prediction.end_tick()));
        let is_untracked = |body: BodyId| prediction.trajectory(W::handle(body)).is_none();
        for (body, values) in motions(end).filter(|(body, _)| is_untracked(*body)) {
            match self.start.get(&BodyKey(body)) {
                Some(start) if are_same(start, &values) => continue,
                Some(_) => {}
                None => self.add_body(playthrough, body, last_tick),
            }
            self.add_sample(playthrough, body, last_tick, &values)?;
            self.note(UNTRACKED);
        }
        let is_lost = |&body: &BodyId| end.motion(W::handle(body)).is_none() && is_untracked(body);
        for body in Vec::from_iter(self.start.keys().map(|key| key.0).filter(is_lost)) {
            let tick = last_events.get(&Party::Body(body));
            self.remove_body(playthrough, body, tick.copied().unwrap_or(last_tick));
            self.note(UNTRACKED);
        }
        Ok(())
    }

    fn add_last_colliders<S: Physical<World = W>, W: Drawable>(
        &mut self,
        playthrough: usize,
        prediction: &Prediction<S>,
        last_events: &LastEvents,
    ) -> Result<(), ViewError> {
        let age = |tick: u64| (tick - prediction.start_tick()) as u32;
        // A restart can give a handle several trajectories, of which the last one is at the end.
        let trajectories = prediction.trajectories().iter();
        let first_ticks = BTreeMap::from_iter(
            trajectories.map(|way| (W::id(way.body()), age(way.samples()[0].tick))),
        );
        let mut has_guessed = false;
        let when = |old: Option<&Piece>, new: Option<&Piece>| {
            let known = match (old, new) {
                // Only the body's type has changed, and with it the colour.
                (Some(old), Some(new)) => {
                    (old.shape == new.shape && old.place == new.place).then_some(0)
                }
                (None, Some(new)) => new.body.and_then(|body| first_ticks.get(&body).copied()),
                (old, None) => old
                    .and_then(|old| prediction.trajectory(W::handle(old.body?)))
                    .and_then(Trajectory::vanished_at)
                    .map(age),
            };
            has_guessed |= known.is_none();
            let parting = old
                .filter(|_| new.is_none())
                .and_then(|old| last_events.get(&Party::Collider(old.id)));
            known
                .or(parting.copied())
                .unwrap_or(age(prediction.end_tick()))
        };
        let end = prediction.end().world();
        self.recast(playthrough, &mut self.starting_cast.clone(), end, when)?;
        if has_guessed {
            self.note(GUESSED);
        }
        Ok(())
    }
}
