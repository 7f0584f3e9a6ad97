//! The heatmap of all shots and its picture, both made a little on each frame.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};
use forerun::job::{Budget, Job};
use forerun::{Heatmap, Simulation};
use forerun_scenes::ball_shooting::{BallShooting, Level};
use web_time::Instant;

use crate::theme;

const SEED: u64 = 1;
/// The map is finished at this many samples.
const SAMPLES: usize = 12_000;
/// The map that is shown grows by this many samples at a time, as each such step copies it.
const STEP: usize = 64;
const PIXELS: [usize; 2] = [340, 72];
/// Painting rows of the picture takes this share of the time, and trying shots the rest.
const PAINTING_SHARE: f32 = 0.25;
const WORST: Color32 = Color32::from_rgb(128, 40, 60);
const NO_POINTS: Color32 = Color32::from_rgb(17, 23, 40);
const HALF_POINTS: Color32 = Color32::from_rgb(36, 178, 138);
const ALL_POINTS: Color32 = Color32::from_rgb(246, 250, 150);

pub(super) struct ShotMap {
    heatmap: Heatmap,
    /// The next step of `heatmap`.
    refining: Option<Box<dyn Job<Output = Heatmap>>>,
    /// The lowest and highest score that the level allows, with zero between them.
    pub(super) scale: [f32; 2],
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
        let scores = level.score_range();
        Self {
            heatmap: heatmap.expect("a valid level has valid ranges"),
            refining: None,
            scale: [*scores.start() as f32, *scores.end() as f32],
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
    pub(super) fn refine(&mut self, start: &BallShooting, budget: Budget, deadline: Instant) {
        let (meter, now) = (budget.start(), Instant::now());
        let painted_by = now
            + deadline
                .saturating_duration_since(now)
                .mul_f32(PAINTING_SHARE);
        while self.is_picture_behind() && Instant::now() < painted_by {
            self.paint_next_row();
        }
        while self.heatmap.len() < SAMPLES {
            let job = self.refining.get_or_insert_with(|| {
                let (map, start) = (self.heatmap.clone(), start.clone());
                let samples = STEP.min(SAMPLES - map.len());
                let trial =
                    move |shot: [f32; 2]| BallShooting::score_as_job(start.fork(), shot.into());
                Box::new(map.refine_as_job(samples, trial))
            });
            job.resume(&meter);
            match self.refining.take_if(|job| job.progress().is_done()) {
                Some(job) => self.heatmap = job.finish(),
                None => return,
            }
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
    pub(super) fn colour_of(&self, score: f32) -> Color32 {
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
    pub(super) fn shots(&self) -> Rect {
        let [angles, speeds] = self.heatmap.ranges();
        Rect::from_x_y_ranges(angles.start..=angles.end, speeds.end..=speeds.start)
    }

    pub(super) fn picture(&mut self, painter: &Painter, area: Rect) {
        let texture = self.texture.get_or_insert_with(|| {
            painter
                .ctx()
                .load_texture("heatmap", self.image.clone(), TextureOptions::LINEAR)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(texture.id(), area, whole, Color32::WHITE);
    }
}
