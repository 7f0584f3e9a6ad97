//! The picture of the course.

use std::f32::consts::TAU;

use eframe::egui::{Rect, Shape as Figure, Stroke, vec2};
use forerun::d2::prelude::*;
use forerun_feel::MotionState;
use forerun_scenes::platformer::{BALL_RADIUS, BLOCKS, STAR_RADIUS, Status};

use super::Course;
use crate::draw::Hud;
use crate::draw::d2::{Camera, Scene};
use crate::shell::View;
use crate::theme;

const VIEW_METRES: Vector = Vector::new(22.0, 10.0);
/// The camera looks this far ahead of the ball.
const LEAD_METRES: f32 = 4.0;

impl Course {
    pub(in super::super) fn draw(&self, view: &View<'_>, blend: f32) -> Scene {
        let (world, ball) = (self.game.world(), self.game.ball());
        let centre = self
            .past
            .pose(world, ball, blend)
            .map_or(Vector::ZERO, |pose| pose.translation);
        let [first, .., last] = BLOCKS;
        let half = VIEW_METRES.x / 2.0;
        let focus = Vector::new(
            (centre.x + LEAD_METRES).clamp(first.min.x + half, last.max.x - half),
            2.6,
        );
        let scene = Scene::new(view, Camera::fit(view.response.rect, focus, VIEW_METRES));
        for block in BLOCKS {
            // Drawn down to the view's edge, so that the gaps look bottomless.
            let area = Rect::from_two_pos(
                scene.camera.to_screen(block.min),
                scene.camera.to_screen(block.max),
            );
            scene.painter.rect_filled(
                area.with_max_y(view.response.rect.bottom()),
                0.0,
                theme::GROUND,
            );
        }
        self.game
            .stars_left()
            .for_each(|star| draw_star(&scene, star));

        for (future, width, opacity) in [(&self.path, 1.0, 0.45), (&self.arc, 2.0, 1.0)] {
            let Some(future) = future else { continue };
            let colour =
                theme::outlook(future.end().status() == Status::Fell).gamma_multiply(opacity);
            for trajectory in future.trajectories() {
                scene.path(trajectory.path(), width, colour);
            }
            scene.ghost(
                world,
                ball,
                Pose::from_translation(future.end().position()),
                colour,
            );
        }
        self.draw_ball(&scene, centre);
        self.draw_hud(view);
        scene
    }

    fn draw_ball(&self, scene: &Scene, centre: Vector) {
        let motion = self.game.motion();
        let height = if motion.state == MotionState::Crouch {
            0.6
        } else {
            1.0
        };
        let centre = centre - Vector::Y * BALL_RADIUS * (1.0 - height);
        let radius = BALL_RADIUS * scene.camera.points_per_metre();
        let at = |offset: Vector| scene.camera.to_screen(centre + offset * BALL_RADIUS);
        scene.painter.add(Figure::ellipse_filled(
            at(Vector::ZERO),
            vec2(1.0, height) * radius,
            theme::PLAYER,
        ));
        // The body does not spin, so a spot turns as if it rolled.
        let spot = Vector::from_angle(-centre.x / BALL_RADIUS) * Vector::new(0.55, 0.55 * height);
        scene
            .painter
            .circle_filled(at(spot), radius * 0.22, theme::shade(theme::PLAYER, 0.5));
        if motion.shooting {
            let beam =
                [1.3, 4.0].map(|reach| centre + Vector::X * self.facing * reach * BALL_RADIUS);
            scene.path(beam, 3.0, theme::PLAYER);
        }
    }

    fn draw_hud(&self, view: &View<'_>) {
        let mut hud = Hud::new(view);
        hud.figure("Stars", &self.stars(), theme::GOOD);
        hud.figure(
            "Keys in flight",
            &self.game.keys_in_flight().to_string(),
            theme::TEXT,
        );
        hud.figure(
            "Motion",
            &format!("{:?}", self.game.motion().state),
            theme::TEXT,
        );
        match self.game.status() {
            Status::Won => hud.banner("All three stars! Press R to go again.", theme::GOOD),
            Status::Fell => hud.banner("Down the gap. Press R to try again.", theme::DANGER),
            Status::Playing if self.replayed.is_some() => {
                hud.banner("Replaying. Press R to play yourself.", theme::MUTED)
            }
            Status::Playing => {}
        }
    }
}

fn draw_star(scene: &Scene, centre: Vector) {
    const CORNERS: u8 = 10;
    let corner = |index: u8| {
        let radius = STAR_RADIUS * if index.is_multiple_of(2) { 1.0 } else { 0.45 };
        let direction = Vector::from_angle(TAU * (0.25 - f32::from(index) / f32::from(CORNERS)));
        scene.camera.to_screen(centre + direction * radius)
    };
    // A star is not convex, so it is filled as five kites.
    for tip in (2..=CORNERS).step_by(2) {
        let kite = vec![
            scene.camera.to_screen(centre),
            corner(tip - 1),
            corner(tip),
            corner(tip + 1),
        ];
        scene.painter.add(Figure::convex_polygon(
            kite,
            theme::GOOD,
            Stroke::new(1.0, theme::GOOD),
        ));
    }
}
