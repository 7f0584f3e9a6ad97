//! CMA-ES on functions whose best points are known.

use std::f32::consts::TAU;

use forerun::Scored;
use forerun::math;
use forerun::search::{Search, SearchBuilder};

use super::Cart;
use crate::support::threads::on_threads;

pub fn maximise(
    builder: SearchBuilder,
    budget: usize,
    score: impl Fn(&[f32]) -> f32 + Sync,
) -> Search {
    let mut search = builder.build().unwrap();
    // Sharing trials this cheap between threads only takes longer.
    let score = |_, point: &[f32]| score(point);
    on_threads(1, || search.run(&Cart::default(), budget, score)).unwrap();
    search
}

pub fn best(
    builder: SearchBuilder,
    budget: usize,
    score: impl Fn(&[f32]) -> f32 + Sync,
) -> Scored<Vec<f32>> {
    maximise(builder, budget, score).best().unwrap().clone()
}

pub fn cube(dimensions: usize, seed: u64) -> SearchBuilder {
    Search::builder(vec![-5.0..5.0; dimensions]).seed(seed)
}

pub fn bowl(point: &[f32]) -> f32 {
    -point.iter().map(|x| (x - 1.0) * (x - 1.0)).sum::<f32>()
}

/// Rosenbrock's narrow, curved valley. Its best point is all ones.
pub fn valley(point: &[f32]) -> f32 {
    let square = |x: f32| x * x;
    let term = |pair: &[f32]| 100.0 * square(pair[1] - square(pair[0])) + square(1.0 - pair[0]);
    -point.windows(2).map(term).sum::<f32>()
}

#[test]
fn it_follows_a_curved_valley() {
    for seed in 0..3 {
        let found = best(cube(4, seed), 4000, valley);
        assert!(found.score > -1e-6, "seed {seed}: {found:?}");
    }
}

#[test]
fn it_solves_thirty_parameters() {
    let found = best(cube(30, 0), 3000, bowl);
    assert!(found.score > -1e-3, "{found:?}");
}

#[test]
fn restarts_get_it_out_of_local_optima() {
    let ripple = |x: &f32| 10.0 * math::cos(TAU * x) - 10.0 - x * x;
    for seed in 0..3 {
        let found = best(cube(2, seed), 6000, |point| point.iter().map(ripple).sum());
        assert!(found.score > -0.01, "seed {seed}: {found:?}");
    }
}

#[test]
fn it_reaches_a_corner_and_never_leaves_the_bounds() {
    let bounds = [2.0..3.0, -1e38..1e38, 1.0..1.0_f32.next_up()];
    let found = best(Search::builder(bounds.clone()), 1500, |point| {
        assert!(
            bounds
                .iter()
                .zip(point)
                .all(|(range, value)| range.contains(value))
        );
        point[0] - point[1] / 1e38
    });
    assert!(found.score > 3.999, "{found:?}");
}

#[test]
fn a_nan_score_ranks_below_every_other() {
    for nan in [f32::NAN, -f32::NAN] {
        let mostly_nan = |point: &[f32]| if point[0] < 0.5 { nan } else { bowl(point) };
        assert!(best(cube(2, 0), 600, mostly_nan).score > -1e-4);
        let hopeless = |point: &[f32]| if point[0] < 4.0 { nan } else { -f32::INFINITY };
        assert_eq!(best(cube(2, 0), 600, hopeless).score, -f32::INFINITY);
        assert!(best(cube(2, 0), 600, |_| nan).score.is_nan());
    }
}

#[test]
fn the_result_is_never_worse_than_the_starting_point() {
    let needle = [0.123, -4.5];
    let found = best(cube(2, 0).start_from(&needle), 200, |point| {
        f32::from(point == needle)
    });
    assert_eq!(found.point, needle);
}

#[test]
fn it_finds_all_four_peaks_of_himmelblaus_function() {
    let peaks = |point: &[f32]| {
        let (x, y) = (point[0], point[1]);
        -math::hypot(x * x + y - 11.0, x + y * y - 7.0)
    };
    for seed in 0..3 {
        let mut solutions = maximise(cube(2, seed).distinct(0.1), 2500, peaks).solutions();
        assert!(solutions.is_sorted_by(|left, right| left.score >= right.score));
        solutions.retain(|solution| solution.score > -0.05);
        assert_eq!(solutions.len(), 4, "seed {seed}: {solutions:?}");
    }
    assert_eq!(maximise(cube(2, 0), 2500, peaks).solutions().len(), 1);
}

#[test]
fn many_solutions_stay_apart_and_best_first() {
    let ripple = |x: &f32| math::cos(TAU * x) - 0.01 * x * x;
    let search = maximise(cube(2, 0).distinct(0.15), 10_000, |point| {
        point.iter().map(ripple).sum()
    });
    let solutions = search.solutions();
    assert!(solutions.len() > 10, "{solutions:?}");
    assert_eq!(solutions.first(), search.best());
    for (rank, worse) in solutions.iter().enumerate() {
        for better in &solutions[..rank] {
            let gap = |axis: usize| (better.point[axis] - worse.point[axis]).abs();
            assert!(better.score >= worse.score && gap(0).max(gap(1)) >= 1.5);
        }
    }
}

#[test]
fn neither_threads_nor_splitting_the_budget_change_the_answer() {
    let run = |seed, threads, budgets: &[usize]| {
        let mut search = cube(7, seed).build().unwrap();
        for &budget in budgets {
            let run = || search.run(&Cart::default(), budget, |_, point| valley(point));
            on_threads(threads, run).unwrap();
        }
        assert_eq!(search.trials(), 500);
        search.solutions()
    };
    assert_eq!(run(1, 1, &[500]), run(1, 4, &[1, 2, 97, 400]));
    assert_ne!(run(1, 1, &[500]), run(2, 1, &[500]));
}
