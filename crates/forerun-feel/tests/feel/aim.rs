use forerun_feel::{Aim, AimSettings};

use crate::{TICK_RATES, TICK_SECONDS, assert_near};

/// A turn from rest with the stick held right, sampled every millisecond.
struct Turn(Vec<Instant>);

#[derive(Clone, Copy)]
struct Instant {
    seconds: f32,
    degrees: f32,
    rate: f32,
}

impl Turn {
    fn new(settings: AimSettings, deflection: f32) -> Self {
        let mut aim = Aim::new(settings, 0.001).unwrap();
        let mut degrees = 0.0;
        let instants = (1..=2000).map(|ms| {
            degrees += aim.step([deflection, 0.0])[0];
            Instant {
                seconds: ms as f32 / 1000.0,
                degrees,
                rate: aim.rate(),
            }
        });
        Self(instants.collect())
    }

    fn at_ms(&self, ms: usize) -> Instant {
        self.0[ms - 1]
    }

    fn first(&self, test: impl Fn(&Instant) -> bool) -> Instant {
        self.0.iter().copied().find(test).unwrap()
    }

    fn settled(&self) -> Instant {
        self.first(|instant| instant.rate >= self.at_ms(2000).rate * 0.9999)
    }
}

fn degrees_after(settings: AimSettings, tick_rate: f32, seconds: f32) -> f32 {
    let mut aim = Aim::new(settings, 1.0 / tick_rate).unwrap();
    (0..(seconds * tick_rate).round() as u32)
        .map(|_| aim.step([1.0, 0.0])[0])
        .sum()
}

#[test]
fn constant_acceleration_turns_27_or_48_degrees_in_its_ramp() {
    for (sensitivity, degrees) in [(1.0, 27.0), (16.0 / 9.0, 48.0)] {
        let settings = AimSettings::CONSTANT_ACCELERATION.with_sensitivity(sensitivity);
        assert_near(Turn::new(settings, 1.0).settled().seconds, 0.2, 0.0011);
        assert_near(degrees_after(settings, 60.0, 0.2), degrees, 0.01);
    }
}

#[test]
fn constant_acceleration_has_one_slope_at_every_deflection() {
    for deflection in [0.4, 0.7, 1.0] {
        let turn = Turn::new(AimSettings::CONSTANT_ACCELERATION, deflection);
        assert_near(turn.at_ms(40).rate, 54.0, 0.01);
        assert_near(turn.settled().seconds, turn.settled().rate / 1350.0, 0.0011);
    }
}

#[test]
fn past_the_threshold_a_quarter_turn_goes_from_114_to_234_in_half_a_second() {
    let turn = Turn::new(AimSettings::THRESHOLD_BY_TIME, 1.0);
    let quarter = turn.first(|instant| instant.degrees >= 90.0);
    assert_near(turn.at_ms(1).rate, 114.0, 0.5);
    assert_near(quarter.rate, 234.0, 0.5);
    assert_near(quarter.seconds, 0.5, 0.02);
}

/// The preset was fitted to none of these figures but the first.
#[test]
fn a_higher_sensitivity_comes_near_the_second_measured_turn() {
    let turn = Turn::new(
        AimSettings::THRESHOLD_BY_TIME.with_sensitivity(153.0 / 114.0),
        1.0,
    );
    let quarter = turn.first(|instant| instant.degrees >= 90.0);
    assert_near(quarter.rate, 273.0, 0.05 * 273.0);
    assert_near(quarter.seconds, 0.4, 0.05 * 0.4);
}

#[test]
fn under_the_threshold_aim_is_direct_up_to_70() {
    for (deflection, rate) in [(0.525, 35.0), (0.9, 70.0)] {
        let turn = Turn::new(AimSettings::THRESHOLD_BY_TIME, deflection);
        turn.0
            .iter()
            .for_each(|instant| assert_near(instant.rate, rate, 0.001));
    }
}

#[test]
fn a_ramp_ends_at_its_time_or_its_angle_whatever_the_sensitivity() {
    for sensitivity in [0.7, 1.0, 2.0] {
        let settled = |settings: AimSettings| {
            Turn::new(settings.with_sensitivity(sensitivity), 1.0).settled()
        };
        assert_near(settled(AimSettings::THRESHOLD_BY_TIME).seconds, 1.0, 0.0011);
        assert_near(settled(AimSettings::THRESHOLD_BY_ANGLE).degrees, 225.0, 1.0);
    }
}

#[test]
fn a_head_start_begins_at_28_percent_and_ramps_for_370_ms() {
    let turn = Turn::new(AimSettings::HEAD_START, 1.0);
    assert_near(turn.at_ms(1).rate / turn.settled().rate, 0.28, 0.003);
    assert_near(turn.settled().seconds, 0.37, 0.0011);
}

#[test]
fn stepped_aim_holds_two_rates_for_four_frames_each_and_settles_at_900_ms() {
    let mut aim = Aim::new(AimSettings::STEPPED, 1.0 / 30.0).unwrap();
    let frames = [(); 10].map(|()| (aim.step([1.0, 0.0])[0] * 30.0).round());
    assert_eq!(frames[..8], [[96.0; 4], [168.0; 4]].concat());
    assert!(frames[7] < frames[8] && frames[8] < frames[9]);
    assert_near(
        Turn::new(AimSettings::STEPPED, 1.0).settled().seconds,
        0.9,
        0.0011,
    );
}

#[test]
fn direct_aim_applies_the_dead_zone_curve_and_sensitivity_at_once() {
    let mut settings = AimSettings::DIRECT.with_sensitivity(2.0);
    (settings.dead_zone, settings.exponent) = (0.2, 2.0);
    for (deflection, rate) in [(0.2, 0.0), (0.6, 90.0), (1.0, 360.0), (5.0, 360.0)] {
        assert_near(Turn::new(settings, deflection).at_ms(1).rate, rate, 0.001);
    }
}

#[test]
fn a_turn_goes_as_far_at_every_tick_rate() {
    for &(_, settings) in AimSettings::PRESETS {
        for seconds in [0.5, 1.5] {
            let finely = degrees_after(settings, 1000.0, seconds);
            for rate in TICK_RATES {
                assert_near(degrees_after(settings, rate, seconds), finely, 0.02);
            }
        }
    }
}

#[test]
fn centring_or_reversing_restarts_the_ramp() {
    for &(name, settings) in AimSettings::PRESETS {
        let mut aim = Aim::new(settings, TICK_SECONDS).unwrap();
        let [first, _] = aim.step([1.0, 0.0]);
        for _ in 0..30 {
            aim.step([1.0, 0.0]);
        }
        assert_eq!(aim.clone().step([-1.0, 0.0])[0], -first, "{name}");
        assert_eq!(aim.step([f32::NAN, 0.0]), [0.0; 2], "{name}");
        assert_eq!(aim.step([1.0, 0.0])[0], first, "{name}");
    }
}

#[test]
fn slow_aiming_is_no_head_start_on_a_flick() {
    for (settings, gain_in_a_tick) in [
        (AimSettings::CONSTANT_ACCELERATION, 22.5),
        (AimSettings::THRESHOLD_BY_TIME, 114.0),
    ] {
        let mut aim = Aim::new(settings, TICK_SECONDS).unwrap();
        for _ in 0..120 {
            aim.step([0.5, 0.0]);
        }
        let slow = aim.rate();
        aim.step([1.0, 0.0]);
        assert!(aim.rate() > slow && aim.rate() < slow + gain_in_a_tick + 0.01);
    }
}

#[test]
fn a_diagonal_is_no_faster() {
    let [yaw, pitch] = Aim::new(AimSettings::DIRECT, 1.0)
        .unwrap()
        .step([1.0, -1.0]);
    assert_eq!(yaw, -pitch);
    assert_near(yaw.hypot(pitch), 180.0, 0.001);
}
