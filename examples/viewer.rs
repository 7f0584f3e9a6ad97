//! Writes each kind of page: a prediction, many predictions, two peers' replays, the replay of a foul
//! and a large level.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use forerun::d3::prelude::*;
use forerun::{Prediction, Replay, ReplayWriter, Rng};
use forerun_scenes::grenade::{Controls, Layout, Skirmish};
use forerun_scenes::pegs::{ANGLES, POWERS, Pegs, Shot};
use forerun_scenes::pool::{self, CUE_BALL, Pool};
use forerun_view::Viewer;
use serde::Serialize;
use serde::de::DeserializeOwned;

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
    let ours = record(&pegs, Shot::from(SHOT))?;
    let theirs = record(&pegs, Shot::from([20.5, 6.0, 0.0]))?;
    Viewer::compare(&ours, &theirs)?.save(out.join("desync.html"))?;

    // The cue ball comes back from a cushion, and stops without having hit a ball.
    let table = Pool::new(0, 0);
    let cue_ball = table.body(CUE_BALL).context("a new table has a cue ball")?;
    Viewer::replay(&record(&table, pool::Shot::plain(80.0, 0.8))?)?
        .title("A foul")
        .name("cue ball", cue_ball)
        .seen_from(Vector::new(0.2, 2.0, 0.7))
        .save(out.join("foul.html"))?;

    let mut inputs = vec![Controls::default(); TICKS];
    inputs[60] = Controls::throwing(Vector::new(9.0, 4.5, 0.0));
    let level = Skirmish::new(Layout::STANDARD)?;
    let mut viewer = Viewer::inputs_and_fields(&level, &inputs)?.name("player", level.player());
    for (index, bot) in level.bots().iter().enumerate() {
        viewer = viewer.name(&format!("bot {index}"), bot.body());
    }
    let path = out.join("large_level.html");
    viewer.title("Ten seconds among 2,000 props").save(&path)?;
    let megabytes = path.metadata()?.len() as f64 / 1e6;
    ensure!(megabytes < 5.0, "the large level's page has {megabytes} MB");

    println!(
        "Wrote five pages in {}. The large level's has {megabytes:.2} MB.",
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
fn record<S, Action>(game: &S, shot: Action) -> Result<Replay<S>>
where
    S: Simulation<Input = Option<Action>> + Serialize + DeserializeOwned,
    Action: Copy + Serialize + DeserializeOwned,
{
    let mut game = game.clone();
    let mut writer = ReplayWriter::new(Vec::new(), &game)?;
    for tick in 0..300 {
        let input = (tick == 30).then_some(shot);
        writer.record(&game, &input)?;
        game.advance(&input);
    }
    Ok(Replay::load(&writer.finish(&game)?)?)
}
