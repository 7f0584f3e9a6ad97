//! The turn-based runner: try keys, see what they would do, and only then let time pass.

use eframe::egui::{self, Button, Ui, vec2};
use forerun::Prediction;
use forerun::d2::prelude::*;
use forerun_scenes::runner::{Key, Keys, Outcome, Part, Runner, TurnBasedRunner};

use super::{describe, is_fall, paint_course, paint_ghost, paint_runner};
use crate::draw::d2::{Camera, Scene};
use crate::draw::{Hud, PastPoses};
use crate::shell::{About, DeterminismCheck, Preview, Tab, View, seconds};
use crate::theme;

const KEYBOARD: [egui::Key; 4] = [egui::Key::Q, egui::Key::W, egui::Key::O, egui::Key::P];
const VIEW_METRES: Vector = Vector::new(5.5, 4.0);

/// The turn-based runner's tab.
pub struct TurnBasedTab {
    game: TurnBasedRunner,
    past: PastPoses<World>,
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

    fn paint_future(&self, scene: &Scene) {
        let Some(end) = self.preview.future().map(|future| future.end()) else {
            return;
        };
        let colour = theme::outlook(is_fall(end.outcome()));
        for limb in end.limbs() {
            let width = match limb.part {
                Part::Head | Part::Torso => 2.5,
                Part::Foot => 1.2,
                _ => continue,
            };
            let samples = self.preview.ahead(self.game.runner(), limb.body).iter();
            scene.path(samples.map(|sample| sample.pose.translation), width, colour);
        }
        let poses = (end.limbs().iter()).map(|limb| *end.world()[limb.body].position());
        paint_ghost(scene, end, poses, colour);
    }

    fn paint_figures(&self, view: &View<'_>) {
        let runner = self.game.runner();
        let mut hud = Hud::new(view);
        let metres = |distance: f32| format!("{distance:.2} m");
        hud.figure("Distance", &metres(runner.distance()), theme::TEXT);
        if let Some(best) = self.game.best_distance() {
            hud.figure("Best", &metres(best), theme::TEXT);
        }
        if let Some(end) = self.preview.future().map(|future| future.end()) {
            let outlook = match end.outcome() {
                Some(Outcome::Fell { tick }) => {
                    let wait = seconds(tick.saturating_sub(runner.world().tick()));
                    format!("Falls in {wait:.2} s")
                }
                _ => metres(end.distance()),
            };
            let colour = theme::outlook(is_fall(end.outcome()));
            hud.figure("With these keys", &outlook, colour);
        }
        match runner.outcome() {
            Some(Outcome::Won { .. }) => hud.banner("Finished!", theme::GOOD),
            Some(Outcome::Fell { .. }) => hud.banner("Fallen. R restarts", theme::DANGER),
            None => {}
        }
    }
}

impl Default for TurnBasedTab {
    fn default() -> Self {
        let game = TurnBasedRunner::new();
        Self {
            past: PastPoses::default(),
            preview: Preview::new(game.runner(), |runner| runner.outcome().is_some()),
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
        self.past.forget();
        self.preview.forget();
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
        let (keys, was_running) = (self.game.keys(), self.game.is_running());
        self.past.remember(self.game.runner().world());
        check.before(self.game.runner(), &keys);
        // The single step stands in for Space.
        self.game.hold(keys, true);
        self.game.tick();
        self.game.hold(keys, was_running);
        check.after(self.game.runner());
        self.preview.played(&keys);
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let runner = self.game.runner();
        let horizon = horizon.filter(|_| runner.outcome().is_none());
        self.preview.update(runner, self.game.keys(), horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        let runner = self.game.runner();
        let pose_of = |body| (self.past.blended(runner.world(), body, blend)).unwrap_or_default();
        let centre = Vector::new(pose_of(runner.torso()).translation.x + 0.6, 1.3);
        let scene = Scene::new(view, Camera::fit(view.response.rect, centre, VIEW_METRES));
        paint_course(&scene, runner.world());
        self.paint_future(&scene);
        paint_runner(
            &scene,
            runner,
            runner.limbs().iter().map(|limb| pose_of(limb.body)),
        );
        self.paint_figures(view);
    }
}
