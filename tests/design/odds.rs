use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use forerun::design::{Chance, DesignError, MAX_RUNS};
use forerun::prelude::*;
use forerun::{Batch, Cancelled};

#[derive(Clone)]
struct Slider(f32);

impl Simulation for Slider {
    type Input = f32;

    fn advance(&mut self, speed: &f32) {
        self.0 += speed;
    }
}

fn exactly(successes: u32, runs: u32) -> Chance {
    let done = AtomicU32::new(0);
    let succeeds = || done.fetch_add(1, Ordering::Relaxed) < successes;
    Batch::new(&Slider(0.0))
        .chance(runs, 0, |_, _| succeeds())
        .unwrap()
}

#[test]
fn intervals_cover_a_gaussian_tail_at_their_stated_rate() {
    const EXPERIMENTS: u64 = 1000;
    // The standard normal's upper tail beyond 0, 1 and 2.
    for (deviations, truth) in [(0.0, 0.5), (1.0, 0.158_655), (2.0, 0.022_750)] {
        let (mut at_95, mut at_80) = (0, 0);
        for seed in 0..EXPERIMENTS {
            let chance = Batch::new(&Slider(0.0)).chance(200, seed, |mut slider, rng| {
                slider.advance(&rng.normal());
                slider.0 > deviations
            });
            let chance = chance.unwrap();
            at_95 += u32::from(chance.interval().contains(&truth));
            at_80 += u32::from(chance.interval_at(0.8).unwrap().contains(&truth));
        }
        println!("{truth}: {at_95} and {at_80} of {EXPERIMENTS}");
        // Counts are whole, so an exact interval covers somewhat more than it states.
        assert!((950..=995).contains(&at_95) && (800..=930).contains(&at_80));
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
fn bad_counts_and_confidences_are_refused_and_a_batch_can_be_cancelled() {
    let batch = Batch::new(&Slider(0.0));
    for runs in [0, MAX_RUNS + 1] {
        assert_eq!(
            batch.chance(runs, 0, |_, _| true),
            Err(DesignError::InvalidRuns(runs))
        );
    }
    for confidence in [0.0, 1.0, 95.0, f32::NAN] {
        let result = exactly(1, 2).interval_at(confidence);
        assert!(matches!(result, Err(DesignError::InvalidProbability(_))));
    }
    let stop = AtomicBool::new(true);
    assert_eq!(
        batch.cancel_on(&stop).chance(5, 0, |_, _| true),
        Err(Cancelled.into())
    );
}
