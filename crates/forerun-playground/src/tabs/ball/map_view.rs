//! The heatmap as a widget, with its legend and axes.

use eframe::egui::emath::RectTransform;
use eframe::egui::{
    Align2, CursorIcon, FontId, Painter, PointerButton, RichText, Sense, Stroke, Ui, pos2, vec2,
};
use forerun_scenes::ball_shooting::Shot;

use super::map::ShotMap;
use super::regions::Regions;
use crate::shell::{View, canvas};
use crate::text::counted;
use crate::theme;

const AXIS_POINTS: [f32; 2] = [44.0, 18.0];
const COUNT_POINTS: f32 = 120.0;
const LEGEND_STEPS: u8 = 40;

/// A shot under the pointer.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) shot: Shot,
    pub(super) is_clicked: bool,
}

impl ShotMap {
    /// Shows the map with a mark on `shot`. It is blank unless the player `may_see` the future.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        shot: Shot,
        regions: &Regions,
        may_see: bool,
    ) -> Option<Choice> {
        ui.add_space(4.0);
        // One row whatever it holds, or the map would move under a pointer that is about to fire.
        ui.horizontal(|ui| {
            ui.label(RichText::new("Score by angle and speed").color(theme::TEXT));
            if may_see {
                self.legend(ui);
                if ui.available_width() > COUNT_POINTS {
                    ui.label(format!("{} tried", counted(self.heatmap().len(), "shot")));
                }
            }
        });
        let mut area = ui.available_rect_before_wrap();
        area.min.x += AXIS_POINTS[0];
        area.max -= vec2(14.0, AXIS_POINTS[1]);
        let response = canvas(ui, area, Sense::CLICK, "Heatmap of shots")
            .on_hover_cursor(CursorIcon::Crosshair);

        let to_screen = RectTransform::from_to(self.shots(), area);
        let painter = ui.painter();
        painter.rect_filled(area, 0.0, theme::WELL);
        if may_see {
            self.picture(painter, area);
            regions.paint(painter, &to_screen);
        }
        axes(painter, &to_screen);
        let mark = to_screen * pos2(shot.angle, shot.speed);
        painter.circle_stroke(mark, 6.0, Stroke::new(4.0, theme::WELL));
        painter.circle_stroke(mark, 6.0, Stroke::new(2.0, theme::PLAYER));

        let view = View::of(ui, &response);
        let point = to_screen.inverse() * area.clamp(view.pointer()?);
        Some(Choice {
            shot: [point.x, point.y].into(),
            is_clicked: view.was_clicked(PointerButton::Primary),
        })
    }

    fn legend(&self, ui: &mut Ui) {
        let [lowest, highest] = self.scale;
        ui.add_space(12.0);
        ui.small(format!("{lowest:.0}"));
        let (_, bar) = ui.allocate_space(vec2(2.0 * f32::from(LEGEND_STEPS), 8.0));
        for share in (0..LEGEND_STEPS).map(|step| f32::from(step) / f32::from(LEGEND_STEPS)) {
            let colour = self.colour_of(lowest + share * (highest - lowest));
            let rest = bar.split_left_right_at_fraction(share).1;
            ui.painter().rect_filled(rest, 0.0, colour);
        }
        ui.small(format!("{highest:.0}"));
        ui.add_space(12.0);
    }
}

fn axes(painter: &Painter, to_screen: &RectTransform) {
    let (shots, area) = (*to_screen.from(), *to_screen.to());
    let write = |at, anchor, text: String| {
        painter.text(at, anchor, text, FontId::proportional(11.0), theme::MUTED);
    };
    for angle in round_numbers(shots.min.x, shots.max.x, 9.0) {
        let at = pos2((to_screen * pos2(angle, 0.0)).x, area.bottom() + 3.0);
        write(at, Align2::CENTER_TOP, format!("{angle}°"));
    }
    for speed in round_numbers(shots.max.y, shots.min.y, 4.0) {
        let at = pos2(area.left() - 5.0, (to_screen * pos2(0.0, speed)).y);
        write(at, Align2::RIGHT_CENTER, format!("{speed} m/s"));
    }
}

/// About `count` round numbers from `low` to `high`.
fn round_numbers(low: f32, high: f32, count: f32) -> impl Iterator<Item = f32> {
    let steps = [0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 45.0];
    let step = steps.into_iter().find(|step| step * count >= high - low);
    let step = step.unwrap_or(90.0);
    ((low / step).ceil() as i32..=(high / step).floor() as i32).map(move |n| n as f32 * step)
}
