use forerun_core::Rng;
use forerun_feel::{Envelope, Movement, Mover, Reversal};

use crate::{TICK_RATES, TICK_SECONDS, assert_near};

const TOP: f32 = 7.3;

fn ramped(envelope: Envelope, tick_seconds: f32) -> Mover {
    Mover::new(Movement::Ramped(envelope), TOP, tick_seconds).unwrap()
}

fn ticks_to_reach(mover: &mut Mover, wanted: f32) -> f32 {
    (1..10_000)
        .find(|_| mover.step(wanted) == wanted)
        .expect("it gets there") as f32
}

#[test]
fn attack_and_release_take_their_set_times_within_a_tick() {
    let mut rng = Rng::new(0);
    let mut times = vec![1.0, 100.0, 240.0, 241.0, 500.0, 1500.0];
    for range in [Envelope::FAST_MS, Envelope::SLOW_MS] {
        times.extend((0..20).map(|_| rng.range(*range.start()..*range.end())));
    }
    for rate in TICK_RATES {
        for exponent in [0.25, 0.5, 1.0, 2.0, 4.0] {
            for (&attack_ms, &release_ms) in times.iter().zip(times.iter().rev()) {
                let envelope = Envelope::linear(attack_ms, release_ms).curved(exponent, exponent);
                let mut mover = ramped(envelope, 1.0 / rate);
                assert_near(
                    ticks_to_reach(&mut mover, TOP),
                    attack_ms * rate / 1000.0,
                    1.0,
                );
                assert_near(
                    ticks_to_reach(&mut mover, 0.0),
                    release_ms * rate / 1000.0,
                    1.0,
                );
            }
        }
    }
}

#[test]
fn curves_follow_their_exponents() {
    let mut mover = ramped(Envelope::linear(400.0, 400.0).curved(0.5, 2.0), 0.1);
    assert_near(mover.step(-TOP), -TOP * 0.5, 1e-4);
    ticks_to_reach(&mut mover, -TOP);
    assert_near(mover.step(0.0), -TOP * 0.75 * 0.75, 1e-4);
}

#[test]
fn a_reversal_stops_as_set_and_then_attacks() {
    for rate in TICK_RATES {
        for (reversal, stop_seconds) in [
            (Reversal::Release, 0.91),
            (Reversal::Attack, 0.31),
            (Reversal::Instant, 0.0),
        ] {
            let mut mover = ramped(
                Envelope::linear(310.0, 910.0).reversing(reversal),
                1.0 / rate,
            );
            mover.set_velocity(TOP);
            assert_near(
                ticks_to_reach(&mut mover, -TOP),
                (stop_seconds + 0.31) * rate,
                1.0,
            );
        }
    }
}

#[test]
fn slowing_to_a_walk_or_from_a_boost_uses_the_release() {
    let mut mover = ramped(Envelope::linear(100.0, 1000.0), TICK_SECONDS);
    mover.set_velocity(TOP * 2.0);
    assert_eq!(ticks_to_reach(&mut mover, TOP), 60.0);
    assert_eq!(ticks_to_reach(&mut mover, TOP * 0.4), 36.0);
}

#[test]
fn times_of_zero_are_immediate() {
    let mut mover = ramped(Envelope::linear(0.0, 0.0), TICK_SECONDS);
    let wanted = [TOP, -TOP, 1.0, 0.0];
    assert_eq!(wanted.map(|wanted| mover.step(wanted)), wanted);
}

#[test]
fn no_input_breaks_the_top_speed() {
    let mut rng = Rng::new(1);
    for _ in 0..50 {
        let envelope = Envelope::linear(rng.range(0.0..300.0), rng.range(0.0..300.0));
        let mut mover = ramped(
            envelope.curved(rng.range(0.25..4.0), rng.range(0.25..4.0)),
            TICK_SECONDS,
        );
        for _ in 0..200 {
            let wanted = [f32::NAN, f32::INFINITY, -1e30, 1e-30, 0.0, 3.0][rng.below(6)];
            assert!(mover.step(wanted).abs() <= TOP);
        }
    }
}

#[test]
fn delta_time_is_immediate_at_the_tick_rate_and_jerks_below_it() {
    let speeds = |movement| {
        let mut mover = Mover::new(movement, TOP, TICK_SECONDS).unwrap();
        [2.0; 600].map(|wanted| mover.step(wanted))
    };
    let delta_time = |frames_per_second| speeds(Movement::DeltaTime { frames_per_second });
    assert_eq!(speeds(Movement::Immediate), [2.0; 600]);
    for (tick, (smooth, jerky)) in delta_time(60.0)
        .into_iter()
        .zip(delta_time(20.0))
        .enumerate()
    {
        assert_near(smooth, 2.0, 1e-5);
        assert_near(jerky, [0.0, 0.0, 6.0][tick % 3], 1e-5);
    }
    assert_near(delta_time(144.0).iter().sum::<f32>() / 600.0, 2.0, 0.01);
}
