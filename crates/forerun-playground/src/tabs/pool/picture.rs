//! The game and the future of its shot.

use eframe::egui::Color32;
use forerun::Prediction;
use forerun::d3::aim_line;
use forerun::d3::prelude::*;
use forerun_scenes::pool::table::{BALL_RADIUS, Spot, from_above};
use forerun_scenes::pool::{CUE_BALL, EIGHT, Pool};

use super::furniture::{paint_ball, paint_cue, paint_of, paint_table};
use super::{PERSON, Phase, PoolTab, words};
use crate::draw::Hud;
use crate::draw::d2::Scene;
use crate::shell::View;
use crate::theme;

impl PoolTab {
    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let scene = Scene::new(view, self.camera(view.response.rect));
        paint_table(&scene);
        if let Some(future) = self.preview.latest() {
            self.paint_future(&scene, future);
        }
        let is_cueing = matches!(self.phase, Phase::Aiming(_) | Phase::Released(_));
        let cue_spot = self.cue_spot().filter(|_| is_cueing);
        for (ball, spot) in self.game.spots() {
            let body = self.game.body(ball);
            let pose = body.and_then(|body| self.past.pose(self.game.world(), body, blend));
            let spot = pose.map_or(spot, |pose| from_above(pose.translation));
            paint_ball(
                &scene,
                ball,
                cue_spot.filter(|_| ball == CUE_BALL).unwrap_or(spot),
            );
        }
        if let Some(spot) = cue_spot {
            if self.game.standing().is_ball_in_hand() {
                ring(&scene, spot, 1.7, theme::PLAYER);
            }
            paint_cue(&scene, spot, self.shot);
        }
        self.paint_figures(view);
    }

    /// Each ball's path, and a ring where it stops.
    fn paint_future(&self, scene: &Scene, future: &Prediction<Pool>) {
        let end = future.end();
        for (ball, _) in self.game.spots() {
            let Some(trajectory) = self
                .game
                .body(ball)
                .and_then(|body| future.trajectory(body))
            else {
                continue;
            };
            let line = aim_line(trajectory, future.events())
                .into_iter()
                .map(from_above);
            let mut line = Vec::from_iter(line);
            if ball == CUE_BALL && !self.game.is_rolling() {
                // The trajectory of a ball in hand starts where it was picked up.
                let place = self
                    .preview
                    .latest_inputs()
                    .first()
                    .and_then(|shot| shot.as_ref()?.place);
                line[0] = place.map_or(line[0], |place| self.game.free_spot(CUE_BALL, place));
            }
            let (width, colour) = match ball {
                CUE_BALL if end.record().potted.contains(&CUE_BALL) => (2.0, theme::DANGER),
                CUE_BALL => (2.0, Color32::WHITE),
                EIGHT => (1.4, paint_of(ball)),
                _ => (1.4, theme::shade(paint_of(ball), 1.15)),
            };
            if let Some(&last) = line.last().filter(|_| trajectory.vanished_at().is_none()) {
                ring(scene, last, 1.0, colour);
            }
            scene.path(line, width, colour);
        }
    }

    fn paint_figures(&self, view: &View<'_>) {
        let mut hud = Hud::new(view);
        let standing = self.game.standing();
        for (player, name) in [(PERSON, "You"), (1 - PERSON, "Computer")] {
            let is_up = standing.winner.unwrap_or(standing.shooter) == player;
            let colour = if is_up { theme::PLAYER } else { theme::TEXT };
            hud.figure(name, &words::task(&self.game, player), colour);
        }
        let future = self.preview.latest().map(Prediction::end);
        let (caption, end) = future.map_or(("Last shot", &self.game), |end| ("Predicted", end));
        if let Some(outcome) = words::outcome(end) {
            let is_lost = end.standing().winner.is_some_and(|winner| winner != PERSON);
            hud.figure(
                caption,
                &outcome,
                theme::outlook(end.standing().foul.is_some() || is_lost),
            );
        }
        if !matches!(self.phase, Phase::Rolling) {
            hud.banner(&self.message(), theme::TEXT);
        }
    }
}

fn ring(Scene { painter, camera }: &Scene, spot: Spot, radii: f32, colour: Color32) {
    let radius = radii * BALL_RADIUS * camera.points_per_metre();
    painter.circle_stroke(camera.to_screen(spot), radius, (1.2, colour));
}
