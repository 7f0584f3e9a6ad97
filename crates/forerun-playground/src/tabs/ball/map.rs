//! The heatmap of all shots, as a widget.

use std::num::NonZero;
use std::thread;

use eframe::egui::emath::RectTransform;
use eframe::egui::{
    Align2, Color32, ColorImage, CursorIcon, FontId, Painter, Rect, RichText, Sense, Stroke,
    TextureHandle, TextureOptions, Ui, pos2, vec2,
};
use forerun::Heatmap;
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};
use web_time::Instant;

use super::regions::Regions;
use crate::shell::canvas;
use crate::theme;

const SEED: u64 = 1;
/// The map is finished at this many samples.
const SAMPLES: usize = 12_000;
const PIXELS: [usize; 2] = [340, 72];
/// Painting rows of the picture takes this share of the time, and trying shots the rest.
const PAINTING_SHARE: f32 = 0.25;
const WORST: Color32 = Color32::from_rgb(128, 40, 60);
const NO_POINTS: Color32 = Color32::from_rgb(17, 23, 40);
const HALF_POINTS: Color32 = Color32::from_rgb(36, 178, 138);
const ALL_POINTS: Color32 = Color32::from_rgb(246, 250, 150);
const AXIS_POINTS: [f32; 2] = [44.0, 18.0];
const LEGEND_STEPS: u8 = 40;

/// A shot under the pointer.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) shot: Shot,
    pub(super) is_clicked: bool,
}

pub(super) struct ShotMap {
    heatmap: Heatmap,
    threads: usize,
    /// The lowest and highest score that the level allows, with zero between them.
    scale: [f32; 2],
    image: ColorImage,
    /// The rows so far of the next picture.
    draft: Vec<Color32>,
    /// How many samples there were when the newest picture was begun.
    pictured: usize,
    texture: Option<TextureHandle>,
}

impl ShotMap {
    pub(super) fn new(level: &Level) -> Self {
        let heatmap = Heatmap::new(level.angles(), level.speeds(), SEED);
        let points = level.boxes.iter().map(|piece| piece.colour.points() as f32);
        let scale = [f32::min, f32::max].map(|side| points.clone().map(|p| side(p, 0.0)).sum());
        Self {
            heatmap: heatmap.expect("a valid level has valid ranges"),
            threads: thread::available_parallelism().map_or(1, NonZero::get),
            scale,
            image: ColorImage::filled(PIXELS, theme::WELL),
            draft: Vec::new(),
            pictured: 0,
            texture: None,
        }
    }

    pub(super) fn heatmap(&self) -> &Heatmap {
        &self.heatmap
    }

    /// Paints some rows of the picture, and tries more shots.
    pub(super) fn refine(&mut self, start: &BallShooting, deadline: Instant) {
        let now = Instant::now();
        let painted_by = now + (deadline.saturating_duration_since(now)).mul_f32(PAINTING_SHARE);
        while self.is_picture_behind() && Instant::now() < painted_by {
            self.paint_next_row();
        }
        while self.heatmap.len() < SAMPLES && Instant::now() < deadline {
            let count = self.threads.min(SAMPLES - self.heatmap.len());
            self.heatmap
                .refine(count, |shot| start.score_of(shot.into()) as f32);
        }
    }

    fn is_picture_behind(&self) -> bool {
        !self.draft.is_empty() || self.pictured < self.heatmap.len()
    }

    fn paint_next_row(&mut self) {
        let [width, height] = PIXELS;
        let row = self.draft.len() / width;
        if row == 0 {
            self.pictured = self.heatmap.len();
        }
        let pixels = Rect::from_x_y_ranges(0.0..=width as f32, 0.0..=height as f32);
        let to_shot = RectTransform::from_to(pixels, self.shots());
        for column in 0..width {
            let shot = to_shot * pos2(column as f32 + 0.5, row as f32 + 0.5);
            let colour = self.colour_of(self.heatmap.value_at(shot.into()));
            self.draft.push(colour);
        }
        if row + 1 == height {
            self.image = ColorImage::new(PIXELS, std::mem::take(&mut self.draft));
            self.texture = None;
        }
    }

    /// Dark at zero, dull red below it, and ever brighter above.
    fn colour_of(&self, score: f32) -> Color32 {
        let [lowest, highest] = self.scale;
        let blend = |from: Color32, to, share: f32| from.lerp_to_gamma(to, share.clamp(0.0, 1.0));
        if score <= 0.0 {
            return blend(NO_POINTS, WORST, score / lowest.min(-1.0));
        }
        let share = 2.0 * score / highest;
        blend(
            blend(NO_POINTS, HALF_POINTS, share),
            ALL_POINTS,
            share - 1.0,
        )
    }

    /// Angles to the right and speeds upwards.
    fn shots(&self) -> Rect {
        let [angles, speeds] = self.heatmap.ranges();
        Rect::from_x_y_ranges(angles.start..=angles.end, speeds.end..=speeds.start)
    }

    /// Shows the map with a mark on `shot`. It is blank unless the player `may_see` the future.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        shot: Shot,
        regions: &Regions,
        may_see: bool,
    ) -> Option<Choice> {
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            ui.label(RichText::new("Score by angle and speed").color(theme::TEXT));
            if may_see {
                self.legend(ui);
                ui.label(format!("{} shots tried", self.heatmap.len()));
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

        let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
        let point = to_screen.inverse() * area.clamp(pointer);
        Some(Choice {
            shot: [point.x, point.y].into(),
            is_clicked: response.clicked(),
        })
    }

    fn picture(&mut self, painter: &Painter, area: Rect) {
        let texture = self.texture.get_or_insert_with(|| {
            (painter.ctx()).load_texture("heatmap", self.image.clone(), TextureOptions::LINEAR)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture.id(), area, whole, Color32::WHITE);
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
