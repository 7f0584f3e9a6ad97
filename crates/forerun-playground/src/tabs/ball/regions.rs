//! The distinct ways to win, from the heatmap.

use std::thread::{self, JoinHandle};

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, FontId, Painter, Stroke, vec2};
use forerun::Heatmap;
use forerun::design::{Strategies, StrategyFinder};
use forerun_scenes::ball_shooting::BallShooting;
use web_time::Instant;

use super::rehearsal::Rehearsal;
use crate::theme;

/// The search starts once the heatmap has this many samples.
const MIN_SAMPLES: usize = 4096;
const RUNS: u32 = 100;

type Pass = (Rehearsal<f32>, Option<Strategies>);

pub(super) struct Regions {
    finder: StrategyFinder,
    scores: Rehearsal<f32>,
    /// Even with every score known, a pass surveys the whole map, which takes a few frames.
    pass: Option<JoinHandle<Pass>>,
    found: Option<Strategies>,
    /// The borders of all the regions, in degrees and m/s.
    outlines: Vec<[[f32; 2]; 2]>,
}

impl Regions {
    pub(super) fn new(finder: StrategyFinder) -> Self {
        Self {
            finder: finder.runs(RUNS),
            scores: Rehearsal::default(),
            pass: None,
            found: None,
            outlines: Vec::new(),
        }
    }

    pub(super) fn found(&self) -> Option<&Strategies> {
        self.found.as_ref()
    }

    /// Whether there is work to do on `map`, which must then stay as it is.
    pub(super) fn is_due(&self, map: &Heatmap) -> bool {
        self.found.is_none() && map.len() >= MIN_SAMPLES
    }

    pub(super) fn work(&mut self, start: &BallShooting, map: &Heatmap, deadline: Instant) {
        if let Some(pass) = self.pass.take_if(|pass| pass.is_finished()) {
            self.finish(pass.join().expect("the finder does not panic"));
        } else if !self.scores.is_complete() {
            let score = |shot: [f32; 2]| start.score_of(shot.into()) as f32;
            self.scores.catch_up(deadline, score);
        } else if self.pass.is_none() {
            let (finder, map) = (self.finder.clone(), map.clone());
            let scores = std::mem::take(&mut self.scores);
            let pass = move || {
                let found = finder.find(&map, |shot| *scores.get(shot).unwrap_or(&f32::NAN));
                (scores, found.ok())
            };
            if cfg!(target_arch = "wasm32") {
                self.finish(pass());
            } else {
                self.pass = Some(thread::spawn(pass));
            }
        }
    }

    fn finish(&mut self, (mut scores, found): Pass) {
        self.found = found.filter(|_| scores.is_complete());
        self.scores = scores;
        if let Some(found) = &self.found {
            self.outlines = (0..found.len())
                .flat_map(|index| found.outline(index))
                .collect();
        }
    }

    /// Outlines each region on the heatmap, and numbers its most forgiving shot.
    pub(super) fn paint(&self, painter: &Painter, to_screen: &RectTransform) {
        let place = |point: [f32; 2]| to_screen.transform_pos(point.into());
        let stroke = Stroke::new(1.0, Color32::WHITE);
        for line in &self.outlines {
            // Not `line_segment`, which snaps to pixels and so loses lines this short.
            painter.line(line.map(place).to_vec(), stroke);
        }
        for (number, strategy) in (1..).zip(self.found.as_deref().unwrap_or_default()) {
            let safest = place(strategy.forgiving.point);
            let badge = to_screen.to().shrink(9.0).clamp(safest + vec2(24.0, -14.0));
            painter.line_segment([safest, badge], stroke);
            painter.circle_filled(badge, 8.0, Color32::WHITE);
            let font = FontId::proportional(12.0);
            painter.text(badge, Align2::CENTER_CENTER, number, font, theme::WELL);
        }
    }
}
