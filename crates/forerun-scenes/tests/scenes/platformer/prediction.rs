use forerun::prelude::*;
use forerun::{checksum, load, save};
use forerun_feel::{Keys, Lag};
use forerun_scenes::platformer::{Feel, Platformer, winning_run};

use super::{JUMP, RUN_RIGHT, game, hold};
use crate::support::d2::assert_same;

const HEAVY_JITTER: Lag = Lag::jittered(200.0, 150.0);

#[test]
fn the_predicted_arc_is_the_played_one_under_every_lag() {
    let leap = Keys {
        jump: true,
        ..RUN_RIGHT
    };
    let mut starts_with_keys_in_flight = 0;
    for &(name, lag) in Lag::PRESETS {
        for seed in 0..4 {
            let mut game = Platformer::new(Feel::with_lag(lag), seed).unwrap();
            hold(&mut game, RUN_RIGHT, 40);
            hold(&mut game, Keys::NONE, 2);
            starts_with_keys_in_flight += usize::from(game.keys_in_flight() > 0);

            let future = game.predict(leap, 120).unwrap();
            let arc = future.trajectory(game.ball()).unwrap().samples();
            assert!(arc.iter().any(|sample| sample.pose.translation.y > 2.0));
            for sample in &arc[1..] {
                game.advance(&leap);
                let [predicted, played] = [sample.pose.translation, game.position()]
                    .map(|point| point.to_array().map(f32::to_bits));
                assert_eq!(
                    predicted, played,
                    "{name}, seed {seed}, tick {}",
                    sample.tick
                );
            }
            assert_eq!(
                checksum(future.end()).unwrap(),
                checksum(&game).unwrap(),
                "{name}, seed {seed}"
            );
        }
    }
    assert!(starts_with_keys_in_flight >= 30);
}

#[test]
fn a_prediction_shows_a_jump_that_is_still_in_flight() {
    let mut game = game(Feel::with_lag(Lag::constant(300.0)));
    hold(&mut game, JUMP, 10);
    assert!(game.is_grounded());
    assert!(game.predict(Keys::NONE, 20).unwrap().end().position().y > 1.5);
}

#[test]
fn a_reseeded_fork_meets_other_jitter() {
    let game = game(Feel::with_lag(HEAVY_JITTER));
    let mut fork = game.fork();
    fork.reseed(1);
    let [live, other] = [&game, &*fork].map(|game| game.predict(RUN_RIGHT, 60).unwrap());
    assert_ne!(live.end().position(), other.end().position());
}

#[test]
fn a_game_that_is_saved_and_loaded_as_it_goes_plays_the_same() {
    for lag in [HEAVY_JITTER, HEAVY_JITTER.buffered(650.0)] {
        let mut live = game(Feel::with_lag(lag));
        let mut loaded = live.clone();
        for (tick, keys) in winning_run().iter().enumerate() {
            if tick % 3 == 0 {
                loaded = load(&save(&loaded).unwrap()).unwrap();
            }
            live.advance(keys);
            loaded.advance(keys);
            assert_eq!(
                checksum(&loaded).unwrap(),
                checksum(&live).unwrap(),
                "tick {tick}"
            );
        }
    }
}

#[test]
fn a_predicted_jump_ends_where_the_ball_lands() {
    let mut game = game(Feel::with_lag(HEAVY_JITTER));
    let future = game.predict_jump(Keys::NONE, 300).unwrap();
    hold(
        &mut game,
        JUMP,
        (future.end_tick() - future.start_tick() - 1) as u32,
    );
    assert!(!game.is_grounded());
    game.advance(&JUMP);
    assert!(game.is_grounded());
    assert_same(future.end(), &game);
}
