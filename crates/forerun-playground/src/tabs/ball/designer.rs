//! The part of the side panel that judges the level.

use eframe::egui::{Button, RichText, Ui};
use forerun_scenes::ball_shooting::Shot;

use super::BallTab;
use super::design::Design;
use crate::text::{counted, decimal};
use crate::theme;

/// The list shows only the largest strategies.
const MAX_LISTED: usize = 8;

impl BallTab {
    pub(super) fn designer_panel(&mut self, ui: &mut Ui) {
        ui.separator();
        let before = self.skill;
        if self.skill.edit_goal(ui, self.history.present().goal()) {
            self.history.record(Design {
                level: self.start.level().clone(),
                set_goal: Some(self.skill.goal),
            });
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
