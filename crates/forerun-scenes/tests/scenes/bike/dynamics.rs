//! The bike against the linear model of Meijaard, Papadopoulos, Ruina and Schwab (2007).

use forerun::prelude::*;
use forerun_scenes::bike::{Bike, Controls, Ground, Steering, TICK_RATE, self_stable_speeds};

use super::{hold, shoved};

type Matrix = [[f64; 2]; 2];

const M: Matrix = [
    [80.81722, 2.31941332208709],
    [2.31941332208709, 0.29784188199686],
];
const C1: Matrix = [
    [0.0, 33.86641391492494],
    [-0.85035641456978, 1.6854039739756],
];
const K0: Matrix = [
    [-80.95, -2.59951685249872],
    [-2.59951685249872, -0.80329488458618],
];
const K2: Matrix = [[0.0, 76.59734589573222], [0.0, 2.65431523794604]];

/// `M q'' + v C1 q' + (g K0 + v² K2) q = 0`, where `q` is lean and steer.
#[derive(Default)]
struct LinearBike {
    angles: [f64; 2],
    rates: [f64; 2],
}

impl LinearBike {
    fn apply(&mut self, [lean, steer]: [f64; 2]) {
        let determinant = M[0][0] * M[1][1] - M[0][1] * M[1][0];
        self.rates[0] += (M[1][1] * lean - M[0][1] * steer) / determinant;
        self.rates[1] += (M[0][0] * steer - M[1][0] * lean) / determinant;
    }

    fn tick(&mut self, speed: f64) {
        const STEPS: u32 = 100;
        let dt = 1.0 / f64::from(TICK_RATE * STEPS);
        for _ in 0..STEPS {
            let term = |row: usize, column: usize| {
                let stiffness = 9.81 * K0[row][column] + speed * speed * K2[row][column];
                speed * C1[row][column] * self.rates[column] + stiffness * self.angles[column]
            };
            self.apply([0, 1].map(|row| -dt * (term(row, 0) + term(row, 1))));
            self.angles = [0, 1].map(|index| self.angles[index] + dt * self.rates[index]);
        }
    }
}

#[test]
fn the_self_stable_range_is_within_two_percent_of_the_published_one() {
    let speeds = self_stable_speeds().unwrap().unwrap();
    println!("{speeds:?}");
    assert!((speeds.start / 4.292 - 1.0).abs() < 0.02, "{speeds:?}");
    assert!((speeds.end / 6.024 - 1.0).abs() < 0.02, "{speeds:?}");
}

#[test]
fn at_five_metres_a_second_lean_follows_the_linear_model_within_a_degree() {
    // The shove acts 1 m up and 0.3 m ahead of the rear contact, a point that steering also moves.
    const IMPULSE: f64 = 25.0;
    let steer_lever = 0.3 * 0.08 * (std::f64::consts::PI / 10.0).cos() / 1.02;
    let mut model = LinearBike::default();
    model.apply([IMPULSE, IMPULSE * steer_lever]);
    let mut bike = shoved(5.0, IMPULSE as f32);

    let (mut peak, mut error) = (0.0_f64, 0.0_f64);
    for _ in 0..10 * TICK_RATE {
        model.tick(5.0);
        peak = peak.max(model.angles[0].to_degrees());
        error = error.max(
            (f64::from(bike.lean()) - model.angles[0])
                .abs()
                .to_degrees(),
        );
        bike.advance(&Controls::default());
    }
    println!("peak {peak}°, error {error}°");
    assert!(peak > 6.0 && error < 1.0, "peak {peak}°, error {error}°");
}

#[test]
fn pressing_the_handlebar_left_turns_the_bike_right() {
    let mut bike = Bike::new(5.0, Ground::Flat).unwrap();
    let left = Controls {
        steering: Steering::Torque(-0.3),
        ..Controls::default()
    };
    hold(&mut bike, left, 0.4);
    assert!(bike.heading() < 0.0 && bike.position().z < 0.0 && bike.lean() > 0.0);
    hold(&mut bike, left, 2.6);
    assert!(bike.heading().to_degrees() > 20.0 && bike.steer() > 0.0);
    assert_eq!(bike.fell_at(), None);
}

#[test]
fn nothing_holds_it_up_with_the_handlebar_held_straight() {
    for speed in [0.0, 5.0] {
        let mut bike = shoved(speed, 5.0);
        let straight = Controls {
            steering: Steering::Angle(0.0),
            ..Controls::default()
        };
        hold(&mut bike, straight, 3.0);
        assert!(bike.fell_at().is_some() && bike.lean() > 0.0, "{speed} m/s");
    }
}

#[test]
fn it_coasts_without_losing_or_gaining_speed() {
    let mut bike = Bike::new(5.0, Ground::Flat).unwrap();
    hold(&mut bike, Controls::default(), 20.0);
    assert!((bike.speed() - 5.0).abs() < 0.01, "{}", bike.speed());
}

#[test]
fn throttle_speeds_it_up_and_the_brakes_stop_it() {
    let with_throttle = |throttle| Controls {
        steering: Steering::Angle(0.0),
        throttle,
        shove: 0.0,
    };
    let mut bike = Bike::new(2.0, Ground::Flat).unwrap();
    hold(&mut bike, with_throttle(0.5), 1.0);
    // 40 N·m on a 0.3 m wheel, against 94 kg and the wheels' inertia, which is worth 3.6 kg.
    assert!((bike.speed() - 3.37).abs() < 0.03, "{}", bike.speed());
    hold(&mut bike, with_throttle(-1.0), 1.5);
    assert!(bike.speed().abs() < 0.02, "{}", bike.speed());
}

#[test]
fn hands_free_it_rides_out_uneven_ground_with_its_tyre_on_the_surface() {
    let mut bike = Bike::new(5.0, Ground::Uneven).unwrap();
    let mut highest = 0.0_f32;
    for _ in 0..10 * TICK_RATE {
        bike.advance(&Controls {
            throttle: bike.cruise(5.0),
            ..Controls::default()
        });
        let tyre = bike.position();
        let gap = tyre.y - Ground::Uneven.height(tyre.x, tyre.z);
        assert!(gap.abs() < 0.025, "{gap} m at {tyre}");
        highest = highest.max(tyre.y);
    }
    assert!(highest > 0.08 && bike.fell_at().is_none());
}
