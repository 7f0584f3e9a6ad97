//! The runner, and what the held keys would make of it.

use forerun::d2::prelude::*;
use forerun_scenes::runner::{Outcome, Part};

use super::TurnBasedTab;
use crate::draw::Hud;
use crate::draw::d2::{Camera, Scene};
use crate::shell::{View, seconds};
use crate::tabs::runner::picture::{paint_course, paint_ghost, paint_runner};
use crate::tabs::runner::{is_fall, metres};
use crate::theme;

const VIEW_METRES: Vector = Vector::new(5.5, 4.0);

impl TurnBasedTab {
    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let runner = self.game.runner();
        let pose_of = |body| {
            self.past
                .pose(runner.world(), body, blend)
                .unwrap_or_default()
        };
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

    fn paint_future(&self, scene: &Scene) {
        let Some(end) = self.preview.latest().map(|future| future.end()) else {
            return;
        };
        let colour = theme::outlook(is_fall(end.outcome()));
        for limb in end.limbs() {
            let width = match limb.part {
                Part::Head | Part::Torso => 2.5,
                Part::Foot => 1.2,
                _ => continue,
            };
            let samples = self.preview.samples_ahead(limb.body).iter();
            scene.path(samples.map(|sample| sample.pose.translation), width, colour);
        }
        let poses = end
            .limbs()
            .iter()
            .map(|limb| *end.world()[limb.body].position());
        paint_ghost(scene, end, poses, colour);
    }

    fn paint_figures(&self, view: &View<'_>) {
        let runner = self.game.runner();
        let mut hud = Hud::new(view);
        hud.figure("Distance", &metres(runner.distance()), theme::TEXT);
        if let Some(best) = self.game.best_distance() {
            hud.figure("Best", &metres(best), theme::TEXT);
        }
        if let Some(end) = self.preview.latest().map(|future| future.end()) {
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
