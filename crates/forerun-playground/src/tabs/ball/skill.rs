//! The player that the level is judged for.

use eframe::egui::{Key, Ui};
use forerun::design::StrategyFinder;
use forerun_scenes::ball_shooting::{AIMING_ERROR, Colour, Level, MAX_PIECES};

use crate::number;
use crate::text::plural;

/// What counts as a win, and how steady the player's hand is.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Skill {
    pub(super) goal: i32,
    /// Standard deviations, in degrees and m/s.
    pub(super) aiming_error: [f32; 2],
}

impl Skill {
    /// Half of the level's points, with a fair aim.
    pub(super) fn for_level(level: &Level) -> Self {
        Self {
            goal: level.default_goal(),
            aiming_error: AIMING_ERROR,
        }
    }

    pub(super) fn finder(self) -> StrategyFinder {
        StrategyFinder::new(self.goal as f32, self.aiming_error)
    }

    /// Returns whether the designer has just set it, and is no longer dragging it. `settled` is the
    /// goal before that.
    pub(super) fn edit_goal(&mut self, ui: &mut Ui, settled: i32) -> bool {
        let row = ui.horizontal(|ui| {
            ui.label("A win is");
            let most = MAX_PIECES as i32 * Colour::Green.points();
            let unit = format!(" {}", plural(self.goal, "point"));
            let goal = number::field(&mut self.goal, 1..=most, &unit).speed(10);
            ui.add(goal).accessible_name("Goal")
        });
        let field = row.inner;
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        is_entered || self.goal != settled && !field.dragged() && !field.has_focus()
    }

    pub(super) fn edit_aiming_error(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Aiming error");
            let [angle, speed] = &mut self.aiming_error;
            let angle = number::field(angle, 0.1..=10.0, "°").speed(0.02);
            ui.add(angle).accessible_name("Angle error");
            let speed = number::field(speed, 0.02..=2.0, " m/s").speed(0.004);
            ui.add(speed).accessible_name("Speed error");
        });
    }
}
