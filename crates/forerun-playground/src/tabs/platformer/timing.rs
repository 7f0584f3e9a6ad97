//! How early or late each key of a winning run may come, and how often it wins under lag.

use std::sync::mpsc::{Receiver, channel};

use eframe::egui::{Button, Grid, Ui};
use forerun::Batch;
use forerun::d2::prelude::*;
use forerun::design::{Chance, DesignError, TimingWindow, WinningRun};
use forerun_feel::{Keys, Lag};
use forerun_scenes::platformer::{BALL_RADIUS, Feel, Platformer, Status};

use super::course::Course;
use super::sliders::hint;
use crate::draw::d2::Scene;
use crate::shell::{TICKS_PER_SECOND, seconds};
use crate::theme;

/// How far each way a window is searched.
const REACH_TICKS: u32 = 20;
const LAGGED_RUNS: u32 = 60;
/// Lag makes a run longer, so its last keys stay down this long.
const GRACE_TICKS: usize = 2 * TICKS_PER_SECOND as usize;
const SEED: u64 = 0;

/// What a report is about. It is shown only while both are still the course's.
#[derive(Clone)]
struct Subject {
    feel: Feel,
    run: Vec<Keys>,
}

struct Report {
    changes: Vec<Change>,
    chance: Chance,
}

struct Change {
    name: String,
    window: TimingWindow,
    /// For a press of jump, the stretch of the course over which it wins.
    take_off: Option<[Vector; 2]>,
}

type Outcome = Result<Report, DesignError>;

#[derive(Default)]
pub(super) struct Timing {
    subject: Option<Subject>,
    pending: Option<Receiver<Outcome>>,
    outcome: Option<Outcome>,
}

impl Timing {
    pub(super) fn is_measuring(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn poll(&mut self) {
        if let Some(outcome) = self
            .pending
            .as_ref()
            .and_then(|pending| pending.try_recv().ok())
        {
            (self.pending, self.outcome) = (None, Some(outcome));
        }
    }

    fn start(&mut self, course: &Course) {
        let subject = Subject {
            feel: course.game.feel(),
            run: course.run.clone(),
        };
        let (sender, receiver) = channel();
        (self.subject, self.pending, self.outcome) = (Some(subject.clone()), Some(receiver), None);
        // Sending fails only once the tab is gone.
        let job = move || drop(sender.send(subject.measure()));
        // A browser has no threads, and waits.
        if std::thread::Builder::new().spawn(job.clone()).is_err() {
            job();
        }
    }

    fn outcome_for(&self, course: &Course) -> Option<&Outcome> {
        let subject = self.subject.as_ref()?;
        let is_current = subject.feel == course.game.feel() && subject.run == course.run;
        self.outcome.as_ref().filter(|_| is_current)
    }

    pub(super) fn panel(&mut self, ui: &mut Ui, course: &mut Course) {
        ui.label(if course.is_own_run {
            "The run is your last win."
        } else {
            "The run is a built-in one, until you win within 30 s."
        });
        ui.horizontal(|ui| {
            if ui.button("Watch the run").clicked() {
                course.replay();
            }
            if ui
                .add_enabled(!self.is_measuring(), Button::new("Measure its timing"))
                .clicked()
            {
                self.start(course);
            }
            if self.is_measuring() {
                ui.spinner();
            }
        });
        match self.outcome_for(course) {
            Some(Ok(report)) => report.show(ui),
            Some(Err(error)) => {
                ui.colored_label(theme::DANGER, format!("With these settings, {error}."));
            }
            None => hint(
                ui,
                "Finds how early or late each key may come with the run still winning.",
            ),
        }
    }

    pub(super) fn draw(&self, scene: &Scene, course: &Course) {
        let Some(Ok(report)) = self.outcome_for(course) else {
            return;
        };
        for change in &report.changes {
            let Some([from, to]) = change.take_off else {
                continue;
            };
            scene.path([from, to], 4.0, theme::GOOD);
            let width = milliseconds(change.window.width());
            scene.label(
                from.midpoint(to) - Vector::Y * 0.45,
                &format!("jump: {width}"),
                theme::GOOD,
            );
        }
    }
}

impl Report {
    fn show(&self, ui: &mut Ui) {
        ui.colored_label(theme::TEXT, format!("Wins under this lag: {}", self.chance));
        ui.spacing_mut().interact_size.y = 16.0;
        Grid::new("windows").spacing([12.0, 3.0]).show(ui, |ui| {
            for heading in ["At", "Key", "Early by", "Late by"] {
                hint(ui, heading);
            }
            ui.end_row();
            for Change { name, window, .. } in &self.changes {
                ui.label(format!("{:.1} s", seconds(window.tick.into())));
                ui.label(name);
                for (ticks, is_limit) in [
                    (window.early, window.loses_earlier),
                    (window.late, window.loses_later),
                ] {
                    if is_limit {
                        ui.colored_label(theme::TEXT, milliseconds(ticks));
                    } else {
                        ui.label(format!("{}+", milliseconds(ticks)));
                    }
                }
                ui.end_row();
            }
        });
    }
}

impl Subject {
    fn measure(&self) -> Outcome {
        let new_game =
            |feel| Platformer::new(feel, SEED).expect("the course accepted the settings");
        let has_won = |game: &Platformer| game.status() == Status::Won;
        // The run holds the keys as they reached the ball, so its windows are measured with no lag.
        let start = new_game(Feel {
            lag: Lag::NONE,
            ..self.feel
        });
        let windows = WinningRun::new(&start, &self.run, has_won)?.windows(REACH_TICKS)?;

        let mut game = start.clone();
        let mut places = vec![game.position()];
        places.extend(self.run.iter().map(|keys| {
            game.advance(keys);
            game.position()
        }));

        let last_keys = self.run.last().into_iter().cycle().take(GRACE_TICKS);
        let keys: Vec<&Keys> = self.run.iter().chain(last_keys).collect();
        let chance = Batch::new(&new_game(self.feel)).chance(LAGGED_RUNS, SEED, |fork, rng| {
            let mut game = fork.into_inner();
            game.reseed(rng.next_u64());
            for keys in &keys {
                if !game.is_over() {
                    game.advance(keys);
                }
            }
            has_won(&game)
        })?;
        let changes = windows
            .into_iter()
            .map(|window| self.describe(window, &places));
        Ok(Report {
            changes: changes.collect(),
            chance,
        })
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

fn milliseconds(ticks: u32) -> String {
    format!("{:.0} ms", seconds(ticks.into()) * 1000.0)
}
