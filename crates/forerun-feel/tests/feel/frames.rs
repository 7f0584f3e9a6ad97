use std::time::Duration;

use forerun_core::Rng;
use forerun_feel::{FixedClock, InputCollector, TickInput};
use forerun_test_support::seeds::seeds;

use crate::assert_near;

const FIRE: u8 = 0;
const TRACE_MS: u64 = 1000;
const TAP_MS: [u64; 2] = [503, 505];

fn motion_at(ms: u64) -> f32 {
    (ms % 7) as f32 - 2.0
}

/// Plays a second of a 1,000 Hz mouse with one 2 ms tap, then a little more, into 60 Hz ticks.
/// Also counts the ticks of the frames that end between the press and the release.
fn play_trace(mut next_frame: impl FnMut() -> Duration) -> (Vec<TickInput<u8>>, usize) {
    let (mut clock, mut collector) = (FixedClock::default(), InputCollector::new());
    let mut events = (0..TRACE_MS).peekable();
    let (mut now, mut ticks, mut held_ticks) = (Duration::ZERO, Vec::new(), 0);
    let [press, release] = TAP_MS.map(Duration::from_millis);
    while now < Duration::from_millis(TRACE_MS + 100) {
        let frame = next_frame();
        now += frame;
        while let Some(ms) = events.next_if(|&ms| Duration::from_millis(ms) < now) {
            collector.add_motion([motion_at(ms), 0.0]);
            if TAP_MS.contains(&ms) {
                collector.set(FIRE, ms == TAP_MS[0]);
            }
        }
        let due = clock.advance(frame);
        ticks.extend(collector.take(due));
        if press < now && now <= release {
            held_ticks += due as usize;
        }
    }
    (ticks, held_ticks)
}

fn count(ticks: &[TickInput<u8>], test: fn(&TickInput<u8>, u8) -> bool) -> usize {
    ticks.iter().filter(|tick| test(tick, FIRE)).count()
}

#[test]
fn every_frame_rate_gives_the_same_turn_and_one_tap() {
    let mut runs =
        Vec::from([30, 60, 144].map(|rate| play_trace(|| Duration::from_secs(1) / rate)));
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        runs.push(play_trace(|| {
            Duration::from_secs_f32(rng.range(0.001..0.08))
        }));
    }
    for (ticks, held_ticks) in runs {
        let turn = ticks.iter().map(|tick| tick.motion()[0]).sum();
        assert_near(turn, (0..TRACE_MS).map(motion_at).sum(), 0.001);
        assert_eq!(count(&ticks, TickInput::was_pressed), 1);
        assert_eq!(count(&ticks, TickInput::was_released), 1);
        assert_eq!(count(&ticks, TickInput::is_down), held_ticks.max(1));
    }
}

#[test]
fn an_hour_of_frames_does_not_drift() {
    let mut clock = FixedClock::default();
    let ticks: u32 = (0..3_600_000 / 8)
        .map(|_| clock.advance(Duration::from_millis(8)))
        .sum();
    assert_eq!((ticks, clock.fraction()), (3600 * 60, 0.0));
}

#[test]
fn a_long_frame_is_capped_and_the_rest_is_not_owed() {
    let mut clock = FixedClock::default().max_ticks_per_frame(5).unwrap();
    assert_eq!(clock.advance(Duration::from_millis(1025)), 5);
    assert_eq!((clock.skipped_ticks(), clock.fraction()), (56, 0.5));
    assert_eq!(clock.advance(Duration::ZERO), 0);
    assert_eq!(clock.advance(Duration::MAX), 5);
}

#[test]
fn the_fraction_stays_under_one() {
    let mut clock = FixedClock::new(1).unwrap();
    assert_eq!(clock.advance(Duration::from_nanos(999_999_999)), 0);
    assert!(clock.fraction() < 1.0);
}

#[test]
fn taps_within_one_frame_each_get_their_own_ticks_up_to_a_bound() {
    for (taps, expected) in [(2, 2), (16, 16), (10_000, 16)] {
        let mut collector = InputCollector::new();
        (0..taps * 2).for_each(|change| collector.set(FIRE, change % 2 == 0));
        let ticks: Vec<_> = collector.take(40).collect();
        assert_eq!(count(&ticks, TickInput::was_pressed), expected);
        assert_eq!(count(&ticks, TickInput::was_released), expected);
    }
}

#[test]
fn key_repeat_is_one_press_and_losing_focus_releases_it() {
    let mut collector = InputCollector::new();
    let mut ticks = Vec::new();
    for _ in 0..5 {
        collector.set(FIRE, true);
        ticks.extend(collector.take(1));
    }
    collector.release_all();
    ticks.extend(collector.take(3));
    assert_eq!(count(&ticks, TickInput::was_pressed), 1);
    assert_eq!(count(&ticks, TickInput::is_down), 5);
}

#[test]
fn a_broken_reading_spoils_no_other_motion() {
    let mut collector = InputCollector::<u8>::new();
    for motion in [
        [1.0, 2.0],
        [f32::NAN, 0.0],
        [0.0, f32::INFINITY],
        [1.0, 2.0],
    ] {
        collector.add_motion(motion);
    }
    assert_eq!(collector.take(1).next().unwrap().motion(), [2.0, 4.0]);
}
