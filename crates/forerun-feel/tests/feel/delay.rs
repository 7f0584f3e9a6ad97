use forerun_core::{Rng, load, save};
use forerun_feel::{DelayLine, Delayable, InputCollector, Keys, Lag, TickInput};
use forerun_test_support::seeds::seeds;

use crate::{TICK_SECONDS, assert_near};

const HEAVY_JITTER: Lag = Lag::jittered(200.0, 150.0);
const TEN_SECONDS: usize = 600;

fn line<T: Delayable>(lag: Lag, seed: u64) -> DelayLine<T> {
    DelayLine::new(lag, TICK_SECONDS, seed).unwrap()
}

/// How late each of `count` changes is, in ms, when each is sent after the last has arrived.
fn delays(lag: Lag, count: usize) -> Vec<f32> {
    let mut line = line(lag, 1);
    let delay_of = |down: bool| (0..).take_while(|_| line.step(down) != down).count();
    let ticks = (0..count).map(|index| index % 2 == 0).map(delay_of);
    ticks
        .map(|ticks| ticks as f32 * TICK_SECONDS * 1000.0)
        .collect()
}

fn mean_and_spread(values: &[f32]) -> (f32, f32) {
    let mean_of = |term: &dyn Fn(f64) -> f64| {
        values.iter().map(|&value| term(value.into())).sum::<f64>() / values.len() as f64
    };
    let mean = mean_of(&|value| value);
    (
        mean as f32,
        mean_of(&|value| (value - mean).powi(2)).sqrt() as f32,
    )
}

#[test]
fn delays_have_the_set_mean_and_spread() {
    for &(name, lag) in Lag::PRESETS
        .iter()
        .chain(&[("long tail", Lag::jittered(100.0, 150.0))])
    {
        let (mean, spread) = mean_and_spread(&delays(lag, 20_000));
        println!("{name}: {mean:.1} ± {spread:.1} ms");
        assert_near(mean, lag.delay_ms, 0.03 * lag.delay_ms);
        assert_near(spread, lag.jitter_ms, 0.03 * lag.jitter_ms);
    }
}

#[test]
fn delays_have_the_long_tail_of_a_gamma_distribution() {
    let delays = delays(Lag::jittered(200.0, 100.0), 20_000);
    let (mean, spread) = mean_and_spread(&delays);
    let cubes = delays.iter().map(|delay| ((delay - mean) / spread).powi(3));
    // Shape 4 has a skewness of 2 / √4.
    assert_near(cubes.sum::<f32>() / delays.len() as f32, 1.0, 0.1);
}

#[test]
fn a_constant_delay_shifts_any_stream_exactly() {
    let mut rng = Rng::new(0);
    let sent: Vec<f32> = (0..300).map(|_| rng.below(3) as f32).collect();
    for (delay_ms, ticks) in [(0.0, 0), (50.0, 3), (500.0, 30)] {
        let mut line = line(Lag::constant(delay_ms), 0);
        let arrived: Vec<f32> = sent.iter().map(|&input| line.step(input)).collect();
        assert_eq!(arrived[ticks..], sent[..sent.len() - ticks]);
    }
}

#[test]
fn jitter_keeps_every_change_and_their_order() {
    for seed in seeds(20) {
        let mut rng = Rng::new(seed);
        let mut sent = vec![Keys::NONE];
        sent.extend((0..200).map(|_| Keys {
            left: rng.chance(0.8),
            jump: rng.chance(0.2),
            ..Keys::NONE
        }));
        sent.extend([Keys::NONE; TEN_SECONDS]);
        let mut line = line(HEAVY_JITTER, seed);
        let mut arrived: Vec<Keys> = sent.iter().map(|&keys| line.step(keys)).collect();
        assert_ne!(arrived, sent);
        sent.dedup();
        arrived.dedup();
        assert_eq!(arrived, sent, "seed {seed}");
    }
}

#[test]
fn a_held_button_is_one_press_and_one_release_even_when_saved_in_flight() {
    for &(name, lag) in Lag::PRESETS {
        for seed in 0..5 {
            let mut collector = InputCollector::new();
            let mut live = line::<TickInput<u8>>(lag, seed);
            let mut loaded = live.clone();
            let (mut edges, mut turn) = (String::new(), 0.0);
            for tick in 0..200 {
                collector.set(0, tick < 30);
                collector.add_motion([f32::from(tick < 60), 0.0]);
                let input = collector.take(1).next().unwrap();
                loaded = load(&save(&loaded).unwrap()).unwrap();
                let arrived = loaded.step(input.clone());
                assert_eq!(
                    arrived,
                    live.step(input),
                    "{name}, seed {seed}, tick {tick}"
                );
                edges.extend(arrived.was_pressed(0).then_some('v'));
                edges.extend(arrived.was_released(0).then_some('^'));
                turn += arrived.motion()[0];
            }
            assert_eq!((edges.as_str(), turn), ("v^", 60.0), "{name}, seed {seed}");
        }
    }
}

#[test]
fn taps_that_bunch_up_behind_a_stall_all_fire() {
    let mut line = line::<TickInput<u8>>(HEAVY_JITTER, 3);
    let mut collector = InputCollector::new();
    let presses = (0..1000 + TEN_SECONDS).filter(|&tick| {
        collector.set(0, tick < 1000 && tick % 4 == 0);
        line.step(collector.take(1).next().unwrap()).was_pressed(0)
    });
    assert_eq!(presses.count(), 250);
}

#[test]
fn equal_one_off_inputs_that_arrive_together_all_count() {
    #[derive(Clone, Default, PartialEq)]
    struct Clicks(usize);

    impl Delayable for Clicks {
        fn held(&self) -> Self {
            Self(0)
        }
    }

    for ticks_apart in [1, 4] {
        let mut line = line::<Clicks>(HEAVY_JITTER, 0);
        let mut sent = vec![0; 1000 + TEN_SECONDS];
        for clicks in sent[..1000].iter_mut().step_by(ticks_apart) {
            *clicks = 1;
        }
        let arrived = sent.into_iter().map(|clicks| line.step(Clicks(clicks)).0);
        assert_eq!(arrived.sum::<usize>(), 1000 / ticks_apart);
    }
}

#[test]
fn a_moving_stick_catches_up_after_each_stall() {
    let mut line = line(HEAVY_JITTER, 0);
    let lateness: Vec<f32> = (1..=60_000)
        .map(|tick| (tick as f32 - line.step(tick as f32)) * TICK_SECONDS * 1000.0)
        .collect();
    let (mean, spread) = mean_and_spread(&lateness);
    println!("a moving stick: {mean:.0} ± {spread:.0} ms");
    // Waiting behind earlier inputs adds some, but must not become the main part.
    assert!((200.0..300.0).contains(&mean));
    let late_in_the_run = &lateness[50_000..];
    assert!(late_in_the_run.iter().any(|&ms| ms > 600.0));
    assert!(late_in_the_run.iter().any(|&ms| ms < 100.0));
}

#[test]
fn a_buffer_trades_spread_for_delay() {
    for (jitter_ms, buffer_ms) in [(50.0, 350.0), (100.0, 500.0), (150.0, 650.0)] {
        let delays = delays(Lag::jittered(200.0, jitter_ms).buffered(buffer_ms), 5000);
        let (mean, spread) = mean_and_spread(&delays);
        let on_time = delays
            .iter()
            .filter(|&&ms| (ms - buffer_ms).abs() < 1.0)
            .count();
        println!(
            "J{jitter_ms} behind {buffer_ms} ms: {mean:.0} ± {spread:.0} ms, {on_time} of 5000 on time"
        );
        assert!(mean >= buffer_ms && spread < jitter_ms / 5.0 && on_time > 4900);
    }
}

#[test]
fn the_queue_never_holds_more_than_ten_seconds() {
    let mut line = line(Lag::jittered(2000.0, 1000.0).buffered(10_000.0), 0);
    for tick in 0..5000 {
        line.step(tick % 2 == 0);
        assert!(line.in_flight().len() <= TEN_SECONDS);
    }
}

#[test]
fn a_shorter_lag_overtakes_nothing() {
    let mut line = line(Lag::constant(50.0), 0);
    line.step(true);
    line.set_lag(Lag::NONE).unwrap();
    assert_eq!(
        [false; 4].map(|down| line.step(down)),
        [false, false, true, false]
    );
    assert!(line.step(true));
}
