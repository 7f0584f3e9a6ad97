//! Verdicts on bands of wins, whose chances are known exactly.
//!
//! A verdict is statistical, so the seeds are a plain run from 0 and never fresh ones.

use forerun::design::{StrategyMap, StrategyMapper, Verdict};
use forerun::{ActionRange, math};

/// Of the heading, in degrees. It is a two-thousandth of the range.
const ERROR: f32 = 0.17;

/// Widths in errors, and the chance of a shot at the middle.
const BANDS: [(f32, f32); 6] = [
    (0.2, 0.08),
    (1.0, 0.383),
    (2.0, 0.683),
    (5.0, 0.988),
    (17.6, 1.0),
    (50.0, 1.0),
];

/// The action is a heading, and then numbers from 0 to 1.
fn map(parameters: usize, seed: u64, wins: impl Fn(&[f32]) -> bool + Sync) -> StrategyMap {
    let mapper = StrategyMapper::new(1.0).seed(seed).samples(1500);
    let mapper = mapper.parameter(-180.0..180.0, ERROR);
    let mapper = (1..parameters).fold(mapper, |mapper, _| mapper.parameter(0.0..1.0, 0.02));
    mapper.map(|action| f32::from(wins(action))).unwrap()
}

/// How many errors `heading` is from `middle`, the short way round.
fn errors_off(heading: f32, middle: f32) -> f32 {
    ((heading - middle + 540.0).rem_euclid(360.0) - 180.0).abs() / ERROR
}

/// It moves two errors over each other range, which widens the aim's error by under 0.3%.
fn slanted(middle: f32, action: &[f32]) -> f32 {
    let slant = |value: &f32| 2.0 * ERROR * (value - 0.5);
    middle + action[1..].iter().map(slant).sum::<f32>()
}

fn assert_verdicts_of_bands_at(middle: f32) {
    for (seed, parameters) in (0..).zip(1..=4) {
        for (width, chance) in BANDS {
            // Only a sweep that is at right angles to it is sure to meet the narrowest.
            let middle = |action: &[f32]| {
                if width < 2.0 {
                    middle
                } else {
                    slanted(middle, action)
                }
            };
            let map = map(parameters, seed, |action| {
                errors_off(action[0], middle(action)) < width / 2.0
            });
            let case = format!("{width} errors in {parameters} parameters: {map:#?}");
            if chance < 0.5 {
                assert_eq!(map.verdict(), Verdict::PixelPerfect, "{case}");
            } else {
                assert_eq!(map.verdict(), Verdict::OneSolution, "{case}");
                // Four standard deviations of 200 runs, and a little for an aim off the middle.
                let margin = 4.0 * (chance * (1.0 - chance) / 200.0).sqrt() + 0.03;
                assert!((map[0].chance.estimate() - chance).abs() < margin, "{case}");
            }
        }
    }
}

#[test]
fn a_band_is_a_strategy_if_it_is_wide_for_the_error() {
    assert_verdicts_of_bands_at(37.3);
}

#[test]
fn a_band_across_the_seam_is_judged_as_one() {
    assert_verdicts_of_bands_at(180.0);
}

#[test]
fn two_bands_are_two_strategies_if_a_player_can_tell_them_apart() {
    for (seed, parameters) in (0..).zip(1..=4) {
        for (width, gap, strategies) in [(4.0, 6.0, 2), (50.0, 6.0, 2), (10.0, 0.5, 1)] {
            let map = map(parameters, seed, |action| {
                (gap / 2.0..gap / 2.0 + width)
                    .contains(&errors_off(action[0], slanted(180.0, action)))
            });
            assert_eq!(
                map.len(),
                strategies,
                "{width} and {gap} in {parameters}: {map:#?}"
            );
        }
    }
}

#[test]
fn a_thin_band_that_curves_is_nearly_always_one_strategy() {
    let middle = |action: &[f32]| 172.0 + 10.0 * math::sin(3.0 * action[1]);
    let wins = |action: &[f32]| errors_off(action[0], middle(action)) < 4.0;
    let is_whole = |&seed: &u64| map(2 + seed as usize % 3, seed, wins).len() == 1;
    let whole = (0..9).filter(is_whole).count();
    assert!(whole >= 8, "{whole} of 9");
}

#[test]
fn ends_that_play_differently_do_not_wrap_though_few_actions_show_it() {
    let wins = |action: &[f32]| action[0] > 170.0 && (0.42..0.58).contains(&action[1]);
    let map = map(2, 0, wins);
    assert!(!map.ranges().any(|range| range.wraps()));
    assert_eq!(map.len(), 1);
}

#[test]
fn a_stated_range_decides_whether_two_winning_ends_are_one_strategy() {
    let count = |range: ActionRange| {
        let ends = range.searched();
        let wins =
            |action: &[f32]| f32::from(action[0] < ends.start + 2.0 || action[0] > ends.end - 2.0);
        let mapper = StrategyMapper::new(1.0).samples(500);
        mapper.parameter(range, 0.3).map(wins).unwrap().len()
    };
    assert_eq!(count((0.0..24.0).into()), 2);
    assert_eq!(count(ActionRange::wrapping(0.0..24.0)), 1);
    assert_eq!(count((0.0..std::f32::consts::TAU).into()), 1);
    assert_eq!(count(ActionRange::within(0.0..360.0, 0.0..360.0)), 2);
}

#[test]
fn an_error_goes_past_the_searched_range_as_far_as_is_legal() {
    // A pot is 0.82° each way, and the player is off by 5°.
    let chance = |range: ActionRange| {
        let mapper = StrategyMapper::new(1.0)
            .samples(100)
            .runs(4000)
            .least_chance(0.05);
        let map = mapper
            .parameter(range, 5.0)
            .map(|aim| f32::from(aim[0].abs() < 0.82));
        let strategy = map.unwrap()[0].clone();
        assert!(strategy.forgiving.point[0].abs() <= 0.7);
        (strategy.chance.estimate(), strategy.stopped)
    };
    let (free, stopped) = chance(ActionRange::within(-0.7..0.7, ..));
    assert!((free - 0.13).abs() < 0.02 && stopped == 0.0);
    // Every miss to one side stops at the limit, which wins.
    let (one_sided, stopped) = chance(ActionRange::within(-0.7..0.7, -0.7..));
    assert!((0.49..0.65).contains(&one_sided) && (0.37..0.52).contains(&stopped));
    // A miss of 5° stays within a range of 1.4° on 11% of tries.
    let (plain, stopped) = chance((-0.7..0.7).into());
    assert!(plain == 1.0 && (stopped - 0.89).abs() < 0.02);
}
