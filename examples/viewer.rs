//! Writes each kind of page: a prediction, many predictions, two peers' replays and a large level.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use forerun::d3::prelude::*;
use forerun::{Prediction, Replay, ReplayWriter, Rng};
use forerun_scenes::grenade::{Controls, Layout, Skirmish};
use forerun_scenes::pegs::{ANGLES, POWERS, Pegs, Shot};
use forerun_view::Viewer;

const PREDICTIONS: usize = 200;
const SHOT: [f32; 3] = [20.0, 6.0, 0.0];
/// Ten seconds.
const TICKS: usize = 600;

/// Writes pages that play predictions and replays. Open them in a browser.
#[derive(Parser)]
struct Options {
    /// The folder for the pages
    #[arg(long, value_name = "DIR", default_value = "out")]
    out: PathBuf,
}

fn main() -> Result<()> {
    let out = Options::parse().out;
    let pegs = Pegs::new(0);

    let viewer = Viewer::prediction(&pegs, &predict(&pegs, SHOT))?;
    viewer
        .name("paddle", pegs.paddle())
        .save(out.join("prediction.html"))?;

    let mut rng = Rng::new(0);
    let predictions = (0..PREDICTIONS).map(|_| {
        let (angle, power) = (rng.range(ANGLES), rng.range(POWERS));
        let prediction = predict(&pegs, [angle, power, 0.0]);
        ([angle, power, prediction.end().score() as f32], prediction)
    });
    let viewer = Viewer::many_predictions(&pegs, &["angle", "power", "pegs"], predictions)?;
    viewer
        .name("paddle", pegs.paddle())
        .save(out.join("predictions.html"))?;

    // The second peer got another angle for the shot.
    let (ours, theirs) = (record(&pegs, SHOT)?, record(&pegs, [20.5, 6.0, 0.0])?);
    Viewer::compare(&ours, &theirs)?.save(out.join("desync.html"))?;

    let mut inputs = vec![Controls::default(); TICKS];
    inputs[60] = Controls::throwing(Vector::new(9.0, 4.5, 0.0));
    let viewer = Viewer::inputs(&Skirmish::new(Layout::STANDARD)?, &inputs)?;
    let path = out.join("large_level.html");
    viewer.title("Ten seconds among 2,000 props").save(&path)?;
    let megabytes = path.metadata()?.len() as f64 / 1e6;
    ensure!(megabytes < 5.0, "the large level's page has {megabytes} MB");

    println!(
        "Wrote four pages in {}. The large level's has {megabytes:.2} MB.",
        out.display()
    );
    Ok(())
}

fn predict(game: &Pegs, shot: [f32; 3]) -> Prediction<Pegs> {
    let fork = game.fork().hold(Some(shot.into()));
    let prediction = fork.until(Pegs::is_between_shots).run(1000);
    prediction.expect("a shot is within every limit")
}

/// Five seconds, with a shot on tick 30.
fn record(game: &Pegs, shot: [f32; 3]) -> Result<Replay<Pegs>> {
    let mut game = game.clone();
    let mut writer = ReplayWriter::new(Vec::new(), &game)?;
    for tick in 0..300 {
        let input = (tick == 30).then(|| Shot::from(shot));
        writer.record(&game, &input)?;
        game.advance(&input);
    }
    Ok(Replay::load(&writer.finish(&game)?)?)
}
