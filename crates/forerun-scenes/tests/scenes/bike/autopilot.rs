//! The planner on the bike.

use forerun::prelude::*;
use forerun_scenes::bike::{Autopilot, Bike, Controls, Ground, Shoves, Steering, TICK_RATE};
use rayon::prelude::*;

use super::{hold, shoved};

const SPEEDS: [f32; 3] = [2.0, 3.0, 8.0];

fn ride(mut bike: Bike, seed: u64, seconds: u32) -> Bike {
    let mut autopilot = Autopilot::new(&bike, seed);
    for tick in 0..seconds * TICK_RATE {
        let shove = Shoves::new(seed).at(tick.into());
        let controls = autopilot.controls(&bike);
        bike.advance(&Controls { shove, ..controls });
    }
    bike
}

fn is_clean(bike: &Bike, least_gates: u32) -> bool {
    println!(
        "{} m/s: fell at {:?}, {} gates passed, {} missed",
        bike.start_speed(),
        bike.fell_at(),
        bike.gates_passed(),
        bike.gates_missed()
    );
    bike.fell_at().is_none() && bike.gates_missed() == 0 && bike.gates_passed() >= least_gates
}

#[test]
fn it_survives_a_shove_and_takes_the_first_gate_at_each_speed() {
    for (speed, seconds) in SPEEDS.into_iter().zip([7, 5, 5]) {
        let bike = Bike::new(speed, Ground::Flat).unwrap();
        assert!(is_clean(&ride(bike, 0, seconds), 1));
    }
}

#[test]
#[ignore = "takes about 12 CPU-minutes in release, so CI leaves it out"]
fn it_rides_the_slalom_for_a_minute_under_shoves_on_ten_seeds() {
    let runs: Vec<(f32, u64)> = (0..10)
        .flat_map(|seed| SPEEDS.map(|speed| (speed, seed)))
        .collect();
    let fails = |&(speed, seed): &(f32, u64)| {
        let bike = ride(Bike::new(speed, Ground::Flat).unwrap(), seed, 60);
        print!("seed {seed}, ");
        !is_clean(&bike, 13)
    };
    let failed: Vec<_> = runs.into_par_iter().filter(fails).collect();
    assert_eq!(failed, []);
}

#[test]
fn it_rides_uneven_ground() {
    let bike = Bike::new(3.0, Ground::Uneven).unwrap();
    assert!(is_clean(&ride(bike, 1, 5), 1));
}

#[test]
fn it_catches_a_falling_bike_that_is_handed_over_and_takes_the_first_gate() {
    let mut bike = shoved(3.0, 30.0);
    hold(&mut bike, Controls::default(), 0.25);
    let alone = bike.forecast(Controls::default(), 240).unwrap();
    assert!(alone.falls_at.is_some());
    assert!(is_clean(&ride(bike, 2, 5), 1));
}

#[test]
fn it_takes_over_a_bike_that_is_standing_or_lying_down() {
    let mut fallen = shoved(0.0, 30.0);
    hold(&mut fallen, Controls::default(), 4.0);
    assert!(fallen.fell_at().is_some());
    for bike in [Bike::new(0.0, Ground::Flat).unwrap(), fallen] {
        let controls = Autopilot::new(&bike, 0).controls(&bike);
        assert!(matches!(controls.steering, Steering::Angle(angle) if angle.is_finite()));
    }
}

#[test]
fn the_bike_follows_the_first_candidate_exactly() {
    let mut bike = shoved(3.0, 30.0);
    let mut autopilot = Autopilot::new(&bike, 3);
    for tick in 0..20 {
        let controls = autopilot.controls(&bike);
        bike.advance(&controls);
        assert_eq!(autopilot.candidates()[0].path[1 + tick % 2], bike.mark());
    }
}
