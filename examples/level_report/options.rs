//! The command line.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser};
use forerun::limits::MAX_COORDINATES;
use forerun_scenes::ball_shooting::AIMING_ERROR;
use serde::Serialize;

/// Finds the ways to win each ball-shooting level, and writes report.html and report.json.
///
/// The exit status is 1 if a level could not be read, and 3 if --fail-unsolvable applies.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// Levels in TOML
    #[arg(value_name = "LEVEL", required = true)]
    pub levels: Vec<PathBuf>,
    /// The folder for the report
    #[arg(long, value_name = "DIR", default_value = "out")]
    pub out: PathBuf,
    /// Exit with status 3 if no shot that was tried wins a level
    #[arg(long)]
    pub fail_unsolvable: bool,
    /// The least score that counts as a win [default: half the points of a level's green boxes]
    #[arg(long, value_name = "POINTS")]
    pub threshold: Option<i32>,
    #[command(flatten)]
    pub method: Method,
}

/// The settings that every level shares.
#[derive(Args, Clone, Copy, Serialize)]
pub struct Method {
    /// How many shots make each heatmap
    #[arg(long, value_name = "SHOTS", default_value_t = 4096, value_parser = sample_counts())]
    pub samples: usize,
    /// The standard deviation of the player's angle
    #[arg(long, value_name = "DEGREES", default_value_t = AIMING_ERROR[0], value_parser = deviation)]
    pub angle_error: f32,
    /// The standard deviation of the player's speed
    #[arg(long, value_name = "M/S", default_value_t = AIMING_ERROR[1], value_parser = deviation)]
    pub speed_error: f32,
    /// The seed of the heatmaps and the aiming errors
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

fn sample_counts() -> RangedU64ValueParser<usize> {
    (1..=MAX_COORDINATES as u64 / 2).into()
}

fn deviation(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok();
    number
        .filter(|number: &f32| number.is_finite() && *number >= 0.0)
        .ok_or("it must be a number, zero or more")
}
