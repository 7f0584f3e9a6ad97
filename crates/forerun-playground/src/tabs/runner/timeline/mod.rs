//! The timeline runner: paint key presses while the run loops.

mod picture;

use eframe::egui::{Panel, Ui};
use forerun::Prediction;
use forerun::d2::prelude::*;
use forerun_scenes::runner::{
    Keys, Outcome, Runner, TIMELINE_TICKS, TimelineRunner, winning_track,
};
use web_time::Instant;

use super::tracks::{self, Tracks};
use super::{describe, is_fall};
use crate::shell::{About, DeterminismCheck, PREDICTION_BUDGET, Tab, View, seconds};
use crate::undo::{self, History};

const TICKS_BETWEEN_CLOCK_READS: u32 = 4;

/// The timeline runner's tab.
pub struct TimelineTab {
    game: TimelineRunner,
    tracks: Tracks,
    history: History<Vec<Keys>>,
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
}

impl Default for TimelineTab {
    fn default() -> Self {
        let mut game = TimelineRunner::new();
        Self {
            tracks: Tracks::default(),
            history: History::new(game.track().to_vec()),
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
                undo::CONTROLS,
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
        self.forecast()
            .map_or("predicting".to_owned(), |path| describe(path.end()))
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
        ui.horizontal(|ui| {
            if let Some(track) = self.history.buttons(ui) {
                self.game.set_track(track);
            }
            ui.checkbox(&mut self.tracks.is_erasing, "Eraser");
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

    fn read_input(&mut self, view: &View<'_>) {
        // A whole stroke is one edit.
        if self.tracks.is_painting() {
            return;
        }
        self.history.record(self.game.track().to_vec());
        if let Some(track) = self.history.keys(view) {
            self.game.set_track(track);
        }
    }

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
        self.paint(view, blend);
    }
}
