//! Hits that a correction only moves a little.

use forerun::{Changes, Rollback, RollbackError, TimedEvent};

use super::game::*;

/// The puck is kicked at 10 m/s on tick 0. Returns its hit on the wall too.
fn after_hit(ticks_since: u32, tolerance: u32) -> (Rollback<Game>, TimedEvent<Event>) {
    let mut rollback = Rollback::new(Game::new(), 30).unwrap();
    rollback.set_hit_tolerance(tolerance, 0.1).unwrap();
    rollback.advance(&Move::Kick(10.0));
    let hit = (0..20).find_map(|_| hits(&rollback.advance(&Move::Wait).events).pop());
    (0..ticks_since).for_each(|_| drop(rollback.advance(&Move::Wait)));
    (rollback, hit.unwrap())
}

fn hits(events: &[TimedEvent<Event>]) -> Vec<TimedEvent<Event>> {
    let is_hit = |timed: &&TimedEvent<Event>| matches!(timed.event, Event::Hit { .. });
    events.iter().filter(is_hit).cloned().collect()
}

/// How many hits are new, withdrawn and nudged.
fn counts(changes: &Changes<World>) -> [usize; 3] {
    let [new, withdrawn] = [&changes.events, &changes.withdrawn].map(|list| hits(list).len());
    [new, withdrawn, changes.nudged.len()]
}

#[test]
fn a_hit_that_comes_a_tick_later_is_nudged_and_settles_as_it_now_is() {
    let (mut rollback, hit) = after_hit(10, 2);
    let changes = rollback.correct(0, Move::Kick(9.0)).unwrap();
    assert_eq!(counts(&changes), [0, 0, 1]);
    let nudge = &changes.nudged[0];
    assert_eq!((&nudge.before, nudge.after.tick), (&hit, hit.tick + 1));
    let settled = (0..30).flat_map(|_| hits(&rollback.advance(&Move::Wait).settled));
    assert_eq!(Vec::from_iter(settled), std::slice::from_ref(&nudge.after));
}

#[test]
fn a_hit_that_moves_too_far_in_time_or_in_space_is_another_hit() {
    let (mut rollback, _) = after_hit(10, 2);
    let slower = rollback.correct(0, Move::Kick(5.0)).unwrap();
    assert_eq!(counts(&slower), [1, 1, 0]);

    for (rise, expected) in [(0.05, [0, 0, 1]), (0.2, [1, 1, 0])] {
        let (mut rollback, _) = after_hit(10, 2);
        let mut higher = Game::new();
        higher.world[higher.puck].set_translation(at(0.0, 2.0 + rise), true);
        assert_eq!(
            counts(&rollback.correct_state(0, higher).unwrap()),
            expected
        );
    }
}

#[test]
fn a_hit_that_is_delayed_past_the_present_is_nudged_when_it_comes() {
    let (mut rollback, hit) = after_hit(0, 2);
    assert_eq!(
        counts(&rollback.correct(0, Move::Kick(9.0)).unwrap()),
        [0; 3]
    );
    let changes = rollback.advance(&Move::Wait);
    assert_eq!(counts(&changes), [0, 0, 1]);
    assert_eq!(changes.nudged[0].before, hit);
}

#[test]
fn a_hit_that_never_comes_is_withdrawn_once_it_is_too_late_or_on_a_rewind() {
    let (mut rollback, hit) = after_hit(0, 2);
    assert_eq!(counts(&rollback.correct(0, Move::Wait).unwrap()), [0; 3]);
    assert_eq!(counts(&rollback.advance(&Move::Wait)), [0; 3]);
    assert_eq!(rollback.advance(&Move::Wait).withdrawn, [hit]);

    let (mut rollback, hit) = after_hit(0, 2);
    rollback.correct(0, Move::Wait).unwrap();
    assert_eq!(rollback.rewind(1).unwrap().withdrawn, [hit]);
}

#[test]
fn a_hit_that_is_undone_and_comes_back_unchanged_is_not_mentioned() {
    let (mut rollback, _) = after_hit(0, 2);
    for speed in [0.0, 10.0] {
        assert_eq!(
            counts(&rollback.correct(0, Move::Kick(speed)).unwrap()),
            [0; 3]
        );
    }
}

#[test]
fn a_distance_that_is_negative_or_nan_is_refused() {
    let mut rollback = Rollback::new(Game::new(), 8).unwrap();
    for distance in [-0.1, f32::NAN] {
        let refusal = rollback.set_hit_tolerance(1, distance);
        assert_eq!(refusal, Err(RollbackError::InvalidDistance));
    }
}
