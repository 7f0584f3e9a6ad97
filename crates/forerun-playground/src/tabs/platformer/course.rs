//! The platformer itself: playing it, recording it and drawing it.

use std::f32::consts::TAU;

use eframe::egui::{Shape as Figure, Stroke, vec2};
use forerun::Prediction;
use forerun::d2::prelude::*;
use forerun_feel::{Keys, Motion, MotionState};
use forerun_scenes::platformer::{
    BALL_RADIUS, BLOCKS, Feel, Platformer, STAR_RADIUS, STARS, Status, winning_run,
};

use super::chart::{Chart, Trace};
use crate::draw::d2::{Camera, Scene};
use crate::draw::{Hud, PastPoses};
use crate::shell::{DeterminismCheck, TICKS_PER_SECOND, View};
use crate::theme;

const VIEW_METRES: Vector = Vector::new(22.0, 10.0);
/// The camera looks this far ahead of the ball.
const LEAD_METRES: f32 = 4.0;
/// A slower win is not kept, as measuring its timing would take minutes.
const MAX_RECORDED_TICKS: usize = 30 * TICKS_PER_SECOND as usize;

pub(super) struct Course {
    pub(super) game: Platformer,
    /// The built-in winning run, or the player's last.
    pub(super) run: Vec<Keys>,
    pub(super) is_own_run: bool,
    /// The keys that have reached the ball, from the first that did anything.
    recording: Vec<Keys>,
    /// How much of `run` has been replayed, while it plays in place of the player.
    replayed: Option<usize>,
    /// It seeds the jitter, so that no two attempts meet the same.
    attempt: u64,
    hand: Keys,
    facing: f32,
    past: PastPoses<World>,
    trace: Trace,
    path: Option<Prediction<Platformer>>,
    arc: Option<Prediction<Platformer>>,
}

impl Default for Course {
    fn default() -> Self {
        Self {
            game: Platformer::new(Feel::default(), 0).expect("the defaults are valid"),
            run: winning_run(),
            is_own_run: false,
            recording: Vec::new(),
            replayed: None,
            attempt: 0,
            hand: Keys::NONE,
            facing: 1.0,
            past: PastPoses::default(),
            trace: Trace::default(),
            path: None,
            arc: None,
        }
    }
}

impl Course {
    pub(super) fn restart(&mut self, feel: Feel) {
        let attempt = self.attempt + 1;
        *self = Self {
            game: Platformer::new(feel, attempt).expect("the last game accepted the settings"),
            run: std::mem::take(&mut self.run),
            is_own_run: self.is_own_run,
            attempt,
            ..Self::default()
        };
    }

    pub(super) fn replay(&mut self) {
        self.restart(self.game.feel());
        self.replayed = Some(0);
    }

    pub(super) fn tick(&mut self, keys: Keys, check: &mut DeterminismCheck) {
        self.hand = keys;
        if let Some(ticks) = &mut self.replayed {
            // The last keys stay down, as lag can make the run longer.
            self.hand = self
                .run
                .get(*ticks)
                .or(self.run.last())
                .copied()
                .unwrap_or(keys);
            *ticks += 1;
        }
        let was_over = self.game.is_over();
        self.past.remember(self.game.world());
        check.before(&self.game, &self.hand);
        self.game.advance(&self.hand);
        check.after(&self.game);

        let asked = self.hand.motion(self.game.is_grounded()).speed / Motion::RUN_SPEED;
        let ball = &self.game.world()[self.game.ball()];
        let speed = if ball.is_enabled() {
            ball.linvel().x
        } else {
            0.0
        };
        self.trace.push(asked * self.game.feel().top_speed, speed);
        if self.game.motion().speed != 0.0 {
            self.facing = self.game.motion().speed.signum();
        }
        if !was_over && self.replayed.is_none() {
            self.record();
        }
    }

    fn record(&mut self) {
        let keys = self.game.arrived_keys();
        let has_begun = !self.recording.is_empty() || keys != Keys::NONE;
        if !has_begun || self.recording.len() >= MAX_RECORDED_TICKS {
            return;
        }
        self.recording.push(keys);
        if self.game.status() == Status::Won {
            self.run = std::mem::take(&mut self.recording);
            self.is_own_run = true;
        }
    }

    pub(super) fn predict(&mut self, horizon: Option<u32>) {
        let horizon = horizon.filter(|_| !self.game.is_over());
        self.arc = horizon.and_then(|ticks| self.game.predict_jump(self.hand, ticks).ok());
        // With jump held the two are the same.
        let horizon = horizon.filter(|_| !self.hand.jump);
        self.path = horizon.and_then(|ticks| self.game.predict(self.hand, ticks).ok());
    }

    pub(super) fn landing(&self) -> Option<&Platformer> {
        self.arc.as_ref().map(Prediction::end)
    }

    fn stars(&self) -> String {
        format!(
            "{} of {}",
            STARS.len() - self.game.stars_left().count(),
            STARS.len()
        )
    }

    pub(super) fn status(&self) -> String {
        format!(
            "{:?}, {} stars, at {:.1} m",
            self.game.status(),
            self.stars(),
            self.game.position().x
        )
    }

    pub(super) fn chart(&self) -> Chart {
        self.trace.chart("Live speed, m/s")
    }

    pub(super) fn draw(&self, view: &View<'_>, blend: f32) -> Scene {
        let (world, ball) = (self.game.world(), self.game.ball());
        let centre = self
            .past
            .blended(world, ball, blend)
            .map_or(Vector::ZERO, |pose| pose.translation);
        let [first, .., last] = BLOCKS;
        let half = VIEW_METRES.x / 2.0;
        let focus = Vector::new(
            (centre.x + LEAD_METRES).clamp(first.min.x + half, last.max.x - half),
            2.6,
        );
        let scene = Scene::new(view, Camera::fit(view.response.rect, focus, VIEW_METRES));
        scene.world(world, &self.past, blend, |_, collider| {
            (collider.parent().is_none() && !collider.is_sensor()).then_some(theme::GROUND)
        });
        self.game
            .stars_left()
            .for_each(|star| draw_star(&scene, star));

        for (future, width, opacity) in [(&self.path, 1.0, 0.45), (&self.arc, 2.0, 1.0)] {
            let Some(future) = future else { continue };
            let colour =
                theme::outlook(future.end().status() == Status::Fell).gamma_multiply(opacity);
            for trajectory in future.trajectories() {
                scene.path(trajectory.path_of(Vector::ZERO), width, colour);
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
