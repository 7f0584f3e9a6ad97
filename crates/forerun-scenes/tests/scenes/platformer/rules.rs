use forerun::checksum;
use forerun::prelude::*;
use forerun_feel::{Envelope, JumpSettings, Keys, Lag, MotionState, Movement};
use forerun_scenes::platformer::{
    BALL_RADIUS, BLOCKS, Feel, FeelError, MAX_TOP_SPEED, Platformer, Status, winning_run,
};

use super::{JUMP, RUN_RIGHT, game, hold};

const RUN_LEFT: Keys = Keys {
    left: true,
    run: true,
    ..Keys::NONE
};

fn winning_tick(lag: Lag, seed: u64) -> Option<usize> {
    let mut game = Platformer::new(Feel::with_lag(lag), seed).unwrap();
    winning_run().iter().position(|keys| {
        game.advance(keys);
        game.status() == Status::Won
    })
}

fn highest_point(game: &Platformer, keys: impl Iterator<Item = Keys>) -> f32 {
    let future = game.fork().follow(keys).run(60).unwrap();
    let heights = future
        .trajectory(game.ball())
        .into_iter()
        .flat_map(|path| path.iter());
    heights
        .map(|sample| sample.pose.translation.y - BALL_RADIUS)
        .fold(0.0, f32::max)
}

#[test]
fn a_constant_delay_only_shifts_the_winning_run() {
    let on_time = winning_tick(Lag::NONE, 0).expect("the recorded run wins");
    for (delay_ms, ticks) in [(50.0, 3), (200.0, 12), (500.0, 30)] {
        assert_eq!(
            winning_tick(Lag::constant(delay_ms), 0),
            Some(on_time + ticks)
        );
    }
}

#[test]
fn a_buffer_wins_back_runs_that_jitter_loses() {
    let wins = |lag| (0..20).filter_map(|seed| winning_tick(lag, seed)).count();
    let jitter = Lag::jittered(200.0, 150.0);
    let (raw, buffered) = (wins(jitter), wins(jitter.buffered(650.0)));
    assert!(raw <= 12 && buffered >= 18, "{raw} and {buffered} of 20");
}

#[test]
fn running_without_jumping_falls_and_ends_the_game() {
    let mut game = game(Feel::default());
    hold(&mut game, RUN_RIGHT, 150);
    assert_eq!(
        (game.status(), game.stars_left().count()),
        (Status::Fell, 3)
    );
    let resting_place = game.position();
    hold(
        &mut game,
        Keys {
            jump: true,
            ..RUN_LEFT
        },
        30,
    );
    assert_eq!(game.position(), resting_place);
}

#[test]
fn a_longer_press_jumps_higher() {
    let game = game(Feel::default());
    let [tap, half, full] = [1, 10, 60].map(|held| {
        highest_point(
            &game,
            (0..60).map(|tick| Keys {
                jump: tick < held,
                ..Keys::NONE
            }),
        )
    });
    assert!(
        tap < 1.0 && tap + 0.5 < half && half + 0.3 < full,
        "{tap} {half} {full}"
    );
    // 12 m/s against 30 m/s².
    assert!((full - 2.4).abs() < 0.05, "{full}");
}

#[test]
fn a_jump_just_past_the_edge_needs_the_ghost_window() {
    for (jump, is_saved) in [
        (JumpSettings::forgiving(12.0), true),
        (JumpSettings::strict(12.0), false),
    ] {
        let mut game = game(Feel {
            jump,
            ..Feel::default()
        });
        while game.is_grounded() {
            game.advance(&RUN_RIGHT);
        }
        assert!(game.position().x > BLOCKS[1].max.x);
        hold(&mut game, RUN_RIGHT, 3);
        hold(
            &mut game,
            Keys {
                jump: true,
                ..RUN_RIGHT
            },
            55,
        );
        assert_eq!(game.position().y > 0.0, is_saved);
    }
}

#[test]
fn holding_jump_jumps_once() {
    let mut game = game(Feel::default());
    hold(&mut game, JUMP, 60);
    assert!(highest_point(&game, std::iter::repeat(JUMP)) < 0.01);
    assert_eq!(game.motion().state, MotionState::Idle);
}

#[test]
fn crouching_stops_the_ball_and_blocks_its_jump() {
    let mut game = game(Feel::default());
    let start = game.position();
    hold(
        &mut game,
        Keys {
            crouch: true,
            jump: true,
            ..RUN_RIGHT
        },
        20,
    );
    assert_eq!(game.motion().state, MotionState::Crouch);
    hold(&mut game, JUMP, 20);
    assert!(game.position().distance(start) < 0.01);
}

#[test]
fn a_wall_stores_no_speed_and_the_floor_beside_it_is_ground() {
    let movement = Movement::Ramped(Envelope::linear(200.0, 1500.0));
    let mut game = game(Feel {
        movement,
        ..Feel::default()
    });
    hold(&mut game, RUN_LEFT, 60);
    assert!(game.is_grounded());
    let at_wall = game.position().x;
    hold(&mut game, RUN_RIGHT, 12);
    assert!(game.position().x > at_wall + 0.5);
}

#[test]
fn a_wall_is_no_ground() {
    let mut game = game(Feel::default());
    hold(&mut game, RUN_LEFT, 60);
    hold(
        &mut game,
        Keys {
            jump: true,
            ..RUN_LEFT
        },
        20,
    );
    assert!(game.position().y > 2.0 && !game.is_grounded());
}

#[test]
fn one_bad_setting_changes_none() {
    let mut game = game(Feel::default());
    let before = checksum(&game).unwrap();
    let bad = Feel {
        top_speed: 3.0,
        ..Feel::with_lag(Lag::constant(-1.0))
    };
    let refusal = game.set_feel(bad);
    assert!(matches!(refusal, Err(FeelError::Setting(error)) if error.field == "delay_ms"));
    assert_eq!(checksum(&game).unwrap(), before);
}

#[test]
fn a_top_speed_past_the_limit_is_refused_and_the_wall_holds_at_the_limit() {
    let at = |top_speed| Feel {
        top_speed,
        ..Feel::default()
    };
    let mut game = game(at(MAX_TOP_SPEED));
    for speed in [MAX_TOP_SPEED.next_up(), 1e6] {
        let refusal = Some(FeelError::TooFast(speed));
        assert_eq!(Platformer::new(at(speed), 0).err(), refusal);
        assert_eq!(game.set_feel(at(speed)).err(), refusal);
    }
    assert_eq!(game.feel(), at(MAX_TOP_SPEED));
    hold(&mut game, RUN_LEFT, 60);
    assert!(game.position().x > BLOCKS[0].max.x, "{}", game.position());
}
