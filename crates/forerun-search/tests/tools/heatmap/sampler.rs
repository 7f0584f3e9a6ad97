use forerun::limits::{MAX_COORDINATES, MAX_RANGES};
use forerun::search::SearchError;
use forerun::{Sampler, Scored, math};

use crate::support::threads::on_threads;

fn peak(point: &[f32]) -> f32 {
    math::exp(-30.0 * point.iter().map(|x| (x - 0.3) * (x - 0.3)).sum::<f32>())
}

fn cube(dimensions: usize, seed: u64) -> Sampler {
    Sampler::new(vec![-1.0..1.0; dimensions], seed).unwrap()
}

#[test]
fn it_climbs_a_peak_that_uniform_samples_miss_in_six_dimensions() {
    for seed in 0..5 {
        let [adaptive, uniform] = [256, usize::MAX].map(|uniform_samples| {
            let mut sampler = cube(6, seed).uniform_first(uniform_samples);
            sampler.refine(5000, peak);
            sampler.best().unwrap().score
        });
        assert!(adaptive > 0.5 && adaptive > uniform, "{adaptive} {uniform}");
    }
}

#[test]
fn samples_are_as_dense_as_the_score_is_high() {
    let mut sampler = cube(1, 0);
    sampler.refine(8000, |point| if point[0] < 0.0 { 1.0 } else { 3.0 });
    let right = sampler.samples().filter(|sample| sample.point[0] >= 0.0);
    let share = right.count() as f32 / 8000.0;
    assert!((share - 0.75).abs() < 0.03, "{share}");
}

#[test]
fn an_inserted_sample_leads_to_a_needle() {
    let needle = |point: &[f32]| f32::from(point.iter().all(|x| (x - 0.3).abs() < 0.02));
    let hits = |guess: [f32; 3]| {
        let mut sampler = cube(3, 1);
        sampler.insert(&guess, needle(&guess)).unwrap();
        sampler.refine(1500, needle);
        sampler
            .samples()
            .filter(|sample| sample.score > 0.0)
            .count()
    };
    assert!(hits([0.3; 3]) > 100);
    assert_eq!(hits([0.0; 3]), 0);
}

#[test]
fn samples_depend_on_the_seed_but_not_on_threads_or_calls() {
    let samples = |seed, threads, calls: &[usize]| {
        let mut sampler = cube(3, seed);
        on_threads(threads, || {
            calls.iter().for_each(|&count| sampler.refine(count, peak))
        });
        Vec::from_iter(
            sampler
                .samples()
                .map(|sample| (sample.point.to_vec(), sample.score)),
        )
    };
    assert_eq!(samples(1, 1, &[600]), samples(1, 3, &[1, 0, 290, 7, 302]));
    assert_ne!(samples(1, 1, &[600]), samples(2, 1, &[600]));
}

#[test]
fn scores_that_are_no_density_leave_it_exploring() {
    for score in [
        0.0,
        -5.0,
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
    ] {
        let mut sampler = cube(2, 0).uniform_first(0);
        sampler.refine(1000, |_| score);
        let in_a_quarter = sampler
            .samples()
            .filter(|Scored { point, .. }| point[0] < 0.0 && point[1] < 0.0);
        assert!((150..350).contains(&in_a_quarter.count()), "{score}");
        assert_eq!(sampler.best().is_none(), score.is_nan());
    }
}

#[test]
fn repeated_and_adjacent_points_stay_within_any_range() {
    let ranges = [1.0..1.0_f32.next_up().next_up(), -1e38..1e38, 0.0..1e-40];
    let mut sampler = Sampler::new(ranges.clone(), 0).unwrap().uniform_first(0);
    for _ in 0..3 {
        sampler.insert(&[1.0, 0.0, 0.0], 1.0).unwrap();
    }
    sampler.refine(500, |point| point[1].abs());
    assert_eq!(sampler.len(), 503);
    for Scored { point, .. } in sampler.samples() {
        assert!(
            ranges.iter().zip(point).all(|(range, x)| range.contains(x)),
            "{point:?}"
        );
    }
}

#[test]
fn bad_ranges_and_points_are_refused() {
    use SearchError::*;
    assert_eq!(
        Sampler::new(vec![0.0..1.0; 0], 0).unwrap_err(),
        crate::invalid_count("the number of ranges", 0, MAX_RANGES)
    );
    assert_eq!(
        Sampler::new(vec![0.0..1.0; MAX_RANGES + 1], 0).unwrap_err(),
        crate::invalid_count("the number of ranges", MAX_RANGES + 1, MAX_RANGES)
    );
    for range in [1.0..1.0, 2.0..1.0, 0.0..f32::NAN, f32::MIN..f32::MAX] {
        let result = Sampler::new([0.0..1.0, range], 0);
        assert!(matches!(result, Err(InvalidRange { axis: 1, .. })));
    }
    let mut sampler = cube(2, 0);
    assert_eq!(
        sampler.insert(&[0.0], 1.0),
        Err(WrongLength {
            expected: 2,
            found: 1
        })
    );
    for value in [1.5, f32::NAN] {
        assert!(matches!(
            sampler.insert(&[0.0, value], 1.0),
            Err(OutOfRange { axis: 1, .. })
        ));
    }
    assert!(sampler.is_empty());
}

#[test]
fn a_full_sampler_takes_no_more() {
    let mut sampler = cube(MAX_RANGES, 0);
    let origin = [0.0; MAX_RANGES];
    while sampler.len() + 1 < MAX_COORDINATES / MAX_RANGES {
        sampler.insert(&origin, 0.0).unwrap();
    }
    sampler.refine(usize::MAX, |_| 0.0);
    assert_eq!(
        sampler.insert(&origin, 0.0),
        Err(SearchError::SamplerFull(16_384))
    );
}
