//! The adaptive heatmap beside the simulations that it is made of.
//!
//! `cargo bench --bench heatmap` times it. With `-- --overlap` it instead compares the maps of the
//! shipped levels with exhaustive ones, which takes about six CPU-minutes.

mod support;

use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use criterion::{Criterion, SamplingMode};
use forerun::{Batch, Grid, Heatmap, Scored};
use forerun_scenes::ball_shooting::{BallShooting, Level};

const LEVELS: [&str; 4] = ["keyhole", "lob", "default", "towers"];
const SAMPLES: usize = 4096;
/// Every sample would take too long to time, so one in this many stands for them.
const TIMED_SHOT_STRIDE: usize = 32;
const SEEDS: u64 = 3;

fn game(name: &str) -> BallShooting {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("crates/forerun-scenes/levels");
    BallShooting::new(Level::read(&levels.join(name).with_extension("toml")).unwrap()).unwrap()
}

fn heatmap(game: &BallShooting, seed: u64, score: impl Fn([f32; 2]) -> f32 + Sync) -> Heatmap {
    let mut map = Heatmap::new(game.level().angles(), game.level().speeds(), seed).unwrap();
    map.refine(SAMPLES, score);
    map
}

fn simulated_heatmap(game: &BallShooting, seed: u64) -> Heatmap {
    heatmap(game, seed, |point| game.score_of(point.into()) as f32)
}

/// The overhead is `sampler_alone` over 32 times `one_shot_in_32`.
fn overhead(criterion: &mut Criterion) {
    let game = game("default");
    let map = simulated_heatmap(&game, 0);
    // The same seed asks for the same points, so their scores can be looked up.
    let scores: HashMap<[u32; 2], f32> = map
        .samples()
        .map(|Scored { point, score }| (point.map(f32::to_bits), score))
        .collect();
    let one_thread = support::pool(1);

    let mut group = criterion.benchmark_group("heatmap_of_4096");
    group.sampling_mode(SamplingMode::Flat);
    group.bench_function("one_shot_in_32", |bencher| {
        let shots = || map.samples().step_by(TIMED_SHOT_STRIDE);
        bencher.iter(|| {
            shots()
                .map(|shot| game.score_of(shot.point.into()))
                .sum::<i32>()
        });
    });
    group.bench_function("sampler_alone", |bencher| {
        let look_up = |point: [f32; 2]| scores[&point.map(f32::to_bits)];
        bencher.iter(|| one_thread.install(|| heatmap(&game, 0, look_up)));
    });
    group.bench_function("image_128_by_128", |bencher| {
        bencher.iter(|| one_thread.install(|| map.image([128, 128])));
    });
    group.finish();
}

/// The sum of the lesser scores over the sum of the greater, with negative ones raised to zero.
fn overlap(truth: &Grid, estimate: impl Fn([f32; 2]) -> f32) -> f64 {
    let (mut lesser, mut greater) = (0.0, 0.0);
    for Scored { point, score } in truth.samples() {
        let [a, b] = [score, estimate(point)].map(|score| f64::from(score.max(0.0)));
        lesser += a.min(b);
        greater += a.max(b);
    }
    lesser / greater
}

fn print_overlaps() {
    for name in LEVELS {
        let game = game(name);
        let grid = |side: usize| {
            let (angles, speeds) = (game.level().angles(), game.level().speeds());
            let score = |fork, point: [f32; 2]| BallShooting::score_on(fork, point.into()) as f32;
            Batch::new(&game)
                .grid(angles, speeds, [side; 2], score)
                .unwrap()
        };
        let truth = grid(256);
        let scoring = truth.samples().filter(|cell| cell.score > 0.0).count();
        println!("{name}: {scoring} of 65536 cells score");
        let report = |label: String, start: Instant, estimate: &dyn Fn([f32; 2]) -> f32| {
            let time = start.elapsed();
            println!(
                "  {label:24} {:.3} in {time:.1?}",
                overlap(&truth, estimate)
            );
        };
        for side in [64, 128] {
            let (start, uniform) = (Instant::now(), grid(side));
            report(format!("grid of {}", side * side), start, &|point| {
                uniform.value_at(point)
            });
        }
        for seed in 0..SEEDS {
            let (start, map) = (Instant::now(), simulated_heatmap(&game, seed));
            report(format!("{SAMPLES} samples, seed {seed}"), start, &|point| {
                map.value_at(point)
            });
        }
    }
}

fn main() {
    if std::env::args().any(|argument| argument == "--overlap") {
        return print_overlaps();
    }
    let mut criterion = support::criterion(10, 2);
    overhead(&mut criterion);
    criterion.final_summary();
}
