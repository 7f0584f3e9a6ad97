//! The time to a good map of the default ball-shooting level: forerun's `Heatmap` against grids on Box2D.
//!
//! Each is compared with the exhaustive map of its own engine. The first run plays those two, and
//! keeps them beside the program. Arguments such as `200x50` name other grids to try.

mod map;
mod shot;

use anyhow::{Context, Result, ensure};
use forerun::Heatmap;
use forerun_peers::timing::{median, timed};
use forerun_scenes::ball_shooting::{BallShooting, Level};

use map::Map;
use shot::OnBox2d;

const GOAL: f64 = 0.75;
const REFERENCE_SIZE: [usize; 2] = [256, 256];
/// Angles by speeds: about the smallest square grid that reaches the goal, and the smallest of any
/// shape that was found to. One of 256 angles would play the reference's very own, and so flatter itself.
const GRIDS: [&str; 2] = ["164x164", "220x55"];
const SEEDS: usize = 3;
/// A heatmap's overlap is measured each time it has this many more samples.
const SAMPLE_STEP: usize = 256;
const MOST_SAMPLES: usize = 16_384;

fn parse_size(text: &str) -> Option<[usize; 2]> {
    let (columns, rows) = text.split_once('x')?;
    let parse = |side: &str| side.parse().ok().filter(|side| (1..=1024).contains(side));
    Some([parse(columns)?, parse(rows)?])
}

/// Refines a heatmap until it reaches the goal, and returns the seconds that the refining took.
fn time_heatmap(game: &BallShooting, reference: &Map, seed: u64) -> Result<f64> {
    let mut map = Heatmap::new(game.level().angles(), game.level().speeds(), seed)?;
    let (mut seconds, mut overlap) = (0.0, 0.0);
    while overlap < GOAL {
        ensure!(map.len() < MOST_SAMPLES, "the heatmap never gets there");
        seconds += timed(|| map.refine(SAMPLE_STEP, |point| game.score_of(point.into()) as f32)).1;
        overlap = reference.overlap(|point| map.value_at(point));
    }
    let samples = map.len();
    println!("Heatmap, seed {seed}: {samples} shots, overlap {overlap:.3}, {seconds:.1} s");
    Ok(seconds)
}

fn main() -> Result<()> {
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names.extend(GRIDS.map(String::from));
    }
    let grids = names
        .iter()
        .map(|name| parse_size(name).context("a grid is named as 200x50, with sides up to 1024"))
        .collect::<Result<Vec<_>>>()?;
    // All on the thread whose clock is read.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1);
    pool.use_current_thread().build_global()?;

    let level = Level::default();
    let game = BallShooting::new(level.clone())?;
    let mut box2d = OnBox2d::copy_of(&game);
    let program = std::env::current_exe()?;
    let file = |name| program.with_file_name(name);
    let ours = Map::kept_in(
        &file("forerun-reference"),
        &level,
        REFERENCE_SIZE,
        |point| game.score_of(point.into()) as f32,
    )?;
    let theirs = Map::kept_in(&file("box2d-reference"), &level, REFERENCE_SIZE, |point| {
        box2d.score(point)
    })?;
    println!(
        "Of all shots {:.1}% score on forerun and {:.1}% on Box2D, and the two maps overlap by {:.2}",
        100.0 * ours.scoring_share(),
        100.0 * theirs.scoring_share(),
        ours.overlap(|point| theirs.value_at(point)),
    );

    // In turns, so that a drift in the machine's speed reaches both engines.
    let (mut heatmap_seconds, mut grid_seconds) = (Vec::new(), Vec::new());
    for turn in 0..SEEDS.max(grids.len()) {
        if turn < SEEDS {
            heatmap_seconds.push(time_heatmap(&game, &ours, turn as u64)?);
        }
        if let Some(&size) = grids.get(turn) {
            let (grid, seconds) = timed(|| Map::play(&level, size, |point| box2d.score(point)));
            let overlap = theirs.overlap(|point| grid.value_at(point));
            let name = &names[turn];
            println!("Box2D, grid of {name}: overlap {overlap:.3}, {seconds:.1} s");
            grid_seconds.push(seconds);
        }
    }
    let heatmap_seconds = median(heatmap_seconds);
    for (name, seconds) in names.iter().zip(grid_seconds) {
        let share = heatmap_seconds / seconds;
        println!("The median heatmap takes {share:.2} of the time of the {name} grid");
    }
    Ok(())
}
