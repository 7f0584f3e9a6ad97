//! The distinct ways to win, from the heatmap.

use eframe::egui::emath::RectTransform;
use eframe::egui::{Align2, Color32, FontId, Painter, Stroke, vec2};
use forerun::design::{Strategies, StrategyFinder};
use forerun::job::{Budget, Job};
use forerun::{Heatmap, Simulation};
use forerun_scenes::ball_shooting::BallShooting;

use crate::theme;

/// The search starts once the heatmap has this many samples.
const MIN_SAMPLES: usize = 4096;
const RUNS: u32 = 100;

pub(super) struct Regions {
    finder: StrategyFinder,
    finding: Option<Box<dyn Job<Output = Strategies>>>,
    found: Option<Strategies>,
    /// The borders of all the regions, in degrees and m/s.
    outlines: Vec<[[f32; 2]; 2]>,
}

impl Regions {
    pub(super) fn new(finder: StrategyFinder) -> Self {
        Self {
            finder: finder.runs(RUNS),
            finding: None,
            found: None,
            outlines: Vec::new(),
        }
    }

    pub(super) fn found(&self) -> Option<&Strategies> {
        self.found.as_ref()
    }

    /// Whether there is work to do on `map`.
    pub(super) fn is_due(&self, map: &Heatmap) -> bool {
        self.found.is_none() && map.len() >= MIN_SAMPLES
    }

    pub(super) fn work(&mut self, start: &BallShooting, map: &Heatmap, budget: Budget) {
        let job = self.finding.get_or_insert_with(|| {
            let start = start.clone();
            let trial = move |shot: [f32; 2]| BallShooting::score_as_job(start.fork(), shot.into());
            let job = self.finder.find_as_job(map, trial);
            Box::new(job.expect("the panel keeps the settings in range"))
        });
        if job.work(budget).is_done() {
            self.found = self.finding.take().map(Job::finish);
        }
        if let Some(found) = &self.found {
            self.outlines = (0..found.len())
                .flat_map(|index| found.outline(index))
                .collect();
        }
    }

    /// Outlines each region on the heatmap, and numbers its safe shot.
    pub(super) fn paint(&self, painter: &Painter, to_screen: &RectTransform) {
        let place = |point: [f32; 2]| to_screen.transform_pos(point.into());
        let stroke = Stroke::new(1.0, Color32::WHITE);
        for line in &self.outlines {
            // Not `line_segment`, which snaps to pixels and so loses lines this short.
            painter.line(line.map(place).to_vec(), stroke);
        }
        for (number, strategy) in (1..).zip(self.found.as_deref().unwrap_or_default()) {
            let safest = place(strategy.safe.point);
            let badge = to_screen.to().shrink(9.0).clamp(safest + vec2(24.0, -14.0));
            painter.line_segment([safest, badge], stroke);
            painter.circle_filled(badge, 8.0, Color32::WHITE);
            let font = FontId::proportional(12.0);
            painter.text(badge, Align2::CENTER_CENTER, number, font, theme::WELL);
        }
    }
}
