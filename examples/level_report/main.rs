//! Judges ball-shooting levels by their ways to win, in one HTML page and the same as JSON.

mod options;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;
use forerun_scenes::ball_shooting::{self, BallShooting, Level, SHOT_TICKS, Shot};
use forerun_view::{Colour, LevelJudge, LevelReport, Report};
use options::{Method, Options};
use serde::Serialize;

const BAD_FILE: u8 = 1;
const UNSOLVABLE: u8 = 3;

/// The report's JSON, after the options that every level shares.
#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    method: Method,
    #[serde(flatten)]
    report: &'a Report,
}

fn main() -> Result<ExitCode> {
    run(&Options::parse()).map(ExitCode::from)
}

/// Returns the exit status.
fn run(options: &Options) -> Result<u8> {
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("cannot create {}", options.out.display()))?;

    let (mut report, mut has_bad_file, mut has_unsolvable) = (Report::new(), false, false);
    for path in &options.levels {
        let (file, outcome) = (path.display().to_string(), judge(path, options));
        match &outcome {
            Ok(level) => println!("{file}: {}", level.strategy_map().verdict()),
            Err(error) => eprintln!("{file}: {error:#}"),
        }
        has_bad_file |= outcome.is_err();
        has_unsolvable |= outcome.as_ref().is_ok_and(|level| !level.is_solvable());
        report.add(&file, outcome);
    }

    let json = serde_json::to_string_pretty(&Json {
        method: options.method,
        report: &report,
    })?;
    for (name, text) in [("report.html", report.to_html()), ("report.json", json)] {
        let path = options.out.join(name);
        std::fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        println!("Wrote {}", path.display());
    }
    Ok(
        match (has_bad_file, has_unsolvable && options.fail_unsolvable) {
            (true, _) => BAD_FILE,
            (false, true) => UNSOLVABLE,
            (false, false) => 0,
        },
    )
}

fn judge(path: &Path, options: &Options) -> Result<LevelReport> {
    let (level, method) = (Level::read(path)?, options.method);
    let game = BallShooting::new(level.clone())?;
    let threshold = options.threshold.unwrap_or_else(|| level.default_goal());
    let judge = LevelJudge::new(&level.name, &game, |fork, action| {
        let shot = Some(Shot::from([action[0], action[1]]));
        fork.hold(shot).until(BallShooting::is_over).run(SHOT_TICKS)
    });
    let judge = judge
        .parameter("angle", "°", level.angles(), method.angle_error)
        .parameter("speed", "m/s", level.speeds(), method.speed_error)
        .samples(method.samples)
        .seed(method.seed)
        .style(|scene| {
            let green = scene.colour(Colour::GREEN, game.boxes(ball_shooting::Colour::Green));
            green.colour(Colour::GREY, game.boxes(ball_shooting::Colour::Grey))
        });
    Ok(judge.judge(|end| end.score() as f32, threshold as f32)?)
}
