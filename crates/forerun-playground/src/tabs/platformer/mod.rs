//! The platformer and an aim range, with a slider for each step from the hand to the game.

mod chart;
mod course;
mod curves;
mod keyboard;
mod range;
mod settings;
mod sliders;
mod timing;

use eframe::egui::{Panel, Ui};
use forerun_feel::Lag;
use forerun_scenes::aim_range::AimRange;
use forerun_scenes::platformer::{FeelError, Platformer};

use crate::shell::{About, DeterminismCheck, Tab, View};
use crate::theme;
use course::Course;
use curves::Curves;
use keyboard::Keyboard;
use range::RangeView;
use settings::{Section, Settings};
use timing::Timing;

const DOCK_POINTS: f32 = 190.0;

/// The platformer's tab.
#[derive(Default)]
pub struct PlatformerTab {
    section: Section,
    settings: Settings,
    refusal: Option<FeelError>,
    keyboard: Keyboard,
    course: Course,
    range: RangeView,
    curves: Curves,
    timing: Timing,
}

impl PlatformerTab {
    /// The live platformer.
    #[must_use]
    pub fn game(&self) -> &Platformer {
        &self.course.game
    }

    /// The game at the end of the jump that is being shown.
    #[must_use]
    pub fn landing(&self) -> Option<&Platformer> {
        self.course.landing()
    }

    /// The live aim range.
    #[must_use]
    pub fn range(&self) -> &AimRange {
        &self.range.game
    }

    /// Whether timing windows are being measured.
    #[must_use]
    pub fn is_measuring(&self) -> bool {
        self.timing.is_measuring()
    }

    fn apply(&mut self, settings: Settings) -> Result<(), FeelError> {
        let mut range = self.range.game.clone();
        range.set_feel(settings.aim, settings.feel.lag)?;
        self.course.game.set_feel(settings.feel)?;
        self.range.game = range;
        self.settings = settings;
        Ok(())
    }
}

impl Tab for PlatformerTab {
    fn about(&self) -> About {
        About {
            title: "Platformer",
            goal: "Collect the three stars. The arc shows a jump pressed now, with the lag and the keys that are still on their way.",
            controls: &[
                ("Left, Right", "Run (or A, D)"),
                ("Space", "Jump, higher if held"),
                ("Z, Down, X", "Walk, crouch, shoot"),
                ("Drag, arrows", "Aim range: the stick"),
                ("Space", "Aim range: fire"),
            ],
            horizon_seconds: 0.2..=3.0,
            default_horizon_seconds: 1.5,
        }
    }

    fn restart(&mut self) {
        // Taps that no tick has taken were meant for the last attempt.
        self.keyboard = Keyboard::default();
        self.course.restart(self.settings.feel);
        self.range = RangeView::new(self.settings);
    }

    fn status(&self) -> String {
        match self.section {
            Section::Aim => self.range.status(),
            Section::Lag => {
                let Lag {
                    delay_ms,
                    jitter_ms,
                    ..
                } = self.settings.feel.lag;
                format!(
                    "{}. Delay {delay_ms:.0} ms, jitter {jitter_ms:.0} ms",
                    self.course.status()
                )
            }
            _ => self.course.status(),
        }
    }

    fn panel(&mut self, ui: &mut Ui) {
        // A section stays for the frame in which it is left, to take a number that is being typed.
        let typed_in = ui.ctx().text_edit_focused().then_some(self.section);
        ui.horizontal(|ui| {
            for section in [
                Section::Lag,
                Section::Move,
                Section::Jump,
                Section::Aim,
                Section::Timing,
            ] {
                ui.selectable_value(&mut self.section, section, format!("{section:?}"));
            }
        });
        ui.separator();
        let mut edited = self.settings;
        match typed_in.unwrap_or(self.section) {
            Section::Lag => sliders::lag(ui, &mut edited.feel.lag),
            Section::Move => sliders::movement(ui, &mut edited.feel),
            Section::Jump => sliders::jump(ui, &mut edited.feel.jump),
            Section::Aim => sliders::aim(ui, &mut edited.aim),
            Section::Timing => self.timing.panel(ui, &mut self.course),
        }
        if edited != self.settings {
            self.refusal = self.apply(edited).err();
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(theme::DANGER, refusal.to_string());
        }
    }

    fn dock(&mut self, ui: &mut Ui) {
        let live = match self.section {
            Section::Aim => self.range.chart(),
            _ => self.course.chart(),
        };
        let set = self.curves.of(self.section, self.settings);
        let panel = Panel::bottom("curves").resizable(false);
        panel.exact_size(DOCK_POINTS).show(ui, |ui| {
            let room = (ui.available_width() / chart::LEAST_WIDTH_POINTS).max(1.0) as usize;
            ui.columns(room.min(set.len() + 1), |columns| {
                for (column, chart) in columns.iter_mut().zip(set.iter().chain([&live])) {
                    chart.show(column);
                }
            });
        });
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.keyboard.read(view);
        self.range.read_pointer(view);
        self.timing.poll();
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let keys = self.keyboard.take();
        match self.section {
            Section::Aim => self.range.tick(&keys, check),
            _ => self.course.tick(keyboard::course_keys(&keys), check),
        }
    }

    fn predict(&mut self, horizon: Option<u32>) {
        match self.section {
            Section::Aim => self.range.predict(horizon),
            _ => {
                let keys = keyboard::course_keys(&self.keyboard.peek());
                self.course.predict(keys, horizon);
            }
        }
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        match self.section {
            Section::Aim => self.range.draw(view, blend),
            _ => {
                let scene = self.course.draw(view, blend);
                self.timing.draw(&scene, &self.course);
            }
        }
    }
}
