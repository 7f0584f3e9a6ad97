//! The runner at the playhead, and its whole way.

use forerun::d2::prelude::*;
use forerun_scenes::runner::{GOAL_METRES, Outcome, TIMELINE_TICKS};

use super::TimelineTab;
use crate::draw::Hud;
use crate::draw::d2::{Camera, Scene};
use crate::shell::{View, seconds};
use crate::tabs::runner::picture::{paint_course, paint_ghost, paint_runner};
use crate::tabs::runner::{is_fall, metres};
use crate::theme;

const VIEW_METRES: Vector = Vector::new(GOAL_METRES + 3.0, 4.0);
/// The ticks between the faint copies of the runner along its way.
const STROBE_TICKS: usize = 40;

impl TimelineTab {
    pub(super) fn paint(&mut self, view: &View<'_>, blend: f32) {
        let tick = (self.game.playhead() as f32 - 1.0 + blend).max(0.0);
        if let Some(poses) = self.poses_at(tick) {
            self.poses = poses;
        }
        let area = view.response.rect;
        // The ground stays at the bottom however tall the view is.
        let height = (VIEW_METRES.x / area.aspect_ratio()).max(VIEW_METRES.y);
        let centre = Vector::new(GOAL_METRES / 2.0, height / 2.0 - 0.9);
        let scene = Scene::new(view, Camera::fit(area, centre, VIEW_METRES));
        let runner = self.path.end();
        paint_course(&scene, runner.world());
        self.paint_future(&scene);
        paint_runner(&scene, runner, self.poses.iter().copied());
        if let Some(poses) = self.ghost() {
            paint_ghost(&scene, runner, poses, theme::FUTURE);
        }
        self.paint_figures(view);
    }

    fn paint_future(&self, scene: &Scene) {
        let Some(sight) = self.sight() else { return };
        let runner = self.path.end();
        let last_tick = self.outcome().map_or(sight, Outcome::tick);
        let last_tick = last_tick.min(self.path.end_tick());
        let colour = theme::outlook(is_fall(self.outcome()));
        let strobes = (0..last_tick).step_by(STROBE_TICKS).chain([last_tick]);
        let mut last_x = f32::NEG_INFINITY;
        for poses in strobes.filter_map(|tick| self.poses_at(tick as f32)) {
            // Copies on one spot would add up to a blot.
            if (poses[0].translation.x - last_x).abs() > 0.5 {
                last_x = poses[0].translation.x;
                paint_ghost(scene, runner, poses, theme::FUTURE.gamma_multiply(0.3));
            }
        }
        let bodies = [runner.head(), runner.torso()];
        for trajectory in bodies.iter().filter_map(|&body| self.path.trajectory(body)) {
            let points = trajectory.path();
            scene.path(points.take(last_tick as usize + 1), 2.0, colour);
        }
    }

    fn paint_figures(&self, view: &View<'_>) {
        let mut hud = Hud::new(view);
        let time = seconds(self.game.playhead().into());
        hud.figure("Time", &format!("{time:.1} s"), theme::TEXT);
        let distance = metres(self.path.end().distance());
        let (outlook, colour) = match self.outcome() {
            Some(Outcome::Won { tick }) => {
                (format!("Finishes in {:.2} s", seconds(tick)), theme::GOOD)
            }
            Some(Outcome::Fell { .. }) => (format!("Falls at {distance}"), theme::DANGER),
            None if self.forecast().is_some() && self.sight() >= Some(TIMELINE_TICKS.into()) => {
                (format!("Reaches {distance}"), theme::FUTURE)
            }
            None => return,
        };
        hud.figure("This run", &outlook, colour);
    }
}
