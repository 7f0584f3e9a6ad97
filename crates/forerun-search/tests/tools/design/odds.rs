use std::sync::atomic::AtomicBool;

use forerun::Batch;
use forerun::design::Chance;
use forerun::limits::MAX_RUNS;
use forerun::prelude::*;
use forerun::search::SearchError;

#[derive(Clone)]
struct Slider(f32);

impl Simulation for Slider {
    type Input = f32;

    fn advance(&mut self, speed: &f32) {
        self.0 += speed;
    }
}

fn exactly(successes: u32, runs: u32) -> Chance {
    Chance::new(successes, runs).unwrap()
}

#[test]
fn intervals_cover_a_gaussian_tail_at_their_stated_rate() {
    const EXPERIMENTS: u64 = 1000;
    // The standard normal's upper tail beyond 0, 1 and 2.
    for (deviations, truth) in [(0.0, 0.5), (1.0, 0.158_655), (2.0, 0.022_750)] {
        let mut at_95 = 0;
        for seed in 0..EXPERIMENTS {
            let chance = Batch::new(&Slider(0.0)).chance(200, seed, |mut slider, rng| {
                slider.advance(&rng.normal());
                slider.0 > deviations
            });
            let chance = chance.unwrap();
            at_95 += u32::from(chance.interval().contains(&truth));
        }
        println!("{truth}: {at_95} of {EXPERIMENTS}");
        // Counts are whole, so an exact interval covers somewhat more than it states.
        assert!((950..=995).contains(&at_95));
    }
}

#[test]
fn intervals_match_their_closed_forms() {
    let is_near = |a: f32, b: f64| (f64::from(a) - b).abs() < 1e-6;
    for runs in [1, 10, 5000] {
        let root = |tail: f64| tail.powf(1.0 / f64::from(runs));
        let (low, high) = exactly(runs, runs).interval().into_inner();
        assert!(is_near(low, root(0.025)) && high == 1.0);
        let (low, high) = exactly(0, runs).interval().into_inner();
        assert!(low == 0.0 && is_near(high, 1.0 - root(0.025)));
        assert!(is_near(
            *exactly(1, runs).interval().start(),
            1.0 - root(0.975)
        ));
    }
    assert_eq!(format!("{:.1}", exactly(5, 10)), "50.0% (18.7% to 81.3%)");
}

#[test]
fn only_a_certainty_prints_as_one() {
    assert_eq!(exactly(199, 200).to_string(), "99.5% (97.2% to 100.0%)");
    assert_eq!(exactly(1, 200).to_string(), "0.5% (0.0% to 2.8%)");
    assert_eq!(exactly(200, 200).to_string(), "100% (98% to 100%)");
    assert_eq!(exactly(0, 200).to_string(), "0% (0% to 2%)");
}

#[test]
fn bad_counts_are_refused_and_a_batch_can_be_cancelled() {
    let batch = Batch::new(&Slider(0.0));
    for runs in [0, MAX_RUNS + 1] {
        assert_eq!(
            batch.chance(runs, 0, |_, _| true),
            Err(crate::invalid_count(
                "the number of runs",
                runs as usize,
                MAX_RUNS as usize
            ))
        );
    }
    for (successes, runs) in [(0, 0), (3, 2), (1, MAX_RUNS + 1)] {
        assert_eq!(Chance::new(successes, runs), None);
    }
    let stop = AtomicBool::new(true);
    assert_eq!(
        batch.cancel_on(&stop).chance(5, 0, |_, _| true),
        Err(SearchError::Cancelled)
    );
}
