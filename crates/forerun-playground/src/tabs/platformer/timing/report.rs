//! A timing report, and the jobs that it is made from.

use forerun::Rng;
use forerun::d2::prelude::*;
use forerun::design::{Chance, TimingWindow, WinningRun};
use forerun::job::{Background, Budget};
use forerun::search::SearchError;
use forerun_feel::{DelayLine, Keys, Lag};
use forerun_scenes::platformer::{BALL_RADIUS, Feel, Platformer, Status};

use crate::shell::seconds;

/// How far each way a window is searched.
const REACH_TICKS: u32 = 20;
const LAGGED_RUNS: u32 = 60;
const SEED: u64 = 0;

/// What a report is about. It is shown only while both are still the course's.
pub(super) struct Subject {
    pub(super) feel: Feel,
    pub(super) run: Vec<Keys>,
}

pub(super) struct Report {
    pub(super) changes: Vec<Change>,
    pub(super) chance: Chance,
}

pub(super) struct Change {
    pub(super) name: String,
    pub(super) window: TimingWindow,
    /// For a press of jump, the stretch of the course over which it wins.
    pub(super) take_off: Option<[Vector; 2]>,
}

/// A measurement under way.
pub(super) struct Measuring {
    windows: Background<Vec<TimingWindow>>,
    chance: Background<Chance>,
}

impl Measuring {
    /// The report on `subject`, once both jobs are done.
    pub(super) fn work(&mut self, subject: &Subject, budget: Budget) -> Option<Report> {
        let meter = budget.start();
        self.windows.resume(&meter);
        self.chance.resume(&meter);
        (self.windows.progress().is_done() && self.chance.progress().is_done()).then_some(())?;
        Some(subject.report(self.windows.answer()?, self.chance.answer()?))
    }
}

impl Subject {
    pub(super) fn measure(&self) -> Result<Measuring, SearchError> {
        let has_won = |game: &Platformer| game.status() == Status::Won;
        let run = WinningRun::new(&self.game(), &self.run, has_won)?;
        let lag = self.feel.lag;
        let line = move |rng: &mut Rng| {
            let line = DelayLine::new(lag, seconds(1), rng.next_u64());
            let mut line = line.expect("the course accepted the lag");
            move |keys| line.step(keys)
        };
        Ok(Measuring {
            windows: run.windows_as_job(REACH_TICKS)?.spawn(),
            chance: run.chance_as_job(LAGGED_RUNS, SEED, line)?.spawn(),
        })
    }

    /// The run holds the keys as they reached the ball, so it is played with no lag.
    fn game(&self) -> Platformer {
        let lag = Lag::NONE;
        Platformer::new(Feel { lag, ..self.feel }, SEED).expect("the course accepted the settings")
    }

    fn report(&self, windows: Vec<TimingWindow>, chance: Chance) -> Report {
        let mut game = self.game();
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
