//! What a timeline costs, and what it refuses.

use forerun_core::limits::MAX_HORIZON;
use forerun_core::{PredictError, Timeline, TimelineError};

use crate::support::metered::metered;

#[test]
fn an_edit_is_simulated_only_on_demand_and_from_the_keyframe_before_it() {
    let (game, meter) = metered();
    let mut timeline = Timeline::without_world(game, vec![0; 600]).unwrap();
    timeline.predict().unwrap();
    assert_eq!(meter.take_ticks(), 600);

    timeline.set(570, 1).unwrap();
    timeline.set(541, 1).unwrap();
    assert_eq!((meter.take_ticks(), timeline.simulated_ticks()), (0, 541));
    timeline.seek(550).unwrap();
    assert_eq!(meter.take_ticks(), 550 - 536);
    let end = timeline.predict().unwrap().end().history.clone();
    assert_eq!((meter.take_ticks(), &end[..]), (50, timeline.inputs()));
}

#[test]
fn an_edit_counts_from_the_first_input_that_it_really_changes() {
    let mut timeline = Timeline::without_world(metered().0, (0..100).collect()).unwrap();
    timeline.predict().unwrap();
    timeline.edit(0..100, |_| {}).unwrap();
    assert_eq!(timeline.simulated_ticks(), 100);
    timeline
        .edit(0..100, |input| *input = 80.min(*input))
        .unwrap();
    assert_eq!(timeline.simulated_ticks(), 81);
}

#[test]
fn playing_forwards_costs_at_most_a_tick_for_each_tick() {
    let (game, meter) = metered();
    let mut timeline = Timeline::without_world(game, (0..200).collect()).unwrap();
    for _lap in 0..2 {
        for tick in 0..=200 {
            assert_eq!(
                timeline.seek(tick).unwrap().history,
                Vec::from_iter(0..tick)
            );
            assert!(meter.take_ticks() <= 1);
        }
    }
}

#[test]
fn a_budget_limits_the_ticks_of_one_call() {
    let (game, meter) = metered();
    let mut timeline = Timeline::without_world(game, vec![0; 100]).unwrap();
    for (reached, cost) in [(40, 40), (80, 40), (100, 20), (100, 0)] {
        assert_eq!(timeline.predict_within(40).unwrap().end_tick(), reached);
        assert_eq!(meter.take_ticks(), cost);
    }
}

#[test]
fn keyframes_stay_within_their_budget_and_evenly_spread() {
    const TICKS: usize = 3000;
    for budget in [0, 1, 2, 7, 32] {
        let (game, meter) = metered();
        let timeline = Timeline::without_world(game, (0..TICKS as u32).collect());
        let mut timeline = timeline.unwrap().max_keyframes(budget);
        timeline.predict().unwrap();
        for tick in (0..TICKS as u32).rev().step_by(97) {
            meter.take_ticks();
            assert_eq!(
                timeline.seek(tick).unwrap().history,
                Vec::from_iter(0..tick)
            );
            assert!(meter.take_ticks() <= 2 * TICKS / (budget + 1));
        }
        timeline.set(1500, 0).unwrap();
        timeline.predict().unwrap();
        assert!(meter.most_copies() <= budget + 2, "{meter:?} for {budget}");
    }
}

#[test]
fn bad_ticks_and_lengths_are_refused_and_lose_nothing() {
    let mut timeline = Timeline::without_world(metered().0, vec![1; 10]).unwrap();
    timeline.predict().unwrap();
    let past_end = |tick| TimelineError::PastEnd { tick, ticks: 10 };
    assert_eq!(timeline.seek(11).unwrap_err(), past_end(11));
    assert_eq!(timeline.set(10, 0), Err(past_end(11)));
    assert_eq!(timeline.set(u32::MAX, 0), Err(past_end(u32::MAX)));
    assert_eq!(timeline.edit(5..12, |input| *input = 0), Err(past_end(12)));
    let (start, end) = (6, 2);
    assert_eq!(
        timeline.splice(start..end, &[]),
        Err(TimelineError::Backwards { start, end })
    );

    let long = vec![0; MAX_HORIZON as usize + 1];
    let too_long = TimelineError::from(PredictError::HorizonTooLong(long.len() as u64));
    assert_eq!(timeline.splice(0..10, &long), Err(too_long));
    assert_eq!(timeline.evaluate(&[&long], |_, _| ()), Err(too_long));
    assert_eq!(
        Timeline::without_world(metered().0, long).unwrap_err(),
        too_long
    );
    assert_eq!(
        (timeline.inputs(), timeline.simulated_ticks()),
        (&[1; 10][..], 10)
    );
}
