//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod towers;

use std::time::{Duration, Instant};

use cpu_time::ThreadTime;
use criterion::{Criterion, SamplingMode};
use rayon::{ThreadPool, ThreadPoolBuilder};

const WARM_UP: Duration = Duration::from_millis(300);

/// Takes `samples` samples of each case in about `seconds`, unless the command line says otherwise.
pub fn criterion(samples: usize, seconds: u64) -> Criterion {
    Criterion::default()
        .sample_size(samples)
        .warm_up_time(WARM_UP)
        .measurement_time(Duration::from_secs(seconds))
        .configure_from_args()
}

pub fn pool(threads: usize) -> ThreadPool {
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    pool.build().expect("threads can be started")
}

/// Times a case that takes milliseconds or more, as `group/name`.
pub fn time(criterion: &mut Criterion, group: &str, name: &str, mut case: impl FnMut()) {
    criterion
        .benchmark_group(group)
        .sampling_mode(SamplingMode::Flat)
        .bench_function(name, |bencher| bencher.iter(&mut case));
}

/// Times each case with criterion, then prints its ratio to the first.
pub fn compare(group: &str, rounds: usize, cases: &[(&str, &dyn Fn())]) {
    let mut criterion = criterion(10, 1);
    for (name, case) in cases {
        time(&mut criterion, group, name, case);
    }
    print_ratios(rounds, cases);
}

/// Criterion runs its cases one after the other, so a change in the machine's load skews their
/// ratio. Here they take turns, and the medians are printed.
pub fn print_ratios(rounds: usize, cases: &[(&str, &dyn Fn())]) {
    let start = Instant::now();
    print_ratios_by(&|| start.elapsed(), rounds, cases);
}

/// The same in CPU time, for cases that run on one thread.
pub fn print_cpu_ratios(rounds: usize, cases: &[(&str, &dyn Fn())]) {
    print_ratios_by(&|| ThreadTime::now().as_duration(), rounds, cases);
}

fn print_ratios_by(clock: &dyn Fn() -> Duration, rounds: usize, cases: &[(&str, &dyn Fn())]) {
    let time = |(_, case): &(&str, &dyn Fn())| {
        let start = clock();
        case();
        (clock() - start).as_secs_f64()
    };
    let rounds: Vec<Vec<f64>> = (0..rounds)
        .map(|_| cases.iter().map(time).collect())
        .collect();
    let median = |of: &dyn Fn(&Vec<f64>) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    for (index, (name, _)) in cases.iter().enumerate() {
        let (seconds, ratio) = (
            median(&|round| round[index]),
            median(&|round| round[index] / round[0]),
        );
        println!(
            "{name:<40} {:>9.2} ms {ratio:>6.2} times `{}`",
            seconds * 1000.0,
            cases[0].0
        );
    }
}
