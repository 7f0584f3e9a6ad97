//! Teaches the runner to run: searches for a key track, prints it and draws the run.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use forerun::d2::prelude::*;
use forerun_examples::{Anchor, Canvas, palette};
use forerun_scenes::runner::{
    self, GOAL_METRES, Keys, Runner, Side, TICKS_PER_MOVE, TIMELINE_TICKS, TimelineRunner,
};

const PIXELS_PER_METRE: f32 = 150.0;
const TICKS_PER_FIGURE: usize = 20;
const MOVES_PER_LINE: usize = 10;

/// Prints a key track for the runner, a word for each tenth of a second, and draws the run.
#[derive(Parser)]
struct Options {
    /// Searches for a new track with this seed, instead of showing the one that was found before.
    #[arg(long, value_name = "SEED")]
    search: Option<u64>,
    /// The folder for runner.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let options = Options::parse();
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;

    let track = match options.search {
        Some(seed) => runner::find_track(seed, |run| {
            eprintln!("tick {}: {:.2} m", run.world().tick(), run.distance());
        })?,
        None => runner::winning_track(),
    };
    let moves: Vec<String> = (track.iter().step_by(TICKS_PER_MOVE).map(Keys::to_string)).collect();
    for line in moves.chunks(MOVES_PER_LINE) {
        println!("{}", line.join(" "));
    }

    let mut game = TimelineRunner::new();
    game.set_track(&track);
    let end = game.path().end();
    eprintln!("{:?} at {:.2} m", end.outcome(), end.distance());
    let path = options.out.join("runner.png");
    picture(&mut game)?.save(&path)?;
    // Only the track goes to standard output, so that it can be redirected to a file.
    eprintln!("Wrote {}", path.display());
    Ok(())
}

fn picture(game: &mut TimelineRunner) -> Result<Canvas> {
    let [width, height] = pixel(Vector::new(GOAL_METRES + 1.0, -0.3));
    let mut canvas = Canvas::new(width as u32, height as u32)?;
    let ground = pixel(Vector::ZERO)[1];
    canvas.block([0.0, ground], [width, height], palette::FAINT);
    for metres in 0..=GOAL_METRES as u32 {
        let at = pixel(Vector::new(metres as f32, -0.15));
        canvas.text(
            &format!("{metres} m"),
            at,
            18.0,
            Anchor::Middle,
            palette::INK,
        );
    }
    let last_tick = (game.outcome()).map_or(TIMELINE_TICKS, |end| end.tick() as u32);
    for tick in (0..=last_tick).step_by(TICKS_PER_FIGURE) {
        draw_figure(&mut canvas, game.state_at(tick));
    }
    Ok(canvas)
}

fn draw_figure(canvas: &mut Canvas, runner: &Runner) {
    let world = runner.world();
    for limb in runner.limbs() {
        let colour = match limb.side {
            Side::Left => palette::GREY,
            Side::Middle => palette::INK,
            Side::Right => palette::BLUE,
        };
        for collider in world[limb.body].colliders().iter().map(|&at| &world[at]) {
            if let Some(Capsule { segment, radius }) = collider.shape().as_capsule() {
                let ends = [segment.a, segment.b].map(|end| pixel(*collider.position() * end));
                canvas.line(ends, 2.0 * radius * PIXELS_PER_METRE, colour);
            }
        }
    }
}

fn pixel(point: Vector) -> [f32; 2] {
    [point.x + 1.0, 2.2 - point.y].map(|metres| metres * PIXELS_PER_METRE)
}
