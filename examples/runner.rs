//! Teaches the runner to run: searches for a key track, prints it and draws the run.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Parser;
use forerun::d2::prelude::*;
use forerun_scenes::runner::{
    self, GOAL_METRES, Keys, Side, TICKS_PER_MOVE, TIMELINE_TICKS, TimelineRunner,
};
use forerun_view::{Colour, Picture, Scene};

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
    let moves: Vec<String> = track
        .iter()
        .step_by(TICKS_PER_MOVE)
        .map(Keys::to_string)
        .collect();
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

fn picture(game: &mut TimelineRunner) -> Result<Picture> {
    let start = game.state_at(0);
    let left = start.limbs().iter().filter(|limb| limb.side == Side::Left);
    let mut scene = Scene::new(start).colour(Colour::ORANGE, left.map(|limb| limb.body));
    let last_tick = game
        .outcome()
        .map_or(TIMELINE_TICKS, |end| end.tick() as u32);
    for tick in (0..=last_tick).step_by(TICKS_PER_FIGURE) {
        scene = scene.poses(game.state_at(tick));
    }
    let middle = Vector::new(GOAL_METRES / 2.0, 1.0);
    Ok(scene
        .around(middle, GOAL_METRES + 2.0)
        .size([1440, 320])
        .draw()?)
}
