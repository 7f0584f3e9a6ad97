//! What the benchmarks of shots share.

pub mod towers;

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

/// Times each case with criterion, then prints its ratio to the first.
pub fn compare(name: &str, rounds: usize, cases: &[(&str, &dyn Fn())]) {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    for (name, case) in cases {
        group.bench_function(*name, |bencher| bencher.iter(case));
    }
    group.finish();
    print_ratios(rounds, cases);
}

/// Criterion runs its cases one after the other, so a change in the machine's load skews their
/// ratio. Here they take turns, and the medians are printed.
fn print_ratios(rounds: usize, cases: &[(&str, &dyn Fn())]) {
    let time = |(_, case): &(&str, &dyn Fn())| {
        let start = Instant::now();
        case();
        start.elapsed().as_secs_f64()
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
