//! The report's pictures, as PNG files in memory.

use anyhow::Result;
use forerun::Heatmap;
use forerun::design::Strategies;
use forerun_examples::palette::{INK, RED, WHITE};
use forerun_examples::{Anchor, heatmap_picture, shot_picture};
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};

const IMAGE_PIXELS: [usize; 2] = [384, 256];
const BADGE_RADIUS_PIXELS: f32 = 12.0;

/// The heatmap with each region outlined, and its number beside its most forgiving shot.
pub fn regions_png(
    level: &Level,
    map: &Heatmap,
    strategies: &Strategies,
    best: Shot,
) -> Result<Vec<u8>> {
    let (mut canvas, plot) = heatmap_picture(level, &map.image(IMAGE_PIXELS)?, best)?;
    for line in (0..strategies.len()).flat_map(|index| strategies.outline(index)) {
        canvas.line(line.map(|end| plot.pixel(end)), 1.5, WHITE);
    }
    for (number, strategy) in (1..).zip(strategies.iter()) {
        plot.mark(&mut canvas, strategy.forgiving.point, INK);
        let [x, y] = plot.pixel(strategy.forgiving.point);
        let centre = [x - 2.0 * BADGE_RADIUS_PIXELS, y];
        canvas.disc(centre, BADGE_RADIUS_PIXELS + 1.5, INK);
        canvas.disc(centre, BADGE_RADIUS_PIXELS, WHITE);
        canvas.text(&format!("{number}"), centre, 20.0, Anchor::Middle, INK);
    }
    plot.mark(&mut canvas, [best.angle, best.speed], RED);
    canvas.to_png()
}

pub fn shot_png(game: &BallShooting, shot: Shot, title: &str) -> Result<Vec<u8>> {
    shot_picture(game, &game.predict(shot), title)?.to_png()
}
