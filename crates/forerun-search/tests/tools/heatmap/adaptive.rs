use std::sync::atomic::{AtomicUsize, Ordering};

use forerun::search::SearchError;
use forerun::{Heatmap, Scored, math};

use crate::support::threads::on_threads;

/// A thin bright ring around a dark disc, on axes of very different lengths.
fn ring([x, y]: [f32; 2]) -> f32 {
    match math::hypot(x / 100.0 - 0.5, y - 0.5) {
        ..0.15 => -100.0,
        0.3..0.32 => 200.0,
        _ => 0.0,
    }
}

fn empty(seed: u64) -> Heatmap {
    Heatmap::new(0.0..100.0, 0.0..1.0, seed).unwrap()
}

fn refined(samples: usize, score: impl Fn([f32; 2]) -> f32 + Sync) -> Heatmap {
    let mut map = empty(0);
    map.refine(samples, score);
    map
}

#[test]
fn it_draws_a_ring_better_than_a_grid_of_four_times_the_samples() {
    let map = refined(4096, ring);
    let centre = |cell: u16, length: f32| length * ((f32::from(cell) + 0.5) / 200.0);
    let snap = |value: f32, length: f32| ((value / length * 128.0).floor() + 0.5) / 128.0 * length;
    let (mut adaptive_misses, mut uniform_misses) = (0, 0);
    for cell in 0..200 * 200 {
        let [x, y] = [centre(cell % 200, 100.0), centre(cell / 200, 1.0)];
        let estimate = map.value_at([x, y]);
        let truth = ring([x, y]).max(0.0);
        adaptive_misses += u32::from(estimate.max(0.0) != truth);
        uniform_misses += u32::from(ring([snap(x, 100.0), snap(y, 1.0)]).max(0.0) != truth);
    }
    assert!(
        adaptive_misses < uniform_misses,
        "{adaptive_misses} {uniform_misses}"
    );
}

#[test]
fn the_map_depends_on_the_seed_but_not_on_threads_calls_or_reads() {
    let map = |seed, threads, calls: &[usize]| {
        let mut map = empty(seed);
        for &count in calls {
            on_threads(threads, || map.refine(count, ring));
            map.image([4, 4]).unwrap();
        }
        (Vec::from_iter(map.samples()), map.image([32, 32]).unwrap())
    };
    assert!(map(1, 1, &[1500]) == map(1, 3, &[1, 0, 1030, 7, 5, 457]));
    assert!(map(1, 1, &[1500]) != map(2, 1, &[1500]));
}

#[test]
fn each_call_scores_exactly_what_it_is_asked_to() {
    let (mut map, calls) = (empty(0), AtomicUsize::new(0));
    for (count, total) in [(5, 5), (0, 5), (70, 75)] {
        map.refine(count, |_| calls.fetch_add(1, Ordering::Relaxed) as f32);
        assert_eq!((map.len(), calls.load(Ordering::Relaxed)), (total, total));
    }
}

#[test]
fn a_sampled_point_reads_as_its_own_score() {
    let map = refined(1500, |[x, y]| math::sin(x * 1000.0 * y));
    assert!(
        map.samples()
            .all(|Scored { point, score }| map.value_at(point) == score)
    );
}

#[test]
fn negative_scores_are_kept_and_ranked() {
    let map = refined(1500, |point| ring(point) - 500.0);
    assert_eq!(map.value_at([50.0, 0.5]), -600.0);
    assert_eq!(map.image([64, 64]).unwrap().scale(), -600.0..=-300.0);
    let top = map.top(usize::MAX);
    assert!(top.len() == 1500 && top.is_sorted_by(|a, b| a.score >= b.score));
    assert_eq!(map.top(1), [map.best().unwrap()]);
}

#[test]
fn samples_gather_at_edges_even_where_every_score_is_negative() {
    let map = refined(1500, |[x, _]| if x < 30.0 { -1.0 } else { -2.0 });
    let at_the_edge = map
        .samples()
        .filter(|sample| (sample.point[0] - 30.0).abs() < 2.0)
        .count();
    assert!(
        at_the_edge > 400,
        "an even spread has 60, and this {at_the_edge}"
    );
}

#[test]
fn scores_that_are_not_finite_stay_where_they_are() {
    for odd in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX] {
        let map = refined(
            1500,
            |point| if point[0] < 10.0 { odd } else { ring(point) },
        );
        assert_eq!(map.value_at([3.0, 0.5]).to_bits(), odd.to_bits());
        assert_eq!(
            (map.value_at([50.0, 0.5]), map.value_at([95.0, 0.9])),
            (-100.0, 0.0)
        );
        assert!(
            map.top(usize::MAX)
                .iter()
                .all(|sample| !sample.score.is_nan())
        );
    }
}

#[test]
fn it_can_be_read_at_any_time_and_anywhere() {
    let mut map = empty(0);
    assert_eq!((map.value_at([1.0, 0.5]), map.best()), (0.0, None));
    assert_eq!(map.image([3, 2]).unwrap().pixels().len(), 6);
    for count in [1, 1, 200] {
        map.refine(count, |_| 7.0);
        for point in [[1.0, 0.5], [-1e30, f32::INFINITY], [f32::NAN, 0.5]] {
            assert_eq!(map.value_at(point), 7.0);
        }
    }
}

#[test]
fn bad_ranges_and_sizes_are_refused() {
    for range in [1.0..1.0, 2.0..1.0, 0.0..f32::NAN, 0.0..f32::INFINITY] {
        let result = Heatmap::new(0.0..1.0, range, 0);
        assert!(matches!(
            result,
            Err(SearchError::InvalidRange { axis: 1, .. })
        ));
    }
    for size in [[0, 4], [usize::MAX, 2], [4097, 4096]] {
        assert_eq!(empty(0).image(size), Err(SearchError::InvalidSize(size)));
    }
}
