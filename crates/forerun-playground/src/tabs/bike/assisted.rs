//! The player points at the ground, and a planner rides there.

use eframe::egui::{PointerButton, Pos2, Rect};
use forerun::d3::prelude::*;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::bike::{AssistedBike, Ground, Intent};

use super::picture::{Chase, paint_figures, paint_future, tyre_on_frame};
use super::{is_in_play, new_bike, read_shove};
use crate::draw::d3::{Camera, Look, Scene};
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh};
use crate::theme;

/// Higher and straighter than for balancing, so that the next gate is easy to point at.
const CHASE: Chase = Chase {
    ahead_metres: 5.0,
    aside_radians: 0.15,
    pitch: 0.4,
    distance: 12.0,
    heading: 0.0,
};
/// A pointer on or above the horizon counts as this far away.
const SIGHT_METRES: f32 = 60.0;
const FLAG_METRES: f32 = 1.6;
/// A target is reached if the rear tyre comes this near: half the width of a gate.
const REACH_METRES: f32 = 0.75;

/// The assisted bike's tab.
pub struct AssistedBikeTab {
    game: AssistedBike,
    past: Interpolator<World>,
    preview: Preview<AssistedBike>,
    /// The game waits until there is one.
    target: Option<Vector>,
    /// Whether the bike has come within reach of it.
    has_reached: bool,
    owed_shove: f32,
    chase: Chase,
    /// That of the last frame, which is what the player points into.
    camera: Camera,
}

impl AssistedBikeTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &AssistedBike {
        &self.game
    }

    /// The ride to the present target, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<AssistedBike>> {
        self.preview.current()
    }

    /// The camera that the game is seen through.
    #[must_use]
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    fn intent(&self, shove: f32) -> Intent {
        let target = self.target;
        Intent { target, shove }
    }

    fn ground_under(&self, area: Rect, pointer: Pos2) -> Vector {
        let eye = self.camera.eye();
        let sight = (self.camera.to_world(area, pointer, self.camera.target) - eye).normalize();
        let metres = eye.y / (-sight.y).max(eye.y / SIGHT_METRES);
        (eye + sight * metres).with_y(0.0)
    }

    fn is_at_target(&self, tyre: Vector) -> bool {
        self.target
            .is_some_and(|target| target.distance(tyre) < REACH_METRES)
    }

    /// Whether the rider gives the target up without reaching it, by now or within the prediction.
    fn is_out_of_reach(&self) -> bool {
        // Not only an up-to-date one, which a slow machine may never have while the bike moves.
        let intent = self.preview.latest_inputs().first();
        let is_of_target = intent.is_some_and(|intent| intent.target == self.target);
        let (bike, future) = (
            self.game.bike(),
            self.preview.latest().filter(|_| is_of_target),
        );
        let end = future.map_or(&self.game, Prediction::end);
        let path = future.and_then(|future| future.trajectory(bike.frame_handle()));
        let will_reach = path.is_some_and(|path| {
            path.path_of(tyre_on_frame(bike))
                .any(|tyre| self.is_at_target(tyre))
        });
        let is_given_up = self
            .target
            .is_some_and(|target| !end.would_head_for(target));
        is_given_up && !self.has_reached && !will_reach
    }

    fn paint_target(&self, scene: &mut Scene, is_out_of_reach: bool) {
        let Some(foot) = self.target.filter(|_| !self.has_reached) else {
            return;
        };
        let colour = if is_out_of_reach {
            theme::DANGER
        } else {
            theme::PLAYER
        };
        let (top, look) = (foot + Vector::Y * FLAG_METRES, Look::Solid(colour));
        scene.rod([foot, top], 0.03, look);
        scene.ball(top, 0.16, look);
        scene.ball(foot, 0.12, look);
    }
}

impl Default for AssistedBikeTab {
    fn default() -> Self {
        let bike = new_bike(Ground::Flat);
        Self {
            past: Interpolator::default(),
            preview: preview_until(|game: &AssistedBike| game.bike().fell_at().is_some()),
            target: None,
            has_reached: false,
            owed_shove: 0.0,
            chase: CHASE,
            camera: CHASE.camera(bike.position()),
            game: AssistedBike::new(bike, 0),
        }
    }
}

impl Tab for AssistedBikeTab {
    fn about(&self) -> About {
        About {
            title: "Assisted bike",
            goal: "Point where to go, and a planner does the balancing. The line is the path \
                   that the bike will really take, with its swerve the wrong way first.",
            controls: &[
                ("Click or drag", "Place the target"),
                ("Z, X", "Shove left or right"),
            ],
            horizon_seconds: 0.3..=4.0,
            default_horizon_seconds: 2.5,
        }
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn status(&self) -> String {
        let miss = if self.is_out_of_reach() {
            ", target out of reach"
        } else {
            ""
        };
        format!("{}{miss}", super::status(self.game.bike()))
    }

    fn read_input(&mut self, view: &View<'_>) {
        if let Some(drag) = view.drag(PointerButton::Primary) {
            self.target = Some(self.ground_under(view.response.rect, drag.to));
            self.has_reached = false;
        }
        self.owed_shove = read_shove(view).unwrap_or(self.owed_shove);
    }

    fn is_running(&self) -> bool {
        self.target.is_some() && is_in_play(self.game.bike())
    }

    fn pending(&self) -> Option<&'static str> {
        super::pending(self.owed_shove)
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let intent = self.intent(self.owed_shove);
        self.owed_shove = 0.0;
        self.past.remember(self.game.world());
        check.play(&mut self.game, &intent);
        self.preview.played(&intent);
        self.has_reached |= self.is_at_target(self.game.bike().position());
    }

    fn predict(&mut self, horizon: Option<u32>) {
        // A shove that was asked for in a pause comes with the next tick, and only with that.
        self.preview
            .follow_then_hold(&[self.intent(self.owed_shove)], self.intent(0.0));
        let horizon = horizon.filter(|_| self.game.bike().fell_at().is_none());
        refresh(&mut self.preview, &self.game, horizon);
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        let bike = self.game.bike();
        let mut scene;
        (scene, self.camera) = self.chase.paint(view, bike, &self.past, blend);
        let end = self.preview.latest().map(|future| future.end().bike());
        if let Some(end) = end {
            let samples = self.preview.samples_ahead(bike.frame_handle());
            paint_future(&mut scene, bike, samples, end);
        }
        let is_out_of_reach = self.is_out_of_reach();
        self.paint_target(&mut scene, is_out_of_reach);
        scene.show(view);
        let hint = match self.target {
            None => Some(("Click on the ground where you want to go", theme::TEXT)),
            Some(_) => is_out_of_reach.then_some((
                "Out of reach: too sharp a turn. Point further ahead",
                theme::DANGER,
            )),
        };
        paint_figures(view, bike, end, hint);
    }
}
