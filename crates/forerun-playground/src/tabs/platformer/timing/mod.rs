//! How early or late each key of a winning run may come, and how often it wins under lag.

mod report;

use std::time::Duration;

use eframe::egui::{Button, Grid, Ui};
use forerun::d2::prelude::*;
use forerun::job::Budget;
use forerun::search::SearchError;

use super::course::Course;
use super::sliders::hint;
use crate::draw::d2::Scene;
use crate::shell::seconds;
use crate::theme;
use report::{Change, Measuring, Report, Subject};

/// What a frame spends on measuring where there are no threads.
const SLICE: Duration = Duration::from_millis(5);

type Measured = Result<Report, SearchError>;

#[derive(Default)]
pub(super) struct Timing {
    subject: Option<Subject>,
    pending: Option<Measuring>,
    outcome: Option<Measured>,
}

impl Timing {
    pub(super) fn is_measuring(&self) -> bool {
        self.pending.is_some()
    }

    pub(super) fn poll(&mut self) {
        let budget = Budget::time(SLICE).expect("the slice is within the limits");
        if let (Some(measuring), Some(subject)) = (&mut self.pending, &self.subject)
            && let Some(report) = measuring.work(subject, budget)
        {
            (self.pending, self.outcome) = (None, Some(Ok(report)));
        }
    }

    fn start(&mut self, course: &Course) {
        let subject = Subject {
            feel: course.game.feel(),
            run: course.run.clone(),
        };
        (self.pending, self.outcome) = match subject.measure() {
            Ok(measuring) => (Some(measuring), None),
            Err(error) => (None, Some(Err(error))),
        };
        self.subject = Some(subject);
    }

    fn outcome_for(&self, course: &Course) -> Option<&Measured> {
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

fn milliseconds(ticks: u32) -> String {
    format!("{:.0} ms", seconds(ticks.into()) * 1000.0)
}
