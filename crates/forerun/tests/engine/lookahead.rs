//! A lookahead on a world.

use forerun::limits::MAX_HORIZON;
use forerun::{Lookahead, PredictError};

use crate::support::d2::*;

#[test]
fn too_long_a_horizon_is_refused_and_changes_nothing() {
    let refusal = PredictError::HorizonTooLong(u64::from(MAX_HORIZON) + 1);
    assert_eq!(
        Lookahead::new(floor(), MAX_HORIZON + 1).unwrap_err(),
        refusal
    );
    let mut ahead = Lookahead::new(floor(), 5).unwrap();
    ahead.predict().unwrap();
    assert_eq!(ahead.set_horizon(MAX_HORIZON + 1), Err(refusal));
    assert!(ahead.horizon() == 5 && ahead.is_up_to_date());
}

#[test]
fn a_body_leaves_the_forecast_once_it_has_come_to_rest() {
    let mut world = floor();
    let dropped = add_box(&mut world, 0.0, 2.0);
    let mut ahead = Lookahead::new(world, 30).unwrap();
    assert!(ahead.predict().unwrap().trajectory(dropped).is_some());
    for _ in 0..300 {
        ahead.advance(&());
        ahead.predict().unwrap();
    }
    let forecast = ahead.latest().unwrap();
    assert_eq!(forecast.start_tick(), 300);
    assert!(forecast.trajectories().is_empty() && forecast.events().is_empty());
}

#[test]
fn memory_stays_level_however_long_it_slides() {
    let mut world = World::new();
    add_ball(&mut world, 0.0, 0.0);
    let mut ahead = Lookahead::new(world, 30).unwrap();
    let mut play = |frames| {
        for _ in 0..frames {
            ahead.advance(&());
            ahead.predict().unwrap();
        }
    };
    play(100);
    assert_eq!(allocation_counter::measure(|| play(1000)).bytes_current, 0);
}
