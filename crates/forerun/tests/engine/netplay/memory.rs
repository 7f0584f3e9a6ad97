//! Memory over a long game.

use forerun::{Rng, Rollback, save};

use super::game::*;

fn soak(ticks: usize) {
    const STRETCHES: usize = 10;
    const WINDOW: u32 = 8;
    let mut rng = Rng::new(4);
    let mut rollback = Rollback::new(Game::new(), WINDOW).unwrap();
    let mut held_bytes = 0;
    let peaks = [(); STRETCHES].map(|()| {
        let heap = allocation_counter::measure(|| {
            for tick in 1..=ticks / STRETCHES {
                rollback.advance(&random_move(&mut rng));
                if tick % 16 == 0 {
                    let late = rollback.oldest_tick() + rng.below(WINDOW as usize) as u64;
                    rollback.correct(late, random_move(&mut rng)).unwrap();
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
#[ignore = "takes half a minute"]
fn a_hundred_thousand_ticks_with_rollbacks_hold_memory_flat() {
    soak(100_000);
}

/// Left alone, rapier keeps 13 bytes of save for each replacement.
#[test]
fn replacing_a_body_on_every_tick_does_not_grow_the_world() {
    const TICKS_BETWEEN_SWEEPS: usize = 4096;
    let mut world = floor();
    let mut body = add_box(&mut world, 0.0, 0.5);
    let [before, after] = [(); 2].map(|()| {
        for _ in 0..TICKS_BETWEEN_SWEEPS {
            world.remove_body(body);
            body = add_box(&mut world, 0.0, 0.5);
            world.step();
        }
        assert_continue_equally(reloaded(&world), world.clone(), 5);
        save(&world).unwrap().len()
    });
    assert!(after < before + 100, "{before} bytes, then {after}");
}
