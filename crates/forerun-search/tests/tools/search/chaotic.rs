//! The search for a chaotic score, against random sampling.

use forerun::Rng;

use super::one_shot::{best, bowl, cube, maximise};
use crate::support::seeds::seeds;

const RUNS: u64 = 200;

/// Over many runs, the share in which the search beats as many random samples. A tie counts half.
/// For two equal methods it is 0.5, with a deviation of at most 0.035.
fn share_won(seed: u64, trials: usize, score: fn(u64, &[f32]) -> f32) -> f32 {
    let outcome = |run: u64| {
        let searched = best(cube(2, run).chaotic(), trials, |point| score(run, point)).score;
        let mut rng = Rng::for_sample(run, 1);
        let sample = |_| score(run, &[(); 2].map(|()| rng.range(-5.0..5.0)));
        let sampled = (0..trials).map(sample).fold(f32::MIN, f32::max);
        (f32::from(searched > sampled) + f32::from(searched >= sampled)) / 2.0
    };
    (0..RUNS).map(|run| outcome(seed * RUNS + run)).sum::<f32>() / RUNS as f32
}

/// An unrelated score for each square of side `1 / fineness`.
fn noise(run: u64, point: &[f32], fineness: f32) -> f32 {
    let cell = |axis: usize| ((point[axis] + 5.0) * fineness) as u64;
    Rng::for_sample(run, cell(0) << 32 | cell(1)).unit()
}

#[test]
fn it_keeps_up_with_random_sampling_where_there_is_nothing_to_learn() {
    for seed in seeds(1) {
        let fine = share_won(seed, 300, |run, point| noise(run, point, 1e6));
        let coarse = share_won(seed, 300, |run, point| noise(run, point, 5.0));
        assert!(fine > 0.33 && coarse > 0.33, "{fine} and {coarse}");
    }
}

#[test]
fn it_beats_random_sampling_where_close_shots_share_their_first_bounces() {
    let bounces = |run, point: &[f32]| {
        let finenesses = [1.0, 5.0, 25.0, 125.0, 625.0];
        finenesses
            .map(|fineness| noise(run, point, fineness))
            .iter()
            .sum()
    };
    for seed in seeds(1) {
        let share = share_won(seed, 300, bounces);
        assert!(share > 0.6, "{share}");
    }
}

#[test]
fn it_still_climbs_a_smooth_hill() {
    for seed in seeds(5) {
        assert!(best(cube(2, seed).chaotic(), 1000, bowl).score > -1e-4);
    }
}

#[test]
fn it_tries_the_starting_point_and_keeps_solutions_apart() {
    let needle = [0.123, -4.5];
    let score = |point: &[f32]| f32::from(point == needle) + noise(0, point, 3.0);
    let builder = cube(2, 0).chaotic().start_from(&needle);
    assert_eq!(maximise(builder.clone(), 300, score).solutions().len(), 1);
    let solutions = maximise(builder.distinct(0.2), 300, score).solutions();
    assert!(solutions.len() > 5 && solutions[0].point == needle);
    for (rank, worse) in solutions.iter().enumerate() {
        let is_apart =
            |better: &[f32]| (0..2).any(|at| (better[at] - worse.point[at]).abs() >= 2.0);
        assert!(
            solutions[..rank]
                .iter()
                .all(|better| is_apart(&better.point))
        );
    }
}
