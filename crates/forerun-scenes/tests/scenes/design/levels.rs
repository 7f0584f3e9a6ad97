use std::ops::Range;
use std::path::{Path, PathBuf};

use forerun::Heatmap;
use forerun::design::{Strategies, StrategyFinder, Verdict};
use forerun_scenes::ball_shooting::{AIMING_ERROR, BallShooting, Level};

/// They only say where to look, so a few are enough.
const SAMPLES: usize = 500;
/// Enough to show that a good strategy wins more often than not.
const RUNS: u32 = 48;
const DEFAULT_RUNS: u32 = 200;

fn level_path(name: &str) -> PathBuf {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    levels.join(name).with_extension("toml")
}

fn strategies(name: &str, threshold: f32, runs: u32, seed: u64) -> (BallShooting, Strategies) {
    let level = Level::read(&level_path(name)).unwrap();
    let mut map = Heatmap::new(level.angles(), level.speeds(), seed).unwrap();
    let game = BallShooting::new(level).unwrap();
    let score = |point: [f32; 2]| game.score_of(point.into()) as f32;
    map.refine(SAMPLES, score);
    let finder = StrategyFinder::new(threshold, AIMING_ERROR).seed(seed);
    let found = finder.runs(runs).find(&map, score).unwrap();
    (game, found)
}

fn assert_three_ways_in(runs: u32, seeds: Range<u64>) {
    for seed in seeds {
        let (game, found) = strategies("default", 600.0, runs, seed);
        let mut ways = Vec::from_iter(found.iter().map(|strategy| {
            for action in [strategy.best, strategy.forgiving] {
                assert_eq!(game.score_of(action.point.into()) as f32, action.score);
            }
            assert!(*strategy.safe_chance.interval().start() > 0.5);
            match strategy.forgiving.point[0] {
                ..0.0 => "off the ground",
                ..90.0 => "direct",
                _ => "off the wall",
            }
        }));
        ways.sort_unstable();
        assert_eq!(
            ways,
            ["direct", "off the ground", "off the wall"],
            "seed {seed}: {found:#?}"
        );
    }
}

#[test]
fn the_default_level_has_three_ways_in() {
    assert_three_ways_in(RUNS, 0..1);
}

#[test]
#[ignore = "takes over a minute"]
fn the_default_level_has_three_ways_in_on_ten_seeds() {
    assert_three_ways_in(DEFAULT_RUNS, 0..10);
}

#[test]
#[ignore = "takes half a minute"]
fn the_other_levels_span_the_verdicts() {
    for (name, threshold, verdict) in [
        ("vault", 200.0, Verdict::Unsolvable),
        ("keyhole", 100.0, Verdict::PixelPerfect),
        ("lob", 300.0, Verdict::OneSolution),
        ("towers", 800.0, Verdict::Several),
    ] {
        assert_eq!(
            strategies(name, threshold, DEFAULT_RUNS, 1).1.verdict(),
            verdict,
            "{name}"
        );
    }
}
