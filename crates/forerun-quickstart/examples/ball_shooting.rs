//! Maps the shots of a level, draws the best one's prediction, then plays it and compares.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use clap::builder::RangedU64ValueParser;
use forerun::d2::prelude::*;
use forerun::limits::MAX_COORDINATES;
use forerun::{Batch, Heatmap, Image, Prediction, checksum};
use forerun_scenes::ball_shooting::{self, BallShooting, Level, Shot};
use forerun_view::{Chart, Colour, Scene};
use indicatif::ProgressBar;

const IMAGE_PIXELS: [usize; 2] = [384, 256];
const SHOTS_PER_UPDATE: usize = 128;

/// Maps the score of every shot in a ball-shooting level, and plays the best one.
#[derive(Parser)]
struct Options {
    /// A level in TOML [default: the built-in level]
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// The folder for heatmap.png and best_shot.png
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
    /// How many shots the adaptive heatmap simulates
    #[arg(long, value_name = "SHOTS", default_value_t = 4096, value_parser = sample_counts())]
    samples: usize,
    /// The seed of the adaptive heatmap
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Simulate every cell of a grid with this many cells along each side instead
    #[arg(long, value_name = "CELLS", conflicts_with_all = ["samples", "seed"])]
    grid: Option<usize>,
}

fn sample_counts() -> RangedU64ValueParser<usize> {
    (1..=MAX_COORDINATES as u64 / 2).into()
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

    let (image, best) = match options.grid {
        Some(cells) => map_every_cell(&game, cells)?,
        None => map_adaptively(&game, options.samples, options.seed)?,
    };
    let shot = Shot::from(best.context("no shot has a score")?);
    let score = game.score_of(shot);
    let title = format!(
        "Best shot: {:.1} m/s at {:.1} degrees scores {score}",
        shot.speed, shot.angle
    );
    println!("{title}");

    let prediction = game.predict(shot);
    let heatmap = Chart::new(&level.name, ["launch angle (°)", "launch speed (m/s)"])
        .heatmap(&image, [level.angles(), level.speeds()])
        .dots("best shot", Colour::RED, best);
    let scene = Scene::new(&game)
        .prediction(&prediction)
        .colour(Colour::GREEN, game.boxes(ball_shooting::Colour::Green))
        .colour(Colour::GREY, game.boxes(ball_shooting::Colour::Grey))
        .title(&title);
    let pictures = [
        ("heatmap.png", heatmap.draw()?),
        ("best_shot.png", scene.draw()?),
    ];
    for (name, picture) in pictures {
        let path = options.out.join(name);
        picture.save(&path)?;
        println!("Wrote {}", path.display());
    }

    play_and_compare(&mut game, shot, &prediction)?;
    println!(
        "Played live, it scored {} and matched the prediction bit for bit.",
        game.score()
    );
    Ok(())
}

/// A map's picture, and its best point.
type Map = (Image, Option<[f32; 2]>);

fn map_adaptively(game: &BallShooting, samples: usize, seed: u64) -> Result<Map> {
    let mut map = Heatmap::new(game.level().angles(), game.level().speeds(), seed)?;
    let bar = ProgressBar::new(samples as u64);
    while map.len() < samples {
        let shots = SHOTS_PER_UPDATE.min(samples - map.len());
        map.refine(shots, |point| game.score_of(point.into()) as f32);
        bar.set_position(map.len() as u64);
    }
    bar.finish_and_clear();
    Ok((map.image(IMAGE_PIXELS)?, map.best().map(|best| best.point)))
}

fn map_every_cell(game: &BallShooting, cells: usize) -> Result<Map> {
    let bar = ProgressBar::new(cells.saturating_pow(2) as u64);
    let grid = Batch::new(game)
        .on_progress(|done| bar.set_position(done as u64))
        .grid(
            game.level().angles(),
            game.level().speeds(),
            [cells; 2],
            |fork, point| BallShooting::score_on(fork, point.into()) as f32,
        )?;
    bar.finish_and_clear();
    Ok((grid.image(), grid.best().map(|best| best.point)))
}

fn play_and_compare(
    game: &mut BallShooting,
    shot: Shot,
    prediction: &Prediction<BallShooting>,
) -> Result<()> {
    while !game.is_over() {
        game.advance(&Some(shot));
        let world = game.world();
        for trajectory in prediction.trajectories() {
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
        checksum(game)? == checksum(prediction.end())?,
        "the live shot ended in another state than predicted"
    );
    Ok(())
}
