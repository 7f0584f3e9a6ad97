//! Verdicts where wins are scattered. They are statistical, so each test counts over fixed seeds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use forerun::design::{StrategyMapper, Verdict};
use forerun::{Rng, checksum, math};

/// A win at this share of all actions, with no pattern at any scale. Each seed is another level.
fn scattered(seed: u64, action: &[f32], share: f32) -> f32 {
    f32::from(Rng::for_sample(seed, checksum(action).unwrap()).chance(share))
}

/// Each range is 100 errors wide.
fn mapper(parameters: usize, seed: u64) -> StrategyMapper {
    let mapper = StrategyMapper::new(1.0).seed(seed);
    (0..parameters).fold(mapper, |mapper, _| mapper.parameter(0.0..100.0, 1.0))
}

#[test]
fn a_small_solid_region_is_found_among_scattered_wins() {
    let is_found = |&seed: &u64| {
        let score = |action: &[f32]| {
            let is_solid = action.iter().all(|value| (30.0..48.0).contains(value));
            scattered(seed, action, if is_solid { 1.0 } else { 0.15 })
        };
        let map = mapper(3, seed).samples(2000).map(score).unwrap();
        map.verdict() == Verdict::OneSolution
    };
    assert_eq!((0..8).filter(is_found).count(), 8);
}

#[test]
fn a_long_route_holds_above_the_pass_and_breaks_below_it() {
    let joined = |share: f32| {
        let is_joined = |&seed: &u64| {
            let score = |action: &[f32]| {
                let is_solid = !(10.0..90.0).contains(&action[0]);
                scattered(seed, action, if is_solid { 1.0 } else { share })
            };
            mapper(1, seed).samples(24).map(score).unwrap().len() == 1
        };
        (0..20).filter(is_joined).count()
    };
    let (above, below) = (joined(0.35), joined(0.15));
    assert!(above >= 18 && below == 0, "{above} and {below} of 20");
}

#[test]
fn a_lone_heading_wraps_though_its_seam_is_chaotic() {
    let wraps = |&seed: &u64| {
        let mapper = StrategyMapper::new(1.0).seed(seed).samples(100).runs(10);
        let score = |action: &[f32]| scattered(seed, action, 0.5);
        let map = mapper.parameter(-180.0..180.0, 60.0).map(score).unwrap();
        map.ranges().all(|range| range.wraps())
    };
    assert_eq!((0..40).filter(wraps).count(), 40);
}

#[test]
fn a_chaotic_level_takes_a_bounded_number_of_simulations() {
    let calls = AtomicUsize::new(0);
    for seed in 0..3 {
        let score = |action: &[f32]| {
            calls.fetch_add(1, Relaxed);
            let wave = math::sin(action[0] / 6.0) * math::sin(action[1] / 9.0);
            scattered(seed, action, 0.46 + 0.3 * wave)
        };
        assert!(!mapper(3, seed).map(score).unwrap().is_empty());
    }
    let mean = calls.into_inner() / 3;
    assert!(mean < 1, "{mean}");
}
