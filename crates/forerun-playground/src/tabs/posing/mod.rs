//! Posing: shape a falling figure so that its head comes to no harm.

mod picture;
mod rig;
mod show_me;

use eframe::egui::{Button, Key, PointerButton, Ui};
use forerun::d3::prelude::*;
use forerun::job::Budget;
use forerun::{Interpolator, Prediction, Preview};
use forerun_scenes::posing::{Fall, GOAL_TICKS, Outcome, Posing, Preset, Rescue, TOWER_HEIGHT};
use web_time::Instant;

use crate::draw::d3::Camera;
use crate::shell::{About, DeterminismCheck, Tab, View, preview_until, refresh, seconds};
use crate::undo;
pub use rig::Rig;
use show_me::ShowMe;

/// How far the button advances.
const TURN_TICKS: u32 = 15;
/// The height of the two rows of buttons under the rig.
const BUTTONS_POINTS: f32 = 60.0;
/// In a low panel the rig shrinks, down to this height. Then the buttons go beside it.
const LOW_RIG_POINTS: f32 = 210.0;

/// The posing tab.
pub struct PosingTab {
    game: Posing,
    past: Interpolator<World>,
    preview: Preview<Fall>,
    rig: Rig,
    camera: Camera,
    show_me: ShowMe,
    /// Seeds the next search, so that asking again finds another way.
    searches: u64,
    may_see: bool,
    is_key_held: bool,
    owed_ticks: u32,
    /// Whether the next tick belongs to the last turn, as far as undo goes.
    is_mid_turn: bool,
}

impl PosingTab {
    /// The live game.
    #[must_use]
    pub fn game(&self) -> &Posing {
        &self.game
    }

    /// The future of the pose on the rig, or of the [`rescue`](Self::rescue), once it is known.
    #[must_use]
    pub fn forecast(&self) -> Option<&Prediction<Fall>> {
        self.preview.current()
    }

    /// The rig.
    #[must_use]
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The poses that "Show me" found, while the rig follows them.
    #[must_use]
    pub fn rescue(&self) -> Option<&Rescue> {
        self.show_me.rescue()
    }

    fn can_search(&self) -> bool {
        self.may_see && self.game.now().outcome().is_none()
    }

    fn search(&mut self) {
        self.show_me = ShowMe::search(self.game.now(), self.searches);
        self.searches += 1;
        self.owed_ticks = 0;
    }

    fn undo(&mut self) {
        self.game.undo();
        self.show_me.after_undo(&self.game);
        self.after_jump();
    }

    fn buttons(&mut self, ui: &mut Ui) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for preset in Preset::ALL {
                let is_on_rig = *self.game.target() == preset.pose();
                if ui
                    .add(Button::new(preset.name()).selected(is_on_rig))
                    .clicked()
                {
                    *self.game.target_mut() = preset.pose();
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let is_playing = self.game.now().outcome().is_none();
            if ui.add_enabled(is_playing, Button::new("Advance")).clicked() {
                self.owed_ticks += TURN_TICKS;
            }
            if ui
                .add_enabled(self.game.turns() > 0, Button::new("Undo"))
                .clicked()
            {
                self.undo();
            }
            if ui
                .add_enabled(self.can_search(), Button::new("Show me"))
                .clicked()
            {
                self.search();
            }
            ui.checkbox(&mut self.rig.is_mirrored, "Mirror");
        });
    }

    fn after_jump(&mut self) {
        (self.owed_ticks, self.is_mid_turn) = (0, false);
        self.past.clear();
        self.preview.clear();
    }
}

impl Default for PosingTab {
    fn default() -> Self {
        let game = Posing::new();
        Self {
            past: Interpolator::default(),
            preview: preview_until(|fall| fall.outcome().is_some()),
            rig: Rig::default(),
            camera: Camera {
                target: Vector::new(-1.5, 0.7 * TOWER_HEIGHT, 0.0),
                yaw: -0.3,
                pitch: 0.26,
                distance: 1.5 * TOWER_HEIGHT + 4.0,
            },
            show_me: ShowMe::Off,
            searches: 0,
            may_see: true,
            is_key_held: false,
            owed_ticks: 0,
            is_mid_turn: false,
            game,
        }
    }
}

impl Tab for PosingTab {
    fn about(&self) -> About {
        About {
            title: "Posing",
            goal: "The figure is about to be knocked off. Pose it, advance a little and pose it \
                   again, so that its head never hits.",
            controls: &[
                ("Drag a dot", "Pose the rig"),
                ("Hold Space", "Advance time"),
                ("Z", "Undo a turn"),
                ("S", "Show me a safe landing"),
                ("Drag, wheel", "Turn and zoom the view"),
            ],
            horizon_seconds: 0.2..=seconds(GOAL_TICKS.into()),
            default_horizon_seconds: 2.0,
        }
    }

    fn restart(&mut self) {
        self.game.restart();
        self.show_me = ShowMe::Off;
        self.after_jump();
    }

    fn status(&self) -> String {
        let state = match self.game.now().outcome() {
            Some(Outcome::HeadHit(_)) => "the head hit",
            Some(Outcome::Saved) => "saved",
            None => "unhurt",
        };
        format!("{:.2} s, {state}", seconds(self.game.now().world().tick()))
    }

    fn panel(&mut self, ui: &mut Ui) {
        // From the top of the panel's contents, so that scrolling does not change it.
        let room = ui.clip_rect().height() - ui.min_rect().height() - ui.spacing().item_spacing.y;
        let above_buttons = (room - BUTTONS_POINTS).min(rig::HEIGHT_POINTS);
        if above_buttons >= LOW_RIG_POINTS {
            self.rig.show(ui, above_buttons, &mut self.game);
            self.buttons(ui);
        } else {
            ui.columns_const(|[left, right]| {
                self.rig.show(left, LOW_RIG_POINTS, &mut self.game);
                self.buttons(right);
            });
        }
    }

    fn read_input(&mut self, view: &View<'_>) {
        self.is_key_held = view.is_down(Key::Space);
        self.is_mid_turn &= self.is_running();
        for _ in undo::steps(view)..0 {
            self.undo();
        }
        if view.was_pressed(Key::S) && self.can_search() {
            self.search();
        }
        self.show_me.notice_edit(&self.game);
        if view.is_held(PointerButton::Primary) {
            self.camera.turn(view);
        }
        self.camera.orbit(view);
    }

    fn is_running(&self) -> bool {
        (self.is_key_held || self.owed_ticks > 0) && self.game.now().outcome().is_none()
    }

    fn pending(&self) -> Option<&'static str> {
        (self.owed_ticks > 0 && self.is_running()).then_some("the turn")
    }

    fn tick(&mut self, check: &mut DeterminismCheck) {
        if self.game.now().outcome().is_some() {
            return;
        }
        let input = Some(*self.game.target());
        self.past.remember(self.game.now().world());
        check.before(self.game.now(), &input);
        if self.is_mid_turn {
            self.game.prolong(1);
        } else {
            self.game.advance(1);
        }
        check.after(self.game.now());
        self.preview.played(&input);
        self.show_me.after_tick(&mut self.game);
        self.owed_ticks = self.owed_ticks.saturating_sub(1);
        self.is_mid_turn = true;
    }

    fn predict(&mut self, horizon: Option<u32>) {
        let now = self.game.now();
        self.may_see = horizon.is_some();
        if !self.may_see {
            self.show_me.end_search();
        }
        let mut horizon = horizon.filter(|_| now.outcome().is_none());
        if let Some(inputs) = self.show_me.inputs(now) {
            self.preview.follow(&inputs);
            horizon = horizon.and(Some(GOAL_TICKS));
        } else {
            self.preview.hold(Some(*self.game.target()));
        }
        refresh(&mut self.preview, now, horizon);
    }

    fn work(&mut self, deadline: Instant) {
        let time_left = deadline.saturating_duration_since(Instant::now());
        if let (None, Ok(budget)) = (self.rescue(), Budget::time(time_left)) {
            self.show_me.work(&mut self.game, budget);
            // The fall that it prevents must not be shown as its future.
            if self.rescue().is_some() {
                self.preview.clear();
            }
        }
    }

    fn draw(&mut self, view: &View<'_>, blend: f32) {
        self.paint(view, blend);
    }
}
