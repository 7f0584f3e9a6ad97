//! The thread that a preview predicts on.

use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::{io, panic};

use super::forecast::Forecast;
use super::request::Request;
use crate::game::any_world::AnyWorld;
use crate::game::simulation::Simulation;
use crate::predict::error::PredictError;

/// A thread that works on one forecast. Dropping this stops it within a tick.
pub(super) struct Worker<S: Simulation, W: AnyWorld> {
    thread: JoinHandle<Result<Forecast<S, W>, PredictError>>,
    /// The thread goes on for as long as this exists.
    _wanted: Arc<()>,
}

impl<S, W: AnyWorld> Worker<S, W>
where
    S: Simulation<Input: Clone + PartialEq + Send> + 'static,
{
    pub(super) fn spawn(mut forecast: Forecast<S, W>, request: Request<S, W>) -> io::Result<Self> {
        let wanted = Arc::new(());
        let watch = Arc::downgrade(&wanted);
        // Not in rayon's pool, where it would wait behind a batch.
        let builder = thread::Builder::new().name("forerun preview".into());
        let thread = builder.spawn(move || {
            forecast.extend(&request, || watch.strong_count() > 0)?;
            Ok(forecast)
        })?;
        Ok(Self {
            thread,
            _wanted: wanted,
        })
    }

    pub(super) fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    pub(super) fn join(self) -> Result<Forecast<S, W>, PredictError> {
        self.thread
            .join()
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}
