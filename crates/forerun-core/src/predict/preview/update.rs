//! Bringing a preview's forecast up to the live game.

use super::Preview;
use super::forecast::Forecast;
use super::sighting::{Sighting, signature};
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::job::budget::Budget;
use crate::predict::error::PredictError;
use crate::predict::prediction::Prediction;
use crate::predict::stop::Stop;

impl<S: Simulation<Input: Clone + PartialEq>, W: AnyWorld> Preview<S, W> {
    /// Finishes the prediction in progress, and then predicts `game` with the newest inputs, as far
    /// as `budget` allows. Returns the [`latest`](Self::latest).
    ///
    /// The work stays on this thread. A copy of the game counts as one tick.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn update(
        &mut self,
        game: &S,
        budget: Budget,
    ) -> Result<Option<&Prediction<S, W>>, PredictError> {
        let meter = budget.start();
        self.notice_unreported_changes(game);
        self.worker = None;
        if self.finish_in_hand(|| meter.take_tick())? {
            self.catch_up(game);
            if (self.forecast.is_some() || meter.take_tick())
                && self.predict_newest(game, || meter.take_tick())?.stop() == Stop::OutOfBudget
            {
                self.in_hand = Some(self.request.clone());
            }
        }
        Ok(self.latest())
    }

    /// The prediction of `game` with the newest inputs, as far as it gets after simulating at most
    /// `ticks` more. Until it is complete it stops with [`Stop::OutOfBudget`].
    ///
    /// Unlike [`update`](Self::update), this drops a prediction in progress for an earlier state or
    /// other inputs. So it is never out of date, but may stay short while the input keeps changing.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    pub fn predict_within(
        &mut self,
        game: &S,
        ticks: u32,
    ) -> Result<&Prediction<S, W>, PredictError> {
        self.notice_unreported_changes(game);
        self.in_hand = None;
        let mut allowance = 0..ticks;
        self.predict_newest(game, || allowance.next().is_some())
    }

    /// The future of `game` under the newest inputs, as far as `may_go_on` allows. Work on any
    /// other future is dropped.
    pub(super) fn predict_newest(
        &mut self,
        game: &S,
        may_go_on: impl FnMut() -> bool,
    ) -> Result<&Prediction<S, W>, PredictError> {
        self.worker = None;
        self.catch_up(game);
        let mut forecast = match self.forecast.take() {
            Some(forecast) => forecast,
            None => Forecast::start(game, self.now, &self.request)?,
        };
        forecast.extend(&self.request, may_go_on)?;
        self.played.get_or_insert_default().clear();
        self.is_replanned = false;
        Ok(self.keep(forecast).prediction())
    }

    /// Works on the forecast in hand, and says whether none is left.
    fn finish_in_hand(&mut self, may_go_on: impl FnMut() -> bool) -> Result<bool, PredictError> {
        if let Some(request) = self.in_hand.take()
            && let Some(mut forecast) = self.forecast.take()
        {
            forecast.extend(&request, may_go_on)?;
            self.in_hand = (!self.keep(forecast).is_complete()).then_some(request);
        }
        Ok(self.in_hand.is_none())
    }

    fn keep(&mut self, forecast: Forecast<S, W>) -> &Forecast<S, W> {
        if forecast.was_complete {
            self.outdated = None;
        }
        self.forecast.insert(forecast)
    }

    /// Moves the forecast's start to the live tick, or retires it if it is of another future.
    pub(super) fn catch_up(&mut self, game: &S) {
        if let (Some(forecast), Some(played)) = (&self.forecast, &self.played)
            && let Some(expected) = forecast.signature_after(played)
            && expected != signature((self.request.world)(game))
        {
            self.invalidate();
        }
        match (&mut self.forecast, &mut self.played) {
            (Some(forecast), Some(played))
                if forecast.inputs().starts_with(played)
                    && (!self.is_replanned || forecast.serves(&self.request, played.len())) =>
            {
                if !played.is_empty() {
                    forecast.slide(played.len(), game);
                    played.clear();
                }
            }
            _ => self.retire_forecast(),
        }
    }

    pub(super) fn retire_forecast(&mut self) {
        let forecast = self.forecast.take();
        if let Some(forecast) = forecast.filter(|forecast| forecast.was_complete) {
            self.outdated = Some(forecast);
        }
    }

    /// Invalidates if the reported ticks cannot have led to this world.
    pub(super) fn notice_unreported_changes(&mut self, game: &S) {
        let seen = Sighting::of((self.request.world)(game), self.now.ticks);
        if !std::mem::replace(&mut self.last_seen, seen).can_lead_to(&seen) {
            self.invalidate();
        }
    }
}
