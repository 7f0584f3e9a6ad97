use forerun::limits::MAX_RUNS;
use std::f32::consts::PI;

use forerun::design::{Strategies, StrategyFinder, Verdict};
use forerun::search::SearchError;
use forerun::{Heatmap, Rng, math};

use crate::invalid_count;
use crate::support::threads::on_threads;

const AIMING_ERROR: [f32; 2] = [0.015; 2];
const DISCS: [([f32; 2], f32); 3] = [([0.3, 0.3], 0.2), ([0.75, 0.7], 0.12), ([0.2, 0.8], 0.07)];

fn map(seed: u64, score: impl Fn([f32; 2]) -> f32 + Sync) -> Heatmap {
    let mut map = Heatmap::new(0.0..1.0, 0.0..1.0, seed).unwrap();
    map.refine(3000, score);
    map
}

fn find(seed: u64, score: impl Fn([f32; 2]) -> f32 + Sync) -> Strategies {
    let finder = StrategyFinder::new(1.0, AIMING_ERROR).seed(seed);
    finder.find(&map(seed, &score), &score).unwrap()
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    math::hypot(a[0] - b[0], a[1] - b[1])
}

fn in_a_disc(point: [f32; 2]) -> bool {
    DISCS
        .iter()
        .any(|&(centre, radius)| distance(point, centre) < radius)
}

/// True at this share of all points, with no pattern at any scale.
fn noise([x, y]: [f32; 2], share: f32) -> bool {
    Rng::for_sample(x.to_bits().into(), y.to_bits().into()).chance(share)
}

fn assert_discs(found: &Strategies, density: f32, tolerance: f32) {
    assert_eq!(
        (found.len(), found.verdict()),
        (3, Verdict::Several),
        "{found:#?}"
    );
    for (index, (centre, radius)) in DISCS.into_iter().enumerate() {
        let ratio = found[index].share / (density * PI * radius * radius);
        assert!((ratio - 1.0).abs() < tolerance, "disc {index}: {ratio}");
        assert_eq!(found.region_at(centre), Some(index));
        assert!(distance(found[index].forgiving.point, centre) < radius);
    }
    assert_eq!(found.region_at([0.9, 0.1]), None);
}

#[test]
fn three_discs_are_three_strategies_of_their_areas() {
    let found = find(0, |point| in_a_disc(point).into());
    assert_discs(&found, 1.0, 0.03);

    let (centre, radius) = DISCS[1];
    let outline = found.outline(1);
    let mut margins = outline
        .as_flattened()
        .iter()
        .map(|&end| distance(end, centre) - radius);
    assert!(outline.len() > 100 && margins.all(|margin| (0.0..0.03).contains(&margin)));
    assert!(found.outline(3).is_empty());
}

#[test]
fn noise_neither_adds_regions_nor_breaks_them_up() {
    for seed in 0..2 {
        let found = find(seed, |point| {
            noise(point, if in_a_disc(point) { 0.7 } else { 0.03 }).into()
        });
        assert_discs(&found, 0.7, 0.2);
    }
}

#[test]
fn noise_alone_and_a_hairline_are_pixel_perfect() {
    assert_eq!(
        find(0, |point| noise(point, 0.05).into()).verdict(),
        Verdict::PixelPerfect
    );
    let hairline = find(0, |[x, y]| {
        ((x - y).abs() < 0.004 && (0.1..0.9).contains(&x)).into()
    });
    assert_eq!(hairline.verdict(), Verdict::PixelPerfect);
}

#[test]
fn nothing_and_everything_are_unsolvable_and_one_solution() {
    for score in [0.9, f32::NAN] {
        assert_eq!(find(0, |_| score).verdict(), Verdict::Unsolvable);
    }
    let all = find(0, |_| 1.0);
    assert_eq!((all.verdict(), all[0].share), (Verdict::OneSolution, 1.0));
}

#[test]
fn a_ring_is_one_strategy_and_a_thread_does_not_join_two() {
    let ring = find(0, |point| {
        (0.3..0.35).contains(&distance(point, [0.5, 0.5])).into()
    });
    assert_eq!(ring.len(), 1);
    assert!((ring[0].share / (PI * (0.35 * 0.35 - 0.3 * 0.3)) - 1.0).abs() < 0.03);
    let dumbbell = find(0, |[x, y]| {
        (!(0.2..0.8).contains(&x) || (y - 0.5).abs() < 0.004).into()
    });
    assert_eq!(dumbbell.len(), 2);
}

#[test]
fn the_best_action_is_at_the_cliff_and_the_forgiving_one_stands_back() {
    let ramp = |[x, _]: [f32; 2]| {
        if (0.2..0.6).contains(&x) {
            5.0 * x
        } else {
            0.0
        }
    };
    let found = find(0, ramp);
    let (best, forgiving) = (found[0].best, found[0].forgiving);
    assert!(best.point[0] > 0.595, "{best:?}");
    // 5x times the Gaussian's share left of the cliff peaks at x = 0.565, where it is 2.797.
    assert!((forgiving.point[0] - 0.565).abs() < 0.015, "{forgiving:?}");
    assert!((found[0].expected_score - 2.797).abs() < 0.08, "{found:?}");
    assert_eq!(
        (best.score, forgiving.score),
        (ramp(best.point), ramp(forgiving.point))
    );
}

#[test]
fn strategies_do_not_depend_on_threads() {
    let score = |point| f32::from(in_a_disc(point) && noise(point, 0.8));
    assert_eq!(
        on_threads(1, || find(4, score)),
        on_threads(3, || find(4, score))
    );
}

#[test]
fn extreme_errors_and_scores_give_finite_answers() {
    let score = |[x, _]: [f32; 2]| match x {
        ..0.1 => f32::NAN,
        ..0.2 => f32::INFINITY,
        _ => 2.0,
    };
    let map = map(0, score);
    // The huge error puts half the shots on the edge that scores NaN.
    for error in [0.0, f32::MAX] {
        let found = StrategyFinder::new(1.0, [error, 0.0])
            .least_chance(0.3)
            .find(&map, score)
            .unwrap();
        assert_eq!((found.len(), found[0].expected_score), (1, 2.0));
    }
}

#[test]
fn bad_options_are_refused() {
    use SearchError::*;
    let map = Heatmap::new(0.0..1.0, 0.0..1.0, 0).unwrap();
    let finder = || StrategyFinder::new(1.0, AIMING_ERROR);
    for (finder, error) in [
        (finder(), EmptyHeatmap),
        (
            finder().runs(0),
            invalid_count("the number of runs", 0, MAX_RUNS as usize),
        ),
        (finder().least_chance(1.0), InvalidProbability(1.0)),
        (
            StrategyFinder::new(f32::NAN, AIMING_ERROR),
            InvalidThreshold,
        ),
    ] {
        assert_eq!(finder.find(&map, |_| 0.0), Err(error));
    }
    let negative = StrategyFinder::new(1.0, [0.1, -0.1]).find(&map, |_| 0.0);
    assert!(matches!(
        negative,
        Err(InvalidAimingError {
            axis: 1,
            value: -0.1,
            ..
        })
    ));
}

#[test]
fn a_strategy_has_the_safe_aim_beside_a_gamble_with_a_better_mean() {
    let score = |[x, _]: [f32; 2]| match x {
        0.5..0.515 => 100.0,
        0.35..0.47 => 1.0,
        _ => 0.0,
    };
    let finder = StrategyFinder::new(1.0, [0.02; 2]);
    let found = finder.find(&map(0, score), score).unwrap();
    let [strategy] = &found[..] else {
        panic!("{found:?}");
    };
    assert!(strategy.forgiving.score == 100.0 && strategy.chance.estimate() < 0.5);
    assert!(strategy.safe.score == 1.0 && strategy.safe_chance.estimate() > 0.95);
}

#[test]
fn the_safe_aim_is_the_forgiving_one_where_that_wins_often_enough() {
    for strategy in find(0, |point| in_a_disc(point).into()).iter() {
        assert_eq!(
            (strategy.safe, strategy.safe_chance),
            (strategy.forgiving, strategy.chance)
        );
    }
}

#[test]
fn a_region_smaller_than_a_cell_has_an_outline() {
    // A steep peak draws the samples to it.
    let score = |point| (0.0012 / distance(point, [0.4, 0.6])).min(2.0);
    let map = map(0, score);
    let finder = StrategyFinder::new(1.0, [0.0002; 2]);
    let found = finder.find(&map, score).unwrap();
    assert_eq!(found.len(), 1);
    assert_eq!(found.region_at(found[0].forgiving.point), Some(0));
    assert_eq!(found.outline(0).len(), 4);
}
