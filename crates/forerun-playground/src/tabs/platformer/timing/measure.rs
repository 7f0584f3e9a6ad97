//! The runs behind a timing report: on other threads, or where there are none, a few each frame.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::mpsc::{Receiver, channel};
use std::task::{Context, Poll, Waker};

use forerun::d2::prelude::*;
use forerun::design::{Chance, DesignError, TimingWindow, WinningRun};
use forerun::{Batch, Rng};
use forerun_feel::{Keys, Lag};
use forerun_scenes::platformer::{BALL_RADIUS, Feel, Platformer, Status};
use web_time::Instant;

use crate::shell::TICK_RATE;

/// How far each way a window is searched.
const REACH_TICKS: u32 = 20;
const LAGGED_RUNS: u32 = 60;
/// Lag makes a run longer, so its last keys stay down this long.
const GRACE_TICKS: usize = 2 * TICK_RATE as usize;
const SEED: u64 = 0;

/// What a report is about. It is shown only while both are still the course's.
#[derive(Clone)]
pub(super) struct Subject {
    pub(super) feel: Feel,
    pub(super) run: Vec<Keys>,
}

#[derive(Debug, PartialEq)]
pub(super) struct Report {
    pub(super) changes: Vec<Change>,
    pub(super) chance: Chance,
}

#[derive(Debug, PartialEq)]
pub(super) struct Change {
    pub(super) name: String,
    pub(super) window: TimingWindow,
    /// For a press of jump, the stretch of the course over which it wins.
    pub(super) take_off: Option<[Vector; 2]>,
}

pub(super) type Measured = Result<Report, DesignError>;

/// A measurement under way.
pub(super) enum Job {
    OnThread(Receiver<Measured>),
    /// A future, because the search borrows the game and the keys that it is kept with.
    InSlices(Pin<Box<dyn Future<Output = Measured>>>),
}

impl Job {
    pub(super) fn start(subject: &Subject) -> Self {
        let (sender, receiver) = channel();
        let copy = subject.clone();
        // Sending fails only once the tab is gone.
        let measure = move || drop(sender.send(copy.measure()));
        match std::thread::Builder::new().spawn(measure) {
            Ok(_) => Self::OnThread(receiver),
            // A browser has no threads.
            Err(_) => Self::in_slices(subject),
        }
    }

    fn in_slices(subject: &Subject) -> Self {
        Self::InSlices(Box::pin(subject.clone().measure_in_slices()))
    }

    /// Returns at most a run after `deadline`. Drop the job once it has given its outcome.
    pub(super) fn work(&mut self, deadline: Instant) -> Option<Measured> {
        let future = match self {
            Self::OnThread(receiver) => return receiver.try_recv().ok(),
            Self::InSlices(future) => future,
        };
        loop {
            match future
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
            {
                Poll::Ready(outcome) => return Some(outcome),
                Poll::Pending if Instant::now() >= deadline => return None,
                Poll::Pending => {}
            }
        }
    }
}

impl Subject {
    fn measure(&self) -> Measured {
        let start = self.game(Lag::NONE);
        let windows = WinningRun::new(&start, &self.run, has_won)?.windows(REACH_TICKS)?;
        let chance =
            Batch::new(&start).chance(LAGGED_RUNS, SEED, |_, rng| self.wins_under_lag(rng))?;
        Ok(self.report(windows, chance))
    }

    /// As [`measure`](Self::measure), with a pause after each run.
    async fn measure_in_slices(self) -> Measured {
        let start = self.game(Lag::NONE);
        let run = WinningRun::new(&start, &self.run, has_won)?;
        let mut windows = Vec::new();
        for step in run.window_steps(REACH_TICKS)? {
            windows.extend(step);
            pause().await;
        }
        let mut wins = 0;
        for index in 0..LAGGED_RUNS {
            // The stream that a batch gives this run.
            let mut rng = Rng::for_sample(SEED, index.into());
            wins += u32::from(self.wins_under_lag(&mut rng));
            pause().await;
        }
        let chance = Chance::new(wins, LAGGED_RUNS).expect("each run wins at most once");
        Ok(self.report(windows, chance))
    }

    /// The run holds the keys as they reached the ball, so its windows are measured with no lag.
    fn game(&self, lag: Lag) -> Platformer {
        Platformer::new(Feel { lag, ..self.feel }, SEED).expect("the course accepted the settings")
    }

    fn wins_under_lag(&self, rng: &mut Rng) -> bool {
        let mut game = self.game(self.feel.lag);
        game.reseed(rng.next_u64());
        let last_keys = self.run.last().into_iter().cycle().take(GRACE_TICKS);
        for keys in self.run.iter().chain(last_keys) {
            if !game.is_over() {
                game.advance(keys);
            }
        }
        has_won(&game)
    }

    fn report(&self, windows: Vec<TimingWindow>, chance: Chance) -> Report {
        let mut game = self.game(Lag::NONE);
        let mut places = vec![game.position()];
        places.extend(self.run.iter().map(|keys| {
            game.advance(keys);
            game.position()
        }));
        let changes = windows
            .into_iter()
            .map(|window| self.describe(window, &places));
        Report {
            changes: changes.collect(),
            chance,
        }
    }

    /// `places` is where the ball is before each tick.
    fn describe(&self, window: TimingWindow, places: &[Vector]) -> Change {
        let tick = window.tick as usize;
        let (before, after) = (
            self.run[..tick].last().unwrap_or(&Keys::NONE),
            &self.run[tick],
        );
        let named = |keys: &Keys| {
            [
                ("jump", keys.jump),
                ("left", keys.left),
                ("right", keys.right),
                ("crouch", keys.crouch),
                ("shoot", keys.shoot),
                ("run", keys.run),
            ]
        };
        let mut pairs = named(before).into_iter().zip(named(after));
        let name = pairs
            .find(|(before, after)| before != after)
            .map(|(_, (key, down))| format!("{} {key}", if down { "press" } else { "release" }));
        let ends = [tick - window.early as usize, tick + window.late as usize];
        let on_ground =
            |end: usize| places[end.min(places.len() - 1)].with_y(places[tick].y - BALL_RADIUS);
        Change {
            name: name.unwrap_or_default(),
            window,
            take_off: (after.jump && !before.jump).then(|| ends.map(on_ground)),
        }
    }
}

fn has_won(game: &Platformer) -> bool {
    game.status() == Status::Won
}

/// Goes back to [`Job::work`], which looks at the clock.
async fn pause() {
    let mut polls = [Poll::Pending].into_iter();
    poll_fn(|_| polls.next().unwrap_or(Poll::Ready(()))).await;
}

#[cfg(test)]
mod tests {
    use forerun_scenes::platformer::winning_run;

    use super::*;

    #[test]
    fn slices_of_one_run_each_give_the_report_that_threads_do() {
        let &(_, heavy_jitter) = Lag::PRESETS.last().unwrap();
        let subject = Subject {
            feel: Feel::with_lag(heavy_jitter),
            run: winning_run(),
        };
        let whole = subject.measure().unwrap();
        assert!((1..LAGGED_RUNS).contains(&whole.chance.successes()));
        let winning_timings = whole.changes.iter().map(|change| change.window.width());
        let least_frames = LAGGED_RUNS + winning_timings.sum::<u32>();

        let mut job = Job::in_slices(&subject);
        let work = |frame: u32| job.work(Instant::now()).map(|outcome| (frame, outcome));
        let (frame, sliced) = (1..10_000).find_map(work).unwrap();
        assert!(frame > least_frames, "{frame} frames");
        assert_eq!(sliced, Ok(whole));
    }
}
