//! Predicting off the game thread.

use super::Preview;
use super::forecast::Forecast;
use super::worker::Worker;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::predict::error::PredictError;
use crate::predict::prediction::Prediction;
use crate::predict::stop::Stop;

impl<S, W: AnyWorld> Preview<S, W>
where
    S: Simulation<Input: Clone + PartialEq + Send> + 'static,
{
    /// As [`update`](Self::update), but new predictions are left to another thread. This one only
    /// copies `game` for them, and keeps up with a held input.
    ///
    /// Where there are no threads, as on wasm32, this does the whole prediction itself.
    ///
    /// # Errors
    /// As for [`Fork::run`](crate::Fork::run).
    ///
    /// # Panics
    /// If the simulation panicked on the other thread.
    pub fn update_in_background(
        &mut self,
        game: &S,
    ) -> Result<Option<&Prediction<S, W>>, PredictError> {
        self.notice_unreported_changes(game);
        self.in_hand = None;
        if let Some(worker) = self.worker.take_if(|worker| worker.is_finished()) {
            self.forecast = Some(worker.join()?);
            self.is_replanned = true;
        }
        if self.worker.is_none() && !self.keep_up(game)? {
            // One that is merely too short goes on from a copy, as it stays on show meanwhile.
            let forecast = match &self.forecast {
                Some(known) => Forecast::clone(known),
                None => Forecast::start(game, self.now, &self.request)?,
            };
            self.retire_forecast();
            match Worker::spawn(forecast, self.request.clone()) {
                Ok(worker) => {
                    self.worker = Some(worker);
                    self.played = Some(Vec::new());
                }
                Err(_) => _ = self.predict_newest(game, || true)?,
            }
        }
        Ok(self.latest())
    }

    /// Completes the forecast, if that takes no more ticks than were played since it was made.
    fn keep_up(&mut self, game: &S) -> Result<bool, PredictError> {
        let mut allowance = 0..self.played.as_ref().map_or(0, Vec::len);
        self.catch_up(game);
        if self.forecast.is_none() {
            return Ok(false);
        }
        let prediction = self.predict_newest(game, || allowance.next().is_some())?;
        Ok(prediction.stop() != Stop::OutOfBudget)
    }
}
