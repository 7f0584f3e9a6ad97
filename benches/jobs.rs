//! How long a job's slices of 2 ms really take, and what slicing adds to the whole.
//!
//! All of it runs on one thread. That thread's CPU time is held to the targets, as the wall clock
//! also counts the time that other programs take.

mod support;

use std::hint::black_box;
use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use forerun::design::{StrategyFinder, WinningRun};
use forerun::job::{Budget, Job};
use forerun::prelude::*;
use forerun::search::Search;
use forerun::{Batch, Fork, Heatmap, Prediction, Rng};
use forerun_scenes::ball_shooting::{AIMING_ERROR, BallShooting, Level, Shot};
use forerun_scenes::platformer::{Feel, Platformer, Status, winning_run};

const SLICE: Duration = Duration::from_millis(2);
const MOST_MILLISECONDS: f64 = 2.5;
const MOST_RATIO: f64 = 1.1;
const ROUNDS: usize = 9;
/// The rest of a frame pushes the job out of the nearer caches. Writing this much stands for it.
const FRAME_BYTES: usize = 4 << 20;

/// Milliseconds of the thread's CPU time, and of the wall clock.
type Times = [f64; 2];

fn timed<T>(work: impl FnOnce() -> T) -> (T, Times) {
    let (cpu, wall) = (ThreadTime::now(), Instant::now());
    let result = black_box(work());
    let times = [cpu.elapsed(), wall.elapsed()];
    (result, times.map(|time| time.as_secs_f64() * 1e3))
}

fn percentile(values: impl Iterator<Item = f64>, percent: usize) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[(values.len() * percent).div_ceil(100) - 1]
}

/// The times of each frame, of which the first also makes the job. `frame` says if it is done.
fn frames<J>(start: impl Fn() -> J, frame: impl Fn(&mut J) -> bool) -> Vec<Times> {
    let (mut job, mut frames, mut memory) = (None, Vec::new(), vec![0_u8; FRAME_BYTES]);
    loop {
        let (is_done, times) = timed(|| frame(job.get_or_insert_with(&start)));
        frames.push(times);
        if is_done {
            return frames;
        }
        memory
            .iter_mut()
            .for_each(|byte| *byte = byte.wrapping_add(1));
        black_box(&memory);
    }
}

fn slice(job: &mut impl Job) -> bool {
    job.work(Budget::time(SLICE).unwrap()).is_done()
}

/// Prints a line for each clock, and returns whether CPU time meets the targets.
fn compare<T, J>(
    name: &str,
    blocking: impl Fn() -> T,
    start: impl Fn() -> J,
    frame: impl Fn(&mut J) -> bool,
) -> bool {
    let rounds = [(); ROUNDS].map(|()| (timed(&blocking).1, frames(&start, &frame)));
    let [cpu, _] = [(0, "CPU"), (1, "wall")].map(|(clock, clock_name)| {
        let slices = || {
            rounds
                .iter()
                .flat_map(|round| &round.1)
                .map(|times| times[clock])
        };
        let ratios = rounds.iter().map(|(whole, frames)| {
            frames.iter().map(|times| times[clock]).sum::<f64>() / whole[clock]
        });
        let [median, p99, most] = [50, 99, 100].map(|percent| percentile(slices(), percent));
        let (ratio, count) = (percentile(ratios, 50), slices().count());
        println!(
            "{name:<16}{clock_name:<5}{count:>5} slices: median {median:.2} ms, 99% {p99:.2} ms, \
             longest {most:.2} ms; {ratio:.3} times the blocking call"
        );
        p99 < MOST_MILLISECONDS && ratio <= MOST_RATIO
    });
    cpu
}

/// A search for the best shot, whose best so far is read on every frame.
fn hint(game: &BallShooting) -> bool {
    const SHOTS: usize = 400;
    let ranges = [game.level().angles(), game.level().speeds()];
    let search = || Search::builder(ranges.clone()).build().unwrap();
    let shot = |point: &[f32]| Shot::from([point[0], point[1]]);
    let score = |fork, point: &[f32]| BallShooting::score_on(fork, shot(point)) as f32;
    let trial = |fork, point: &[f32]| BallShooting::score_as_job(fork, shot(point));
    compare(
        "hint",
        || search().run(game, SHOTS, score),
        || search().run_as_job(game, SHOTS, trial).unwrap(),
        |job| black_box((slice(job), job.answer())).0,
    )
}

fn maps(game: &BallShooting) {
    let score = |point: [f32; 2]| game.score_of(point.into()) as f32;
    let trial = |point: [f32; 2]| BallShooting::score_as_job(game.fork(), point.into());
    let mut map = Heatmap::new(game.level().angles(), game.level().speeds(), 0).unwrap();
    map.refine(4096, score);
    compare(
        "heatmap",
        || map.clone().refine(256, score),
        || map.clone().refine_as_job(256, trial),
        slice,
    );
    let size = [256; 2];
    let job = || map.image_as_job(size).unwrap();
    compare("picture", || map.image(size), job, slice);
    let finder = StrategyFinder::new(600.0, AIMING_ERROR).runs(20);
    let job = || finder.find_as_job(&map, trial).unwrap();
    compare("strategies", || finder.find(&map, score), job, slice);
}

fn odds(game: &BallShooting) {
    let shoot = |fork: Fork<BallShooting>, rng: &mut Rng| {
        let shot = Shot::from([20.0 + AIMING_ERROR[0] * rng.normal(), 14.0]);
        BallShooting::play_out_as_job(fork.track([game.ball()]), shot)
    };
    let wins = |future: &Prediction<BallShooting>| future.end().score() >= 600;
    let batch = Batch::new(game);
    compare(
        "odds",
        || batch.odds(100, 0, |fork, rng| shoot(fork, rng).finish(), wins),
        || batch.odds_as_job(100, 0, shoot, wins).unwrap(),
        slice,
    );
}

fn timing_windows() {
    let (game, keys) = (Platformer::new(Feel::default(), 0).unwrap(), winning_run());
    let run = WinningRun::new(&game, &keys, |game| game.status() == Status::Won).unwrap();
    let job = || run.windows_as_job(10).unwrap();
    compare("timing windows", || run.windows(10), job, slice);
}

fn main() {
    let game = BallShooting::new(Level::default()).unwrap();
    let meets_targets = support::pool(1).install(|| {
        let meets_targets = hint(&game);
        maps(&game);
        odds(&game);
        timing_windows();
        meets_targets
    });
    assert!(meets_targets, "the hint missed its targets");
}
