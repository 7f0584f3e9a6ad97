//! The widgets that every tab has.

use eframe::egui::{self, Align, Button, Frame, Key, Margin, ProgressBar, RichText, Ui, vec2};

use super::cost::REMEMBERED_FRAMES;
use super::foresight::Mode;
use super::layout::Layout;
use super::session::Session;
use crate::text::counted;
use crate::view::{Press, presses};
use crate::{number, theme};

const KEY_COLUMN_POINTS: f32 = 104.0;
const READOUT_POINTS: f32 = 196.0;
/// The widths of the groups in the bar along the bottom, each of which stays on one row.
const MODES_POINTS: f32 = 260.0;
const CHARGE_POINTS: f32 = 96.0;
const HORIZON_POINTS: f32 = 224.0;
const CHECK_POINTS: f32 = 144.0;
/// Kept for the count, so that the bar gains no row, and the game does not move, as that grows.
const MATCHED_POINTS: f32 = 150.0;
const SEPARATOR_POINTS: f32 = 14.0;

impl Session {
    /// The bar along the bottom.
    pub(super) fn transport(&mut self, ui: &mut Ui, layout: Layout) {
        ui.horizontal_wrapped(|ui| {
            self.time_buttons(ui);
            if layout.is_compact() {
                ui.toggle_value(&mut self.shows_settings, "Settings");
            }
            if self.shows_settings || !layout.is_compact() {
                start_group(ui, MODES_POINTS);
                self.prediction_modes(ui);
                start_group(ui, HORIZON_POINTS);
                self.horizon_slider(ui);
                start_group(
                    ui,
                    CHECK_POINTS + f32::from(self.check.is_on) * MATCHED_POINTS,
                );
                self.check_switch(ui);
            }
        });
    }

    fn time_buttons(&mut self, ui: &mut Ui) {
        let is_step_repeated = presses(ui, Key::N).contains(&Press::Repeat);
        let mut button = |name: &str, key: Key, key_name: &str| {
            let hint = RichText::new(key_name).small().color(theme::MUTED);
            let button = Button::new(name).right_text(hint).min_size(vec2(60.0, 0.0));
            ui.add(button).accessible_name(name).clicked()
                || presses(ui, key).contains(&Press::First)
        };
        let pause = if self.is_paused { "Resume" } else { "Pause" };
        if button(pause, Key::Escape, "Esc") {
            self.is_paused = !self.is_paused;
        }
        if button("Step", Key::N, "N") || is_step_repeated {
            self.step();
        }
        if button("Restart", Key::R, "R") {
            self.restart();
        }
    }

    fn prediction_modes(&mut self, ui: &mut Ui) {
        ui.label("Prediction");
        let mode = &mut self.foresight.mode;
        ui.selectable_value(mode, Mode::On, "On");
        ui.selectable_value(mode, Mode::Off, "Off");
        ui.selectable_value(mode, Mode::PowerUp, "Power-up");
        if *mode == Mode::PowerUp {
            let bar = ProgressBar::new(self.foresight.charge()).desired_width(CHARGE_POINTS);
            ui.add(bar.text("Hold Shift"));
        }
    }

    fn horizon_slider(&mut self, ui: &mut Ui) {
        let label = ui.label("Horizon");
        let range = self.about.horizon_seconds.clone();
        let slider = number::slider(&mut self.horizon_seconds, range, " s");
        ui.add(slider.fixed_decimals(1)).labelled_by(label.id);
    }

    fn check_switch(&mut self, ui: &mut Ui) {
        let switch = ui
            .checkbox(&mut self.check.is_on, "Check determinism")
            .on_hover_text("Play each tick again on a fork or a reloaded save, and compare");
        if switch.changed() {
            self.check.restart();
        }
        if let Some(failure) = self.check.failure() {
            ui.colored_label(theme::DANGER, format!("Diverged: {failure}"));
        } else if self.check.is_on {
            let matched = self.check.matched_ticks();
            ui.colored_label(theme::GOOD, format!("{} matched", counted(matched, "tick")));
        }
    }

    pub(super) fn cost_readout(&self, ui: &mut Ui) {
        // In a narrow window it would cover the last tabs.
        if ui.available_size_before_wrap().x < READOUT_POINTS {
            return;
        }
        let (mean, peak) = self.costs.milliseconds(|cost| cost.prediction);
        let (simulation, _) = self.costs.milliseconds(|cost| cost.simulation);
        let (work, _) = self.costs.milliseconds(|cost| cost.work);
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            ui.monospace(format!("prediction {mean:.2} ms a frame"))
                .on_hover_text(format!(
                    "Over the last {REMEMBERED_FRAMES} frames\n\
                     Prediction at its peak: {peak:.2} ms\n\
                     Simulation: {simulation:.2} ms\n\
                     Heatmap and other long work: {work:.2} ms"
                ));
        });
    }

    /// The panel at the side: the goal, the tab's own widgets and its keys.
    pub(super) fn side_panel(&mut self, ui: &mut Ui) {
        ui.label(RichText::new(self.about.goal).color(theme::TEXT));
        ui.add_space(4.0);
        self.tab.panel(ui);
        ui.separator();
        ui.spacing_mut().interact_size.y = 16.0;
        for (keys, effect) in self.about.controls {
            ui.horizontal_top(|ui| {
                let left = ui.cursor().left();
                key_cap(ui, keys);
                ui.add_space((left + KEY_COLUMN_POINTS - ui.cursor().left()).max(0.0));
                ui.vertical(|ui| ui.label(*effect));
            });
        }
    }
}

/// Parts the next widgets from the last: by a line if `width` is left on the row, or by a new row.
fn start_group(ui: &mut Ui, width: f32) {
    if ui.available_size_before_wrap().x < width + SEPARATOR_POINTS {
        ui.end_row();
        ui.set_row_height(ui.spacing().interact_size.y);
    } else {
        ui.separator();
    }
}

fn key_cap(ui: &mut Ui, keys: &str) {
    Frame::new()
        .fill(theme::RAISED)
        .corner_radius(4)
        .inner_margin(Margin::symmetric(6, 1))
        .show(ui, |ui| {
            ui.label(RichText::new(keys).size(12.5).color(theme::TEXT));
        });
}
