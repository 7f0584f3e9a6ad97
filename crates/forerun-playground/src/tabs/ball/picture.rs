//! The level, the aim and the future of the shot.

use eframe::egui::{Align2, Color32, FontId, Rect, Stroke};
use forerun::d2::prelude::*;
use forerun_scenes::ball_shooting::{Colour, Level, Shot};

use super::{BallTab, aim};
use crate::draw::d2::{Camera, Scene};
use crate::draw::{GHOST_OPACITY, Hud};
use crate::shell::View;
use crate::text::decimal;
use crate::theme;

/// What shows of the wall.
const WALL_METRES: f32 = 0.8;
/// What shows of the ground. Messages are written there, where they cover no box.
const GROUND_POINTS: f32 = 28.0;
/// The room beyond the level's last piece.
const MARGIN_METRES: Vector = Vector::new(2.5, 4.0);

/// Shows the whole level, from the bottom left corner of `area`.
pub(super) fn camera(level: &Level, area: Rect) -> Camera {
    let above_ground = area.with_max_y(area.bottom() - GROUND_POINTS);
    let wall = Vector::X * WALL_METRES;
    let needed = level.extent() + MARGIN_METRES + wall;
    let shape = Vector::new(above_ground.width(), above_ground.height()).max(Vector::ONE);
    let size = shape * (needed / shape).max_element();
    Camera::fit(above_ground, size / 2.0 - wall, size)
}

fn paint_of(colour: Colour) -> Color32 {
    match colour {
        Colour::Green => theme::GOOD,
        Colour::Grey => theme::NEUTRAL,
    }
}

fn score_colour(score: i32) -> Color32 {
    match score {
        ..0 => theme::DANGER,
        0 => theme::TEXT,
        1.. => theme::GOOD,
    }
}

impl BallTab {
    pub(super) fn paint(&self, view: &View<'_>, blend: f32) {
        let scene = Scene::new(view, self.camera(view.response.rect));
        let (game, world) = (&self.game, self.game.world());
        scene.world(world, &self.past, blend, |_, collider| {
            let body = collider.parent()?;
            let target = game.targets().iter().find(|target| target.body == body);
            Some(match target {
                Some(target) => paint_of(target.colour),
                None if body == game.ball() => theme::PLAYER,
                None => theme::GROUND,
            })
        });
        self.paint_ground(&scene);
        self.paint_future(&scene);
        if !self.is_released {
            self.paint_arrow(&scene);
        }
        if let Some(carried) = self.editor.carried {
            let piece = self.resting.boxes[carried.index];
            let shape = Cuboid::new(Vector::from(piece.size) / 2.0);
            let (pose, colour) = (
                Pose::from_translation(carried.centre),
                paint_of(piece.colour),
            );
            scene.shape(
                &shape,
                pose,
                colour.gamma_multiply(GHOST_OPACITY),
                Stroke::new(1.2, colour),
            );
        }
        self.paint_figures(view);
    }

    fn paint_ground(&self, scene: &Scene) {
        let surface = scene.camera.to_screen(Vector::ZERO).y;
        let ground = scene.painter.clip_rect().with_min_y(surface);
        scene.painter.rect_filled(ground, 0.0, theme::GROUND);
        let message = if self.is_editing && self.is_released {
            "Click to put the boxes back"
        } else if self.game.is_over() {
            "Aim again for another shot"
        } else {
            return;
        };
        let (at, font) = (ground.center(), FontId::proportional(15.0));
        scene
            .painter
            .text(at, Align2::CENTER_CENTER, message, font, theme::TEXT);
    }

    fn paint_future(&self, scene: &Scene) {
        let Some(future) = self.preview.latest() else {
            return;
        };
        let (end, world) = (future.end(), future.end().world());
        if !self.is_released {
            // Past the first box, the runs have no one path to spread around.
            let hits = end
                .targets()
                .iter()
                .filter_map(|target| future.first_hit(target.body));
            let last_tick = hits.map(|hit| hit.tick).fold(future.end_tick(), u64::min);
            self.cone
                .paint(scene, end.ball(), last_tick - future.start_tick());
        }
        let path = |body| {
            let samples = self.preview.samples_ahead(body).iter();
            samples.map(|sample| sample.pose.translation)
        };
        for target in end.targets() {
            scene.path(
                path(target.body),
                1.2,
                paint_of(target.colour).gamma_multiply(0.7),
            );
        }
        for target in end.targets().iter().filter(|target| end.has_moved(target)) {
            let colour = match target.colour {
                Colour::Green => theme::GOOD,
                Colour::Grey => theme::DANGER,
            };
            let pose = *world[target.body].position();
            scene.ghost(world, target.body, pose, colour);
        }
        scene.path(path(end.ball()), 2.5, theme::FUTURE);
        let pose = *world[end.ball()].position();
        scene.ghost(world, end.ball(), pose, theme::FUTURE);
    }

    fn paint_arrow(&self, scene: &Scene) {
        let level = self.start.level();
        let from = scene.camera.to_screen(level.launcher.into());
        let tip = scene.camera.to_screen(aim::tip(level, self.shot()));
        let stroke = Stroke::new(2.0, theme::PLAYER);
        scene.painter.line_segment([from, tip], stroke);
        scene.painter.circle(tip, 5.0, theme::WELL, stroke);
    }

    fn paint_figures(&self, view: &View<'_>) {
        let mut hud = Hud::new(view);
        hud.indent(WALL_METRES * self.camera(view.response.rect).points_per_metre());
        let Shot { angle, speed } = self.shot();
        hud.figure("Angle", &format!("{}°", decimal(angle, 1)), theme::TEXT);
        hud.figure("Speed", &format!("{speed:.1} m/s"), theme::TEXT);
        let mut score = |caption, score: i32| {
            hud.figure(caption, &score.to_string(), score_colour(score));
        };
        match self.preview.latest().map(|future| future.end()) {
            Some(end) if end.is_over() => score("Predicted score", end.score()),
            Some(end) => score("Score at the horizon", end.score()),
            None => {}
        }
        if self.is_released {
            score("Score", self.game.score());
        } else if let Some(last) = self.last_score {
            score("Last shot", last);
        }
    }
}
