//! Memory over a long game.

use forerun::{Rng, Rollback, save};

use crate::game::*;

/// Any move but one that removes a box and adds another: the last test here covers that.
fn move_without_replacement(rng: &mut Rng, game: &Game) -> Move {
    match random_move(rng) {
        Move::Drop if game.boxes.len() == MAX_BOXES => Move::Clear,
        other => other,
    }
}

fn soak(ticks: usize) {
    const STRETCHES: usize = 10;
    const WINDOW: u32 = 8;
    let mut rng = Rng::new(4);
    let mut rollback = Rollback::new(Game::new(), WINDOW).unwrap();
    let mut held_bytes = 0;
    let peaks = [(); STRETCHES].map(|()| {
        let heap = allocation_counter::measure(|| {
            for tick in 1..=ticks / STRETCHES {
                rollback.advance(move_without_replacement(&mut rng, rollback.game()));
                if tick % 16 == 0 {
                    let late = rollback.oldest_tick() + rng.below(WINDOW as usize) as u64;
                    let kick = Move::Kick(rng.range(-12.0..12.0));
                    let calm = |_, input: &mut Move| {
                        if *input != Move::Clear {
                            *input = kick;
                        }
                    };
                    rollback.correct_from(late, calm).unwrap();
                }
            }
        });
        let peak = held_bytes + heap.bytes_max as i64;
        held_bytes += heap.bytes_current;
        peak
    });
    println!("peak bytes in each stretch: {peaks:?}");
    // The number of contacts varies. Over the long soak, this is under one byte a tick.
    const SLACK_BYTES: i64 = 80_000;
    assert!(peaks[STRETCHES - 1] < peaks[0] + SLACK_BYTES, "{peaks:?}");
}

#[test]
fn ten_thousand_ticks_with_rollbacks_hold_memory_flat() {
    soak(10_000);
}

#[test]
#[ignore = "slow"]
fn a_hundred_thousand_ticks_with_rollbacks_hold_memory_flat() {
    soak(100_000);
}

/// Rapier 0.36.1's broad phase forgets to drop a removed collider's pairs if a new collider takes
/// its slot and finds a pair in the same step. `docs/rollback.md` warns of it; when the second
/// assertion fails, the warning can go.
#[test]
fn replacing_a_collider_within_one_tick_leaks_in_rapier_and_a_tick_apart_does_not() {
    const REPLACEMENTS: usize = 1000;
    let [apart, at_once] = [1, 0].map(|ticks_between| {
        let mut world = floor();
        let mut body = add_box(&mut world, 0.0, 0.5);
        // The first round takes the counters past their short encodings.
        let [before, after] = [(); 2].map(|()| {
            for _ in 0..REPLACEMENTS {
                world.remove_body(body);
                step(&mut world, ticks_between);
                body = add_box(&mut world, 0.0, 0.5);
                world.step();
            }
            save(&world).unwrap().len()
        });
        after.saturating_sub(before) / REPLACEMENTS
    });
    println!("bytes of save gained for each replacement: {apart} and {at_once}");
    assert_eq!(apart, 0);
    assert!((1..40).contains(&at_once), "{at_once}");
}
