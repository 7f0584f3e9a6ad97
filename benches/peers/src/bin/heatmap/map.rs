//! Grids of scores, and how well a map matches one.

use std::path::Path;

use anyhow::Result;
use forerun_scenes::ball_shooting::Level;

/// Of a reference that is read from a file, one cell in this many is played again.
const CHECKED_CELL_STRIDE: usize = 97;

/// A score for each cell of a level's angles and speeds. Unlike `forerun::Grid`, any engine fills it.
pub struct Map<'a> {
    level: &'a Level,
    size: [usize; 2],
    scores: Vec<f32>,
}

impl<'a> Map<'a> {
    /// Scores the centre of each of `[angles, speeds]` cells.
    pub fn play(level: &'a Level, size: [usize; 2], score: impl FnMut([f32; 2]) -> f32) -> Self {
        Self {
            level,
            size,
            scores: centres(level, size).map(score).collect(),
        }
    }

    /// [`play`](Self::play), unless `file` has the map from an earlier run and a sample of its cells
    /// still score the same.
    pub fn kept_in(
        file: &Path,
        level: &'a Level,
        size: [usize; 2],
        mut score: impl FnMut([f32; 2]) -> f32,
    ) -> Result<Self> {
        let bytes = std::fs::read(file).unwrap_or_default();
        if let Ok(scores) = forerun::load::<Vec<f32>>(&bytes) {
            let mut sample = centres(level, size)
                .zip(&scores)
                .step_by(CHECKED_CELL_STRIDE);
            if scores.len() == size[0] * size[1] && sample.all(|(at, &kept)| score(at) == kept) {
                return Ok(Self {
                    level,
                    size,
                    scores,
                });
            }
        }
        let map = Self::play(level, size, score);
        std::fs::write(file, forerun::save(&map.scores)?)?;
        Ok(map)
    }

    /// The score of the cell that holds `point`.
    pub fn value_at(&self, point: [f32; 2]) -> f32 {
        let ranges = [self.level.angle, self.level.speed];
        let [column, row] = [0, 1].map(|axis| {
            let [low, high] = ranges[axis];
            ((point[axis] - low) / (high - low) * self.size[axis] as f32) as usize
        });
        self.scores[row * self.size[0] + column]
    }

    /// At these cells' centres, the sum of the lesser scores over the sum of the greater, with
    /// negative ones raised to zero.
    pub fn overlap(&self, estimate: impl Fn([f32; 2]) -> f32) -> f64 {
        let pairs = centres(self.level, self.size)
            .zip(&self.scores)
            .map(|(point, &score)| [score, estimate(point)].map(|score| f64::from(score.max(0.0))));
        let (lesser, greater) = pairs.fold((0.0, 0.0), |(lesser, greater), [a, b]| {
            (lesser + a.min(b), greater + a.max(b))
        });
        lesser / greater
    }

    /// The share of cells with a positive score.
    pub fn scoring_share(&self) -> f64 {
        let scoring = self.scores.iter().filter(|&&score| score > 0.0);
        scoring.count() as f64 / self.scores.len() as f64
    }
}

fn centres(level: &Level, [columns, rows]: [usize; 2]) -> impl Iterator<Item = [f32; 2]> {
    let along = |[low, high]: [f32; 2], count: usize| {
        (0..count).map(move |cell| low + (high - low) * ((cell as f32 + 0.5) / count as f32))
    };
    along(level.speed, rows)
        .flat_map(move |speed| along(level.angle, columns).map(move |angle| [angle, speed]))
}
