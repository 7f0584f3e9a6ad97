//! Maps of one to six parameters whose regions are known.

use std::f32::consts::PI;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use forerun::design::{StrategyFinder, StrategyMap, StrategyMapper, Verdict};
use forerun::limits::{MAX_COORDINATES, MAX_PARAMETERS, MAX_RUNS};
use forerun::search::SearchError;
use forerun::{Heatmap, Rng, checksum, math};

use crate::invalid_count;
use crate::support::threads::on_threads;

const ERROR: f32 = 0.015;

fn mapper(parameters: usize, seed: u64) -> StrategyMapper {
    let mapper = StrategyMapper::new(1.0).seed(seed);
    (0..parameters).fold(mapper, |mapper, _| mapper.parameter(0.0..1.0, ERROR))
}

fn map(parameters: usize, seed: u64, wins: impl Fn(&[f32]) -> bool + Sync) -> StrategyMap {
    mapper(parameters, seed)
        .map(|point| f32::from(wins(point)))
        .unwrap()
}

fn distance(a: &[f32], b: &[f32]) -> f32 {
    a.iter()
        .zip(b)
        .map(|(a, b)| (a - b) * (a - b))
        .sum::<f32>()
        .sqrt()
}

/// Centres and radii. In three dimensions the last coordinate is left out.
const BALLS: [([f32; 4], f32); 3] = [
    ([0.31, 0.31, 0.31, 0.5], 0.3),
    ([0.74, 0.74, 0.74, 0.4], 0.25),
    ([0.21, 0.79, 0.79, 0.7], 0.2),
];

fn ball_at(point: &[f32]) -> Option<usize> {
    BALLS
        .iter()
        .position(|(centre, radius)| distance(point, centre) < *radius)
}

/// True at this share of all points, with no pattern at any scale.
fn noise(point: &[f32], share: f32) -> bool {
    Rng::new(checksum(point).unwrap()).chance(share)
}

fn assert_one_strategy_in_each_ball(map: &StrategyMap) {
    let mut balls = Vec::from_iter(
        map.iter()
            .map(|strategy| ball_at(&strategy.forgiving.point)),
    );
    balls.sort_unstable();
    assert_eq!(balls, [Some(0), Some(1), Some(2)], "{map:#?}");
}

#[test]
fn three_balls_are_three_strategies_with_their_volumes() {
    for (seed, parameters) in (0..).zip([3, 4]) {
        let map = map(parameters, seed, |point| ball_at(point).is_some());
        assert_one_strategy_in_each_ball(&map);
        assert_eq!(map.verdict(), Verdict::Several);
        for strategy in map.iter() {
            let radius = BALLS[ball_at(&strategy.best.point).unwrap()].1;
            let volume = radius.powi(3)
                * if parameters == 3 {
                    4.0 / 3.0 * PI
                } else {
                    PI * PI / 2.0 * radius
                };
            // Five standard deviations of a count among the 2,048 uniform samples.
            assert!(
                (strategy.share - volume).abs() < 5.0 * (volume / 2048.0).sqrt(),
                "{volume}: {strategy:?}"
            );
            assert!(strategy.chance.estimate() > 0.85, "{strategy:?}");
        }
    }
}

#[test]
fn noise_neither_breaks_a_region_nor_makes_one() {
    for (seed, parameters) in (0..).zip([3, 4]) {
        let density = |point: &[f32]| if ball_at(point).is_some() { 0.8 } else { 0.02 };
        let map = map(parameters, seed, |point| noise(point, density(point)));
        assert_one_strategy_in_each_ball(&map);
        assert!(map.iter().all(|strategy| strategy.forgiving.score == 1.0));
    }
}

#[test]
fn a_ring_is_one_strategy_and_a_ball_inside_it_another() {
    for (seed, parameters) in (0..).zip([3, 4]) {
        let from_axis = |point: &[f32]| math::hypot(point[0] - 0.5, point[1] - 0.5);
        let in_ring = |point: &[f32]| math::hypot(from_axis(point) - 0.38, point[2] - 0.5) < 0.1;
        let map = map(parameters, seed, |point| {
            in_ring(point) || distance(point, &[0.5; 3]) < 0.16
        });
        let kinds = Vec::from_iter(
            map.iter()
                .map(|strategy| in_ring(&strategy.forgiving.point)),
        );
        assert_eq!(kinds, [true, false], "{map:#?}");
    }
}

#[test]
fn slanted_bands_are_counted_in_every_dimension() {
    for (seed, parameters) in (0..).zip([1, 3, 4, 6]) {
        let across = |point: &[f32]| point[0] + 0.1 * point[parameters - 1];
        let is_in_band = |point: &[f32]| {
            [0.2, 0.55, 0.9]
                .iter()
                .any(|middle| (across(point) - middle).abs() < 0.07)
        };
        let map = map(parameters, seed, is_in_band);
        assert_eq!(map.len(), 3, "{parameters} parameters: {map:#?}");
    }
}

#[test]
fn each_parameter_has_its_own_error() {
    for seed in 0..2 {
        let verdict = |errors: [f32; 3]| {
            let ranges = [0.0..90.0, 5.0..20.0, 0.0..2.0].into_iter().zip(errors);
            let mapper = ranges.fold(StrategyMapper::new(1.0), |mapper, (range, error)| {
                mapper.parameter(range, error)
            });
            // A window of a tenth of a second.
            let score = |action: &[f32]| f32::from((1.0..1.1).contains(&action[2]));
            mapper
                .samples(1000)
                .seed(seed)
                .map(score)
                .unwrap()
                .verdict()
        };
        assert_eq!(verdict([10.0, 2.0, 0.01]), Verdict::OneSolution);
        assert_eq!(verdict([0.0, 0.0, 0.0]), Verdict::OneSolution);
        assert_eq!(verdict([1.0, 0.1, 0.2]), Verdict::PixelPerfect);
    }
}

#[test]
fn no_win_is_unsolvable_and_only_noise_is_pixel_perfect() {
    let mapper = mapper(4, 0).samples(500);
    let unsolvable = mapper.map(|_| f32::NAN).unwrap();
    assert_eq!(
        (unsolvable.verdict(), unsolvable.best()),
        (Verdict::Unsolvable, None)
    );
    // Sweeps in steps of the error, and of a tenth of it, follow the samples.
    assert_eq!(unsolvable.samples().len(), 500 + 67 + 667);
    let noisy = mapper.map(|point| f32::from(noise(point, 0.15))).unwrap();
    assert_eq!(noisy.verdict(), Verdict::PixelPerfect);
}

#[test]
fn two_parameters_give_the_results_of_a_heatmap() {
    let score = |point: &[f32]| f32::from(ball_at(point).is_some()) + point[0] / 2.0;
    let map = mapper(2, 7).samples(600).map(score).unwrap();
    let mut heatmap = Heatmap::new(0.0..1.0, 0.0..1.0, 7).unwrap();
    heatmap.refine(600, |point| score(&point));
    let finder = StrategyFinder::new(1.0, [ERROR; 2]).seed(7);
    let strategies = finder.find(&heatmap, |point| score(&point)).unwrap();

    assert_eq!(map.heatmap().unwrap().1, strategies);
    assert!(!map.is_empty() && map.len() == strategies.len());
    for (mapped, plain) in map.iter().zip(strategies.iter()) {
        assert_eq!(
            (&mapped.forgiving.point[..], mapped.chance),
            (&plain.forgiving.point[..], plain.chance)
        );
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let score = |point: &[f32]| f32::from(ball_at(point).is_some() && noise(point, 0.8));
    let [one, three] = [1, 3].map(|threads| {
        on_threads(threads, || {
            mapper(3, 0).samples(500).map(score).unwrap().to_vec()
        })
    });
    assert!(!one.is_empty());
    assert_eq!(one, three);
}

#[test]
fn bad_options_are_refused_before_any_simulation() {
    let calls = AtomicUsize::new(0);
    let error = |mapper: StrategyMapper| {
        mapper
            .map(|_| calls.fetch_add(1, Relaxed) as f32)
            .unwrap_err()
    };
    for count in [0, 7] {
        assert_eq!(
            error(mapper(count, 0)),
            invalid_count("the number of parameters", count, MAX_PARAMETERS)
        );
    }
    for count in [2, 3] {
        let valid = || mapper(count, 0);
        let and = |range, error| mapper(count - 1, 0).parameter(range, error);
        assert_eq!(
            error(valid().samples(0)),
            invalid_count("the number of samples", 0, MAX_COORDINATES / count)
        );
        assert_eq!(
            error(valid().samples(usize::MAX)),
            invalid_count("the number of samples", usize::MAX, MAX_COORDINATES / count)
        );
        assert_eq!(
            error(valid().runs(0)),
            invalid_count("the number of runs", 0, MAX_RUNS as usize)
        );
        assert_eq!(
            error(valid().least_chance(1.0)),
            SearchError::InvalidProbability(1.0)
        );
        assert!(matches!(
            error(and(0.0..1.0, -1.0)),
            SearchError::InvalidAimingError { value: -1.0, .. }
        ));
        assert!(matches!(
            error(and(1.0..1.0, 0.0)),
            SearchError::InvalidRange { .. }
        ));
    }
    let no_threshold = StrategyMapper::new(f32::NAN).parameter(0.0..1.0, 0.0);
    assert_eq!(error(no_threshold), SearchError::InvalidThreshold);
    assert_eq!(calls.into_inner(), 0);
}
