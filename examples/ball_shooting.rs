//! Scores every shot of a level, draws the best one's future, then plays it and compares.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::d2::prelude::*;
use forerun::{Batch, Prediction, checksum};
use forerun_examples::{heatmap_picture, shot_picture};
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};
use indicatif::ProgressBar;

/// Maps the score of every shot in a ball-shooting level, and plays the best one.
#[derive(Parser)]
struct Options {
    /// A level in TOML [default: the built-in level]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// The folder for heatmap.png and best_shot.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// Cells along each side of the grid
    #[arg(long, value_name = "CELLS", default_value_t = 128)]
    grid: usize,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let level = match &options.level {
        Some(path) => {
            Level::read(path).with_context(|| format!("in the level {}", path.display()))?
        }
        None => Level::default(),
    };
    let mut game = BallShooting::new(level.clone())?;
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;

    let bar = ProgressBar::new(options.grid.saturating_pow(2) as u64);
    let grid = Batch::new(&game)
        .on_progress(|done| bar.set_position(done as u64))
        .grid(
            level.angles(),
            level.speeds(),
            [options.grid; 2],
            |fork, point| BallShooting::score_on(fork, point.into()) as f32,
        )?;
    bar.finish_and_clear();

    let (best, score) = grid.best().context("no shot has a score")?;
    let shot = Shot::from(best);
    let title = format!(
        "Best shot: {:.1} m/s at {:.1} degrees scores {score}",
        shot.speed, shot.angle
    );
    println!("{title}");

    let future = game.predict(shot);
    let pictures = [
        (
            "heatmap.png",
            heatmap_picture(&level, &grid.image(), shot)?.0,
        ),
        ("best_shot.png", shot_picture(&game, &future, &title)?),
    ];
    for (name, picture) in pictures {
        let path = options.out.join(name);
        picture.save(&path)?;
        println!("Wrote {}", path.display());
    }

    play_and_compare(&mut game, shot, &future)?;
    println!(
        "Played live, it scored {} and matched the prediction bit for bit.",
        game.score()
    );
    Ok(())
}

fn play_and_compare(
    game: &mut BallShooting,
    shot: Shot,
    future: &Prediction<BallShooting>,
) -> Result<()> {
    while !game.is_over() {
        game.advance(&Some(shot));
        let world = game.world();
        for trajectory in future.trajectories() {
            let predicted = trajectory.at_tick(world.tick()).map(|sample| sample.pose);
            let played = *world[trajectory.body()].position();
            ensure!(
                predicted == Some(played),
                "the live shot left the prediction at tick {}",
                world.tick()
            );
        }
    }
    ensure!(
        checksum(game)? == checksum(future.end())?,
        "the live shot ended in another state than predicted"
    );
    Ok(())
}
