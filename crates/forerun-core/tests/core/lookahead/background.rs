//! Predicting off the game thread.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use forerun_core::limits::MAX_HORIZON;
use forerun_core::{Lookahead, NoWorld};

use crate::support::metered::{Metered, metered};

pub fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting");
        thread::sleep(Duration::from_millis(1));
    }
}

fn settle(ahead: &mut Lookahead<Metered, NoWorld>) {
    wait_until(|| ahead.predict_in_background().is_ok() && ahead.is_up_to_date());
}

/// Makes each predicted tick wait while `gate` is locked.
fn gated(game: Metered, horizon: u32, gate: &Arc<Mutex<()>>) -> Lookahead<Metered, NoWorld> {
    let gate = gate.clone();
    let ahead = Lookahead::without_world(game, horizon).unwrap();
    ahead.until(move |_| gate.lock().is_err())
}

#[test]
fn the_newest_request_wins_and_those_in_between_are_skipped() {
    let (game, meter) = metered();
    let gate = Arc::default();
    let mut ahead = gated(game, 50, &gate);
    let closed = gate.lock().unwrap();
    for input in 1..=20 {
        ahead.hold(input);
        assert!(ahead.predict_in_background().unwrap().is_none());
    }
    drop(closed);
    settle(&mut ahead);
    assert_eq!(ahead.latest().unwrap().end().history, [20; 50]);
    assert_eq!(meter.take_ticks(), 100, "the first request and the last");
}

#[test]
fn a_result_catches_up_with_the_ticks_played_meanwhile() {
    let (game, meter) = metered();
    let gate = Arc::default();
    let mut ahead = gated(game, 50, &gate);
    let closed = gate.lock().unwrap();
    for _ in 0..5 {
        ahead.predict_in_background().unwrap();
        ahead.advance(&0);
    }
    drop(closed);
    settle(&mut ahead);
    assert_eq!(ahead.latest().unwrap().end().history, [0; 55]);
    assert_eq!(meter.take_ticks(), 5 + 55);
}

#[test]
fn a_longer_horizon_goes_on_from_what_is_known_while_that_stays_on_show() {
    let (game, meter) = metered();
    let mut ahead = Lookahead::without_world(game, 50).unwrap();
    settle(&mut ahead);
    ahead.set_horizon(60).unwrap();
    let shown = ahead.predict_in_background().unwrap().unwrap();
    assert_eq!(shown.end().history, [0; 50]);
    settle(&mut ahead);
    assert_eq!(ahead.latest().unwrap().end().history, [0; 60]);
    assert_eq!(meter.take_ticks(), 60);
}

#[test]
fn a_result_from_before_an_edit_is_never_up_to_date() {
    let mut ahead = Lookahead::without_world(metered().0, 2).unwrap();
    ahead.predict_in_background().unwrap();
    ahead.live_mut().history.push(9);
    settle(&mut ahead);
    assert_eq!(ahead.latest().unwrap().end().history, [9, 0, 0]);
}

#[test]
fn results_keep_coming_when_the_input_changes_on_every_frame() {
    let mut ahead = Lookahead::without_world(metered().0, 1000).unwrap();
    let mut inputs = 1..;
    wait_until(|| {
        ahead.advance(&inputs.next().unwrap());
        ahead.predict_in_background().unwrap();
        ahead.latest_inputs().first() > Some(&3)
    });
}

#[test]
fn dropping_a_lookahead_stops_its_thread() {
    let (game, meter) = metered();
    let gate = Arc::default();
    let mut ahead = gated(game, MAX_HORIZON, &gate);
    let closed = gate.lock().unwrap();
    ahead.predict_in_background().unwrap();
    drop(ahead);
    drop(closed);
    wait_until(|| meter.copies() == 0);
    assert!(meter.take_ticks() <= 1);
}

#[test]
#[should_panic = "the game's own bug"]
fn a_panic_on_the_other_thread_reaches_the_caller() {
    let ahead = Lookahead::without_world(metered().0, 5).unwrap();
    settle(&mut ahead.until(|_| panic!("the game's own bug")));
}
