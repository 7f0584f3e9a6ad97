//! The timeline runner: paint key presses while the run loops.

use eframe::egui::{Panel, Ui};
use forerun::Prediction;
use forerun::d2::prelude::*;
use forerun_scenes::runner::{
    GOAL_METRES, Outcome, Runner, TIMELINE_TICKS, TimelineRunner, winning_track,
};
use web_time::Instant;

use super::tracks::{self, Tracks};
use super::{describe, is_fall, paint_course, paint_ghost, paint_runner};
use crate::draw::Hud;
use crate::draw::d2::{Camera, Scene};
use crate::shell::{About, DeterminismCheck, PREDICTION_BUDGET, Tab, View, seconds};
use crate::theme;

const VIEW_METRES: Vector = Vector::new(GOAL_METRES + 3.0, 4.0);
/// The ticks between the faint copies of the runner along its way.
const STROBE_TICKS: usize = 40;
const TICKS_BETWEEN_CLOCK_READS: u32 = 4;

/// The timeline runner's tab.
pub struct TimelineTab {
    game: TimelineRunner,
    tracks: Tracks,
    /// The run as far as it has been simulated since the last edit.
    path: Prediction<Runner>,
    /// The limbs as last drawn. They stay while an edit's effect has not reached the playhead.
    poses: Vec<Pose>,
    horizon: Option<u32>,
}

impl TimelineTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &TimelineRunner {
        &self.game
    }

    /// The whole run, once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Runner>> {
        (self.path.end_tick() == TIMELINE_TICKS.into()).then_some(&self.path)
    }

    /// The limbs' poses at the tick under the pointer.
    #[must_use]
    pub fn ghost(&self) -> Option<Vec<Pose>> {
        let tick = self.horizon.and(self.tracks.hovered)?;
        self.poses_at(tick as f32)
    }

    fn poses_at(&self, tick: f32) -> Option<Vec<Pose>> {
        let limbs = self.path.end().limbs().iter();
        let pose_of = |body| self.path.trajectory(body)?.pose_at(tick * seconds(1));
        limbs.map(|limb| pose_of(limb.body)).collect()
    }

    /// The last tick that the player may see.
    fn sight(&self) -> Option<u64> {
        self.horizon
            .map(|ticks| u64::from(self.game.playhead() + ticks))
    }

    /// How the run ends, if that is in sight.
    fn outcome(&self) -> Option<Outcome> {
        let sight = self.sight().unwrap_or(self.game.playhead().into());
        self.path.end().outcome().filter(|end| end.tick() <= sight)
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
        let distance = self.path.end().distance();
        let (outlook, colour) = match self.outcome() {
            Some(Outcome::Won { tick }) => {
                (format!("Finishes in {:.2} s", seconds(tick)), theme::GOOD)
            }
            Some(Outcome::Fell { .. }) => (format!("Falls at {distance:.2} m"), theme::DANGER),
            None if self.forecast().is_some() && self.sight() >= Some(TIMELINE_TICKS.into()) => {
                (format!("Reaches {distance:.2} m"), theme::FUTURE)
            }
            None => return,
        };
        hud.figure("This run", &outlook, colour);
    }
}

impl Default for TimelineTab {
    fn default() -> Self {
        let mut game = TimelineRunner::new();
        Self {
            tracks: Tracks::default(),
            path: game.path_within(0).clone(),
            poses: Vec::new(),
            horizon: None,
            game,
        }
    }
}

impl Tab for TimelineTab {
    fn about(&self) -> About {
        let whole_run = seconds(TIMELINE_TICKS.into());
        About {
            title: "Timeline runner",
            goal: "Paint key presses that carry the runner to the flag. Q and W swing the thighs, \
                   and O and P bend the knees.",
            controls: &[
                ("Drag", "Paint on a track"),
                ("Right-drag", "Erase"),
                ("Hover", "See the runner at that tick"),
                ("Drag the ruler", "Move the playhead"),
            ],
            horizon_seconds: 0.5..=whole_run,
            default_horizon_seconds: whole_run,
        }
    }

    /// Keeps what is painted, as one stray key should not wipe it.
    fn restart(&mut self) {
        self.game.set_playhead(0);
    }

    fn status(&self) -> String {
        (self.forecast()).map_or("predicting".to_owned(), |path| describe(path.end()))
    }

    fn panel(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button("Clear").clicked() {
                self.game.restart();
            }
            if ui.button("Load a run that search found").clicked() {
                self.game.set_track(&winning_track());
                self.game.set_playhead(0);
            }
        });
    }

    fn dock(&mut self, ui: &mut Ui) {
        let fall = self.outcome().filter(|&end| is_fall(Some(end)));
        let fall = fall.map(|end| end.tick() as u32);
        Panel::bottom("tracks")
            .resizable(false)
            .exact_size(tracks::HEIGHT_POINTS)
            .show(ui, |ui| self.tracks.show(ui, &mut self.game, fall));
    }

    fn read_input(&mut self, _: &View<'_>) {}

    fn tick(&mut self, check: &mut DeterminismCheck) {
        let now = self.game.playhead();
        // Past what is known, the playhead would force all the ticks before it into this frame.
        if self.game.path_within(0).end_tick() < now.into() {
            return;
        }
        if check.is_on() && now < TIMELINE_TICKS {
            let keys = self.game.track()[now as usize];
            check.before(self.game.state_at(now), &keys);
            check.after(self.game.state_at(now + 1));
        }
        self.game.tick();
    }

    fn predict(&mut self, horizon: Option<u32>) {
        self.horizon = horizon;
        let deadline = Instant::now() + PREDICTION_BUDGET;
        loop {
            let path = self.game.path_within(TICKS_BETWEEN_CLOCK_READS);
            if path.end_tick() == TIMELINE_TICKS.into() || Instant::now() >= deadline {
                return self.path.clone_from(path);
            }
        }
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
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
}
