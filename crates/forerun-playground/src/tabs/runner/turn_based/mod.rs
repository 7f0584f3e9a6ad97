//! The turn-based runner: try keys, see what they would do, and only then let time pass.

mod picture;

use eframe::egui::{self, Button, Ui, vec2};
use forerun::d2::prelude::*;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::runner::{Key, Keys, Runner, TurnBasedRunner};

use super::describe;
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh};

const KEYBOARD: [egui::Key; 4] = [egui::Key::Q, egui::Key::W, egui::Key::O, egui::Key::P];

/// The turn-based runner's tab.
pub struct TurnBasedTab {
    game: TurnBasedRunner,
    past: Interpolator<World>,
    preview: Preview<Runner>,
    /// Keys that are held by a click, as some keyboards cannot report three at once.
    latched: Keys,
}

impl TurnBasedTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &TurnBasedRunner {
        &self.game
    }

    /// The future of the held keys, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Runner>> {
        self.preview.current()
    }
}

impl Default for TurnBasedTab {
    fn default() -> Self {
        let game = TurnBasedRunner::new();
        Self {
            past: Interpolator::default(),
            preview: preview_until(|runner| runner.outcome().is_some()),
            latched: Keys::default(),
            game,
        }
    }
}

impl Tab for TurnBasedTab {
    fn about(&self) -> About {
        About {
            title: "Turn-based runner",
            goal: "Run to the flag. Hold keys to see what they would do, and let time pass when \
                   you like what you see.",
            controls: &[
                ("Q, W", "Swing the thighs"),
                ("O, P", "Bend the knees"),
                ("Hold Space", "Advance time"),
                ("Click a key", "Keep it held"),
            ],
            horizon_seconds: 0.2..=3.0,
            default_horizon_seconds: 1.0,
        }
    }

    fn restart(&mut self) {
        self.game.restart();
        self.past.clear();
        self.preview.clear();
    }

    fn status(&self) -> String {
        describe(self.game.runner())
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            for key in Key::ALL {
                let button =
                    Button::selectable(self.game.keys().holds(key), key.letter().to_string());
                let button = button.frame_when_inactive(true);
                if ui.add_sized(vec2(48.0, 40.0), button).clicked() {
                    self.latched.set(key, !self.latched.holds(key));
                }
            }
        });
    }

    fn read_input(&mut self, view: &View<'_>) {
        let keys = Key::ALL.into_iter().zip(KEYBOARD);
        let held =
            keys.filter(|&(key, on_board)| self.latched.holds(key) || view.is_down(on_board));
        let held = held.map(|(key, _)| key).collect();
        self.game.hold(held, view.is_down(egui::Key::Space));
    }

    fn is_running(&self) -> bool {
        self.game.is_running()
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let keys = self.game.keys();
        self.past.remember(self.game.runner().world());
        check.before(self.game.runner(), &keys);
        self.game.step();
        check.after(self.game.runner());
        self.preview.played(&keys);
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let runner = self.game.runner();
        let horizon = horizon.filter(|_| runner.outcome().is_none());
        self.preview.hold(self.game.keys());
        refresh(&mut self.preview, runner, horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
