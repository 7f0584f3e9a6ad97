//! The opponent at work, for its own shot or for a hint.

use std::time::Duration;

use forerun::job::{Background, Budget, Job};
use forerun::turns::Aim;
use forerun_scenes::pool::{Pool, opponent};

/// Half of the usual, as a browser thinks in what its frames leave over.
const TICKS: u32 = 15_000;
/// Of each frame, where there are no threads.
const SLICE: Duration = Duration::from_millis(7);
/// On a slow machine it then makes do with its best aim so far.
const LONGEST_SECONDS: f32 = 6.0;

pub(super) struct Thought {
    job: Background<Aim>,
    seconds: f32,
}

impl Thought {
    pub(super) fn new(game: &Pool, seed: u64) -> Self {
        let opponent = opponent().max_ticks(TICKS).seed(seed).build();
        let job = opponent.expect("the settings are valid").aim_as_job(game);
        Self {
            job: job.spawn(),
            seconds: 0.0,
        }
    }

    /// Thinks for one frame, and returns the aim once there is no more to wait for.
    pub(super) fn work(&mut self, frame_seconds: f32) -> Option<Aim> {
        self.seconds += frame_seconds;
        let budget = Budget::time(SLICE).expect("it is in range, and there is a clock");
        let is_ready = self.job.work(budget).is_done() || self.seconds > LONGEST_SECONDS;
        is_ready.then(|| self.job.answer()).flatten()
    }

    pub(super) fn fraction(&self) -> f32 {
        self.job
            .progress()
            .fraction()
            .max(self.seconds / LONGEST_SECONDS)
    }
}
