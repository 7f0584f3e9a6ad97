//! What a lookahead costs, and what it says of its results.

use forerun_core::{Lookahead, Stop};

use crate::support::metered::metered;

#[test]
fn a_held_input_costs_one_predicted_tick_a_frame_and_no_copy() {
    let (game, meter) = metered();
    let mut ahead = Lookahead::without_world(game, 120).unwrap();
    ahead.hold(7);
    ahead.predict().unwrap();
    assert_eq!(meter.take_ticks(), 120);
    for frame in 1..300 {
        ahead.hold(7);
        ahead.advance(&7);
        assert_eq!(ahead.predict().unwrap().end().history, vec![7; 120 + frame]);
        assert_eq!(meter.take_ticks(), 2, "one live and one predicted");
    }
    assert_eq!(meter.most_copies(), 1);
}

#[test]
fn a_plan_that_grows_at_its_far_end_costs_only_the_new_ticks() {
    let (game, meter) = metered();
    let mut ahead = Lookahead::without_world(game, 120).unwrap();
    let inputs: Vec<u32> = (0..100).collect();
    for (frame, plan) in inputs.windows(30).enumerate() {
        ahead.follow(plan);
        assert_eq!(ahead.predict().unwrap().stop(), Stop::InputsEnded);
        assert_eq!(ahead.latest_inputs(), plan);
        assert_eq!(meter.take_ticks(), if frame == 0 { 30 } else { 2 });
        ahead.advance(&plan[0]);
    }
}

#[test]
fn a_budget_spreads_a_change_over_frames_while_the_old_forecast_stays_on_show() {
    let (game, meter) = metered();
    let mut ahead = Lookahead::without_world(game, 100).unwrap();
    ahead.predict().unwrap();
    meter.take_ticks();
    for known in [25, 49, 73, 97] {
        ahead.advance(&1);
        let partial = ahead.predict_within(25).unwrap();
        assert_eq!(
            (partial.end_tick() - partial.start_tick(), partial.stop()),
            (known, Stop::OutOfBudget)
        );
        assert_eq!(meter.take_ticks(), 26);
        assert_eq!(ahead.latest_inputs(), [0; 100]);
        assert!(!ahead.is_up_to_date());
    }
    assert_eq!(ahead.predict_within(25).unwrap().stop(), Stop::Horizon);
    assert_eq!(ahead.latest_inputs(), [1; 100]);
    assert!(ahead.is_up_to_date());
}

#[test]
fn any_mutable_access_outdates_the_forecast() {
    let mut ahead = Lookahead::without_world(metered().0, 2).unwrap();
    ahead.predict().unwrap();
    ahead.live_mut().history.push(9);
    assert!(!ahead.is_up_to_date());
    assert_eq!(ahead.predict().unwrap().end().history, [9, 0, 0]);
}

#[test]
fn a_longer_horizon_goes_on_from_what_is_known() {
    let (game, meter) = metered();
    let mut ahead = Lookahead::without_world(game, 50).unwrap();
    ahead.predict().unwrap();
    ahead.set_horizon(60).unwrap();
    assert_eq!(ahead.predict().unwrap().end_tick(), 60);
    assert_eq!(meter.take_ticks(), 60);
}

#[test]
fn any_of_several_conditions_ends_a_prediction() {
    for [first, second] in [[3, 9], [9, 3]] {
        let mut ahead = Lookahead::without_world(metered().0, 50)
            .unwrap()
            .until(move |game| game.history.len() == first)
            .until(move |game| game.history.len() == second);
        assert_eq!(ahead.predict().unwrap().end_tick(), 3);
    }
}
