//! Forecasts, gates, restarts and bad input.

use forerun::prelude::*;
use forerun::{check_determinism, checksum};
use forerun_scenes::bike::{
    Bike, BikeError, Controls, FALLEN_LEAN, Ground, Shoves, Steering, TICK_RATE,
};

use super::{hold, shoved};

#[test]
fn the_bike_falls_on_the_forecast_tick_along_the_forecast_path() {
    for ground in [Ground::Flat, Ground::Uneven] {
        for steering in [Steering::HandsFree, Steering::Angle(0.05)] {
            let mut bike = Bike::new(2.0, ground).unwrap();
            hold(&mut bike, Controls::default(), 0.5);
            let mut controls = Controls {
                steering,
                throttle: 0.1,
                shove: 30.0,
            };
            let forecast = bike.forecast(controls, 600).unwrap();
            let mut path = vec![bike.mark()];
            while bike.fell_at().is_none() && path.len() < 600 {
                bike.advance(&controls);
                controls.shove = 0.0;
                path.push(bike.mark());
            }
            assert!(bike.lean().abs() > FALLEN_LEAN);
            assert_eq!((forecast.falls_at, forecast.path), (bike.fell_at(), path));
        }
    }
}

#[test]
fn a_stable_ride_is_forecast_to_the_horizon() {
    let bike = shoved(5.0, 20.0);
    let forecast = bike.forecast(Controls::default(), 120).unwrap();
    assert_eq!((forecast.falls_at, forecast.path.len()), (None, 121));
}

#[test]
fn it_forks_restores_and_reloads_exactly() {
    let inputs = (0..90_u8).map(|tick| Controls {
        steering: [
            Steering::Angle(0.1),
            Steering::HandsFree,
            Steering::Torque(-2.0),
        ][usize::from(tick / 7 % 3)],
        throttle: f32::from(tick / 10 % 3) - 1.0,
        shove: if tick == 20 { 30.0 } else { 0.0 },
    });
    check_determinism(&mut Bike::new(4.0, Ground::Flat).unwrap(), inputs).unwrap();
}

#[test]
fn riding_straight_misses_the_gates() {
    let mut bike = Bike::new(5.0, Ground::Flat).unwrap();
    hold(&mut bike, Controls::default(), 8.0);
    assert_eq!((bike.gates_passed(), bike.gates_missed()), (0, 2));
}

#[test]
fn a_restart_equals_a_new_bike() {
    let mut bike = shoved(2.0, 30.0);
    hold(&mut bike, Controls::default(), 3.0);
    assert!(bike.fell_at().is_some());
    bike.restart();
    let new = Bike::new(2.0, Ground::Flat).unwrap();
    assert_eq!(checksum(&bike).unwrap(), checksum(&new).unwrap());
}

#[test]
fn a_fallen_bike_lies_on_the_ground() {
    let mut bike = shoved(2.0, 30.0);
    hold(&mut bike, Controls::default(), 8.0);
    let heights: Vec<f32> = bike.outline().points().map(|at| at.y).collect();
    assert!(
        heights.iter().all(|y| (-0.2..0.7).contains(y)),
        "{heights:?}"
    );
}

#[test]
fn a_speed_out_of_range_is_refused() {
    for speed in [-1.0, 15.1, f32::NAN, f32::INFINITY] {
        let refusal = Bike::new(speed, Ground::Flat).unwrap_err();
        assert!(matches!(refusal, BikeError::InvalidSpeed(_)), "{speed}");
    }
}

#[test]
fn controls_that_are_not_numbers_count_as_zero() {
    let after = |value: f32| {
        let mut bike = shoved(3.0, 10.0);
        for steering in [Steering::Angle(value), Steering::Torque(value)] {
            bike.advance(&Controls {
                steering,
                throttle: value,
                shove: value,
            });
        }
        bike.mark()
    };
    assert_eq!(after(f32::NAN), after(0.0));
    assert!(after(f32::INFINITY).position.is_finite());
}

#[test]
fn a_minute_has_twelve_shoves_from_both_sides() {
    let minute = |seed| -> Vec<f32> {
        let all = (0..60 * TICK_RATE).map(|tick| Shoves::new(seed).at(tick.into()));
        all.filter(|&shove| shove != 0.0).collect()
    };
    let shoves = minute(0);
    assert_eq!(shoves.len(), 12);
    assert!(
        shoves
            .iter()
            .all(|shove| (20.0..40.0).contains(&shove.abs()))
    );
    assert!(shoves.iter().any(|&shove| shove < 0.0) && shoves.iter().any(|&shove| shove > 0.0));
    assert_ne!(shoves, minute(1));
}
