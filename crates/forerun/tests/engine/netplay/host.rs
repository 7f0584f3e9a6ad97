//! A rollback that takes a host's state.

use std::panic::{AssertUnwindSafe, catch_unwind};

use forerun::limits::MAX_ROLLBACK_TICK;
use forerun::{Changes, Rollback, RollbackError};

use super::audience::Audience;
use super::game::*;

#[test]
fn a_hosts_state_replaces_the_past_and_the_later_inputs_are_played_on_it() {
    let mut moves = [Move::Wait; 14];
    moves[9] = Move::Drop;
    let mut rollback = Rollback::new(Game::new(), 12).unwrap();
    moves.iter().for_each(|input| drop(rollback.advance(input)));
    // The host knows of a kick that is older than the history.
    moves[0] = Move::Kick(10.0);
    let changes = rollback.correct_state(4, Game::after(&moves[..4])).unwrap();
    assert_same(rollback.live(), &Game::after(&moves));
    assert_eq!((rollback.oldest_tick(), rollback.tick()), (4, 14));
    let wall = rollback.live().wall;
    assert!(changes.events.iter().any(|timed| timed.event.is_hit(wall)));
    assert_eq!(changes.bodies, Default::default());

    let again = rollback.correct_state(4, Game::after(&moves[..4]));
    assert_eq!(again, Ok(Changes::default()));
    moves[4] = Move::Kick(-1.0);
    rollback.correct(4, moves[4]).unwrap();
    assert_same(rollback.live(), &Game::after(&moves));
}

#[test]
fn a_late_joiner_jumps_to_the_hosts_tick_even_if_the_world_counts_otherwise() {
    let moves = [Move::Drop, Move::Pause, Move::Pause, Move::Wait];
    let host = Game::after(&moves);
    let mut joiner = Rollback::new(Game::new(), 8).unwrap();
    let changes = joiner.correct_state(4, host.clone()).unwrap();
    assert_eq!(changes.bodies.appeared, host.boxes);
    assert_eq!((joiner.oldest_tick(), joiner.tick()), (4, 4));
    assert_same(joiner.live(), &host);
}

#[test]
fn a_state_that_is_too_old_or_too_far_on_is_refused_and_changes_nothing() {
    let moves = random_moves(5, 20);
    let mut rollback = Rollback::new(Game::new(), 8).unwrap();
    moves.iter().for_each(|input| drop(rollback.advance(input)));
    let (tick, oldest) = (11, 12);
    let too_old = rollback.correct_state(tick, Game::new());
    assert_eq!(too_old, Err(RollbackError::TooOld { tick, oldest }));
    let too_far = rollback.correct_state(MAX_ROLLBACK_TICK + 1, Game::new());
    assert_eq!(
        too_far,
        Err(RollbackError::TickTooLarge(MAX_ROLLBACK_TICK + 1))
    );
    assert_eq!((rollback.oldest_tick(), rollback.tick()), (12, 20));
    assert_same(rollback.live(), &Game::after(&moves));
}

#[test]
fn a_state_on_which_the_game_panics_is_as_if_it_had_not_come() {
    let moves = [Move::Wait, Move::Wait, Move::Kick(1.0)];
    let mut rollback = Rollback::new(Game::new(), 8).unwrap();
    moves.iter().for_each(|input| drop(rollback.advance(input)));
    let mut puckless = Game::new();
    puckless.world.remove_body(puckless.puck);
    assert!(catch_unwind(AssertUnwindSafe(|| rollback.correct_state(1, puckless))).is_err());
    assert_eq!((rollback.oldest_tick(), rollback.tick()), (0, 3));
    assert_same(rollback.live(), &Game::after(&moves));
}

#[test]
fn a_client_that_only_gets_states_keeps_its_audience_in_step() {
    for_each_seed(6, |rng| {
        let moves = random_moves(rng.below(1000) as u64, 160);
        let mut host = vec![Game::new()];
        for input in &moves {
            let mut next = host[host.len() - 1].clone();
            next.advance(input);
            host.push(next);
        }
        let client = Rollback::new(Game::new(), 10).unwrap();
        let mut client = client.keyframe_every(rng.below(4) as u32);
        client.set_hit_tolerance(rng.below(3) as u32, 0.5).unwrap();
        let (mut audience, mut guesses) = (Audience::of(&host[0].world), moves.clone());
        while client.tick() < 140 {
            let now = client.tick() as usize;
            if rng.chance(0.2) {
                guesses[now] = random_move(rng);
            }
            audience.hear(client.advance(&guesses[now]));
            if rng.chance(0.2) {
                let oldest = client.oldest_tick() as usize;
                let tick = oldest + rng.below(now + 4 - oldest);
                audience.hear(
                    client
                        .correct_state(tick as u64, host[tick].clone())
                        .unwrap(),
                );
                let mut plain = host[tick].clone();
                (tick..=now).for_each(|tick| plain.advance(&guesses[tick]));
                assert_same(client.live(), &plain);
            }
            audience.assert_sees(&client.live().world);
        }
        (0..10).for_each(|_| audience.hear(client.advance(&Move::Pause)));
        assert!(audience.open_events.is_empty() && !audience.settled_events.is_empty());
    });
}
