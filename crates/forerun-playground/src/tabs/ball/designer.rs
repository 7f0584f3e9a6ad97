//! The part of the side panel that judges the level.

use eframe::egui::{Button, DragValue, RichText, Ui};
use forerun::design::StrategyFinder;
use forerun_scenes::ball_shooting::{AIMING_ERROR, Colour, Level, MAX_PIECES, Shot};

use super::BallTab;
use crate::text::{counted, decimal, plural};
use crate::theme;

/// The list shows only the largest strategies.
const MAX_LISTED: usize = 8;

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

    /// Returns whether the goal is still being dragged or typed.
    fn edit_goal(&mut self, ui: &mut Ui) -> bool {
        let row = ui.horizontal(|ui| {
            ui.label("A win is");
            let most = MAX_PIECES as i32 * Colour::Green.points();
            let unit = format!(" {}", plural(self.goal, "point"));
            let goal = DragValue::new(&mut self.goal).range(1..=most).speed(10);
            ui.add(goal.suffix(unit)).accessible_name("Goal")
        });
        row.inner.dragged() || row.inner.has_focus()
    }

    fn edit_aiming_error(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.label("Aiming error");
            let [angle, speed] = &mut self.aiming_error;
            let angle = DragValue::new(angle).range(0.1..=10.0).speed(0.02);
            ui.add(angle.suffix("°")).accessible_name("Angle error");
            let speed = DragValue::new(speed).range(0.02..=2.0).speed(0.004);
            ui.add(speed.suffix(" m/s")).accessible_name("Speed error");
        });
    }
}

impl BallTab {
    pub(super) fn designer_panel(&mut self, ui: &mut Ui) {
        ui.separator();
        let before = self.skill;
        let is_unfinished = self.skill.edit_goal(ui);
        if !is_unfinished && self.skill.goal != self.history.present().goal {
            self.record();
        }
        let highest = *self.start.level().score_range().end();
        if self.skill.goal > highest {
            let worth = counted(highest, "point");
            let warning = format!("No shot can win: the green boxes are worth {worth}.");
            ui.colored_label(theme::DANGER, warning);
        }
        self.skill.edit_aiming_error(ui);
        if self.skill != before {
            self.judge_anew();
        }
        if self.may_see {
            self.cone_odds(ui);
            ui.separator();
            if let Some(shot) = self.strategy_list(ui) {
                self.aim_at(shot);
            }
        }
    }

    fn cone_odds(&self, ui: &mut Ui) {
        let chance = self.odds().map(|odds| odds.chance().to_string());
        ui.label(format!(
            "This aim wins {}",
            chance.as_deref().unwrap_or("…")
        ))
        .on_hover_text("With a 95% confidence interval. The cone shows where the ball may go.");
    }

    /// Returns the safe shot of the strategy that was clicked.
    fn strategy_list(&self, ui: &mut Ui) -> Option<Shot> {
        let Some(strategies) = self.regions.found() else {
            ui.label("Looking for ways to win…");
            return None;
        };
        let verdict = format!("Ways to win: {}", strategies.verdict());
        ui.label(RichText::new(verdict).color(theme::TEXT));
        let mut chosen = None;
        for (number, strategy) in (1..).zip(strategies.iter().take(MAX_LISTED)) {
            let shot = Shot::from(strategy.safe.point);
            let angle = decimal(shot.angle, 0);
            let name = format!("{number}.  {angle}° at {:.1} m/s", shot.speed);
            let chance = format!("wins {:.0}%", strategy.safe_chance.estimate() * 100.0);
            let button = Button::new(name).right_text(RichText::new(chance).color(theme::GOOD));
            let share = strategy.share * 100.0;
            if ui
                .add(button.min_size([ui.available_width(), 0.0].into()))
                .on_hover_text(format!(
                    "{share:.1}% of all shots. Click to aim at its safest."
                ))
                .clicked()
            {
                chosen = Some(shot);
            }
        }
        chosen
    }
}
