use forerun::checksum;
use forerun::d3::prelude::*;
use forerun_scenes::car::{Controls, Race, WHEEL_RADIUS, road};

use super::held;

#[test]
fn the_throttle_speeds_it_up_and_the_brake_stops_it() {
    let speed_after = |pedal, ticks| {
        let race = held(&Race::new(0), Controls::with_pedal(0.0, pedal), ticks);
        race.player().speed(race.world())
    };
    let (start, coasting) = (speed_after(0.0, 0), speed_after(0.0, 60));
    assert!(speed_after(1.0, 60) > start + 1.0);
    assert!(coasting < start && speed_after(-1.0, 60) < coasting - 7.0);
    assert!(speed_after(-1.0, 240).abs() < 0.05);
}

#[test]
fn full_steering_hits_the_barrier_on_that_side_upright() {
    for side in [-1.0, 1.0] {
        let race = Race::new(0);
        let fork = race.fork().hold(Controls::with_pedal(side, 0.0));
        let race = fork
            .until(|race| race.outcome().is_some())
            .run(180)
            .unwrap()
            .into_end();
        let crash = race.crash().expect("it leaves the road");
        assert!(race.world()[crash.with].is_fixed());
        assert!((crash.point.z - side * road::HALF_WIDTH).abs() < 0.3);
        assert!((*race.world()[race.player().body()].rotation() * Vector::Y).y > 0.95);
    }
}

#[test]
fn wheels_stand_on_the_road_roll_forward_and_steer() {
    let wheels_after = |steering, ticks| {
        let race = held(&Race::new(0), Controls::with_pedal(steering, 1.0), ticks);
        let chassis = *race.world()[race.player().body()].position();
        let wheels = race.player().wheel_poses(race.world());
        for wheel in wheels {
            assert!(
                (wheel.translation.y - WHEEL_RADIUS).abs() < 0.01,
                "{wheel:?}"
            );
        }
        wheels.map(|wheel| chassis.inverse() * wheel)
    };
    assert_eq!(wheels_after(0.0, 0)[0].rotation, Rotation::IDENTITY);

    let [before, after] = [10, 11].map(|ticks| wheels_after(0.0, ticks)[0].rotation);
    let rolled = (before.inverse() * after * Vector::Y).x;
    assert!(
        rolled > 0.9,
        "the top moves forward by about 1.3 rad a tick"
    );

    let [front, _, rear, _] = wheels_after(1.0, 30).map(|wheel| (wheel.rotation * Vector::Z).x);
    assert!(front < -0.02 && rear.abs() < 1e-4, "{front} {rear}");
}

#[test]
fn controls_out_of_range_are_clamped_and_nan_is_zero() {
    let state = |[steering, throttle, brake]: [f32; 3]| {
        checksum(&held(
            &Race::new(0),
            Controls {
                steering,
                throttle,
                brake,
            },
            10,
        ))
        .unwrap()
    };
    assert_eq!(state([-9.0, f32::INFINITY, -1.0]), state([-1.0, 1.0, 0.0]));
    assert_eq!(state([f32::NAN; 3]), state([0.0; 3]));
    assert_eq!(state([0.0, 1.0, 5.0]), state([0.0, 0.0, 1.0]));
}

#[test]
fn a_released_pedal_gives_the_same_state_as_no_controls() {
    let state = |controls| checksum(&held(&Race::new(0), controls, 1)).unwrap();
    for pedal in [0.0, -0.0, f32::NAN] {
        let coasting = Controls::with_pedal(0.0, pedal);
        assert_eq!(state(coasting), state(Controls::default()), "{pedal:?}");
    }
}
