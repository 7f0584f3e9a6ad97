use forerun::prelude::*;
use forerun_feel::{AimSettings, Lag};
use forerun_scenes::aim_range::{AimRange, Pad};

/// Turns right at 3° a tick, pulls the trigger for five ticks and waits for it all to arrive.
fn flick(ticks: u32, lag: Lag, seed: u64) -> AimRange {
    let mut range = AimRange::new(AimSettings::DIRECT, lag, seed).unwrap();
    for tick in 0..ticks + 120 {
        range.advance(&Pad {
            stick: [f32::from(tick < ticks), 0.0],
            trigger: (ticks..ticks + 5).contains(&tick),
        });
    }
    range
}

#[test]
fn a_pull_fires_once_and_hits_only_on_target_even_a_full_turn_later() {
    for (ticks, hits) in [(8, 0), (10, 1), (12, 0), (130, 1)] {
        let range = flick(ticks, Lag::constant(200.0), 0);
        assert_eq!((range.shots(), range.hits()), (1, hits), "{ticks} ticks");
        assert!(range.view().distance(range.target()) > AimRange::TARGET_RADIUS_DEGREES);
    }
}

#[test]
fn jitter_bends_a_flick_but_loses_no_shot() {
    let ranges = [0, 1, 2, 3, 4].map(|seed| flick(130, Lag::jittered(200.0, 150.0), seed));
    let steady = flick(130, Lag::NONE, 0).view();
    assert!(ranges.iter().any(|range| range.view() != steady));
    assert_eq!(ranges.map(|range| range.shots()), [1; 5]);
}
