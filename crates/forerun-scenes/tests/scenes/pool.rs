//! Eight-ball: its table, its rules, and the opponent on real physics.

use forerun::d3::prelude::*;
use forerun::turns::{Action, Actions, Opponent, Outlook, Rules};
use forerun::{Rng, checksum, load, save};
use forerun_scenes::pool::table::{BALL_RADIUS, HALF_SIZE, HEAD_SPOT, POCKETS, Spot, heading};
use forerun_scenes::pool::{
    AIMING_ERROR, CUE_BALL, EIGHT, EightBall, Foul, Group, Pool, Record, Shot, lines, near_miss,
    opponent,
};

use crate::support::jobs::assert_any_split_gives;
use crate::support::seeds::seeds;
use crate::support::threads::on_threads;

/// Player 0 has the solids.
fn table(balls: &[(usize, [f32; 2])]) -> Pool {
    let balls = balls.iter().map(|&(ball, spot)| (ball, Spot::from(spot)));
    Pool::with_balls(balls, Some(Group::Solids))
}

fn after(game: &Pool, shot: Shot) -> Pool {
    let (mut game, values) = (game.clone(), shot.values());
    Action { choice: (), values }.play(&EightBall, &mut game);
    assert!(!game.is_rolling());
    game
}

#[test]
fn a_break_stays_on_the_table_and_plays_alike_after_a_load() {
    for seed in seeds(1) {
        let mut game = Pool::new(seed, 1);
        let shot = lines::break_shot(&game);
        let loaded = after(&load(&save(&game).unwrap()).unwrap(), shot);
        game.advance(&Some(shot));
        while game.is_rolling() {
            game.advance(&None);
            assert!(
                game.spots()
                    .all(|(_, spot)| spot.abs().cmplt(HALF_SIZE + 0.06).all())
            );
        }
        assert_eq!(checksum(&game).unwrap(), checksum(&loaded).unwrap());
        assert!(
            game.spots()
                .any(|(ball, spot)| ball != CUE_BALL && spot.x < 0.3)
        );
        assert_eq!(game.standing().group(0), None);
    }
}

#[test]
fn each_pocket_takes_a_straight_shot_and_a_cushion_returns_a_wide_one() {
    for pocket in POCKETS {
        let from = pocket.mouth - pocket.inward * 0.3;
        let game = table(&[(CUE_BALL, from.into()), (EIGHT, [0.3, 0.0])]);
        for (aside, speed, foul) in [
            (0.0, 0.7, Foul::Scratch),
            (0.0, 9.0, Foul::Scratch),
            (20.0, 0.6, Foul::NoHit),
        ] {
            let end = after(&game, Shot::plain(heading(pocket.inward) + aside, speed));
            assert_eq!(end.standing().foul, Some(foul), "{pocket:?} at {speed}");
            assert!(end.standing().is_ball_in_hand() && end.spot(CUE_BALL).is_some());
        }
    }
}

#[test]
fn top_follows_through_bottom_draws_back_and_side_widens_a_bounce() {
    let game = table(&[
        (CUE_BALL, [-0.7, 0.0]),
        (1, [-0.5, 0.0]),
        (EIGHT, [1.0, 0.5]),
    ]);
    let cue_ball = |shot: Shot| {
        let prediction = game.fork().hold(Some(shot)).run(50).unwrap();
        prediction.end().spot(CUE_BALL).unwrap() - Spot::new(-0.5 - 2.0 * BALL_RADIUS, 0.0)
    };
    let [follow, draw] = [1.0, -1.0].map(|top| {
        cue_ball(Shot {
            top,
            ..Shot::plain(0.0, 2.0)
        })
        .x
    });
    assert!(follow > 0.2 && draw < -0.1, "{follow} and {draw}");
    // Facing the head cushion, the shooter's right is towards more y.
    assert!(
        cue_ball(Shot {
            side: 1.0,
            ..Shot::plain(180.0, 2.0)
        })
        .y > 0.05
    );
}

#[test]
fn the_referee_knows_each_foul_and_each_way_to_end() {
    let (mid_game, on_eight) = (
        table(&[(1, [0.0, 0.0]), (9, [0.3, 0.0])]),
        table(&[(9, [0.3, 0.0])]),
    );
    let rule = |game: &Pool, first_hit, has_hit_cushion, potted: &[usize]| {
        let potted = potted.to_vec();
        let next = game.standing().after(&Record {
            first_hit,
            has_hit_cushion,
            potted,
        });
        (next.foul, next.winner.ok_or(next.shooter))
    };
    assert_eq!(rule(&mid_game, Some(1), false, &[1]), (None, Err(0)));
    assert_eq!(rule(&mid_game, Some(1), false, &[9]), (None, Err(1)));
    assert_eq!(rule(&mid_game, Some(1), true, &[]), (None, Err(1)));
    assert_eq!(
        rule(&mid_game, Some(1), false, &[]),
        (Some(Foul::NoCushion), Err(1))
    );
    assert_eq!(
        rule(&mid_game, Some(9), true, &[1]),
        (Some(Foul::WrongBall), Err(1))
    );
    assert_eq!(
        rule(&mid_game, Some(1), true, &[1, CUE_BALL]),
        (Some(Foul::Scratch), Err(1))
    );
    assert_eq!(rule(&mid_game, Some(1), true, &[1, EIGHT]), (None, Ok(1)));
    assert_eq!(rule(&on_eight, Some(EIGHT), true, &[EIGHT]), (None, Ok(0)));
    assert_eq!(
        rule(&on_eight, Some(EIGHT), true, &[EIGHT, CUE_BALL]).1,
        Ok(1)
    );

    let rack = Pool::new(0, 1);
    assert_eq!(rule(&rack, Some(1), true, &[EIGHT, 3]), (None, Err(1)));
    let pot = |ball| Record {
        first_hit: Some(ball),
        has_hit_cushion: true,
        potted: vec![ball],
    };
    let open = rack.standing().after(&pot(3));
    assert_eq!(open.group(1), None);
    assert_eq!(open.after(&pot(12)).group(1), Some(Group::Stripes));
}

#[test]
fn the_cue_ball_moves_only_in_hand_and_only_to_a_free_spot() {
    let game = table(&[(CUE_BALL, HEAD_SPOT.into()), (9, [0.3, 0.0])]);
    let tap = |place: [f32; 2]| Shot {
        place: Some(place.into()),
        ..Shot::plain(f32::NAN, f32::NAN)
    };
    let fouled = after(&game, tap([0.0, 0.4]));
    assert!(fouled.spot(CUE_BALL).unwrap().y.abs() < 0.01);
    assert!((after(&fouled, tap([0.0, 0.4])).spot(CUE_BALL).unwrap().y - 0.4).abs() < 0.01);
    for wish in [[0.3, 0.0], [9.0, f32::NEG_INFINITY], [f32::NAN; 2]] {
        let spot = fouled.free_spot(CUE_BALL, wish.into());
        assert!(spot.abs().cmplt(HALF_SIZE - BALL_RADIUS).all());
        assert!(spot.distance(Spot::new(0.3, 0.0)) > 2.0 * BALL_RADIUS);
    }
}

/// The game with no suggestions.
struct Unaided;

impl Rules for Unaided {
    type Game = Pool;
    type Choice = ();

    fn actions(&self) -> Actions {
        EightBall.actions()
    }

    fn input(&self, game: &Pool, action: &Action, tick: u32) -> Option<Shot> {
        EightBall.input(game, action, tick)
    }

    fn is_turn_over(&self, game: &Pool, _: u32) -> bool {
        !game.is_rolling()
    }

    fn outlook(&self, start: &Pool, game: &Pool, ticks: u32) -> Outlook {
        EightBall.outlook(start, game, ticks)
    }

    fn score(&self, game: &Pool) -> f32 {
        EightBall.score(game)
    }
}

#[test]
fn near_misses_lead_to_a_pot_with_no_suggestions() {
    let game = table(&[
        (CUE_BALL, [0.45, 0.1]),
        (1, [0.8, 0.3]),
        (EIGHT, [-1.0, 0.0]),
    ]);
    let unaided = Opponent::builder(Unaided)
        .aiming_error(AIMING_ERROR)
        .near_miss(near_miss);
    let aim = unaided.max_ticks(16_000).build().unwrap().aim(&game);
    let end = after(&game, Shot::from_values(&aim.action().values));
    assert_eq!(end.record().potted, [1]);
}

#[test]
fn any_split_gives_the_same_aim() {
    let game = table(&[(CUE_BALL, [0.45, 0.1]), (1, [0.8, 0.3]), (9, [0.0, -0.3])]);
    for seed in seeds(1) {
        let opponent = opponent().max_ticks(2500).seed(seed).build().unwrap();
        let blocking = on_threads(1, || opponent.aim(&game));
        assert_any_split_gives(&mut Rng::new(seed), opponent.aim_as_job(&game), &blocking);
    }
}

#[test]
fn a_prediction_tells_how_near_a_ball_came_between_its_samples() {
    let game = table(&[
        (CUE_BALL, [0.5, 0.0]),
        (1, [0.8, 0.1]),
        (9, [-1.0, 0.4]),
        (EIGHT, [-1.0, 0.0]),
    ]);
    let [cue_ball, passed, far] = [CUE_BALL, 1, 9].map(|ball| game.body(ball).unwrap());
    let shoot = || game.fork().hold(Some(Shot::plain(0.0, 6.0)));
    let prediction = shoot().stride(5).run(12).unwrap();
    assert!((prediction.closest_to_body(cue_ball, passed) - 0.1).abs() < 1e-3);
    // It turns at the cushion in mid-tick.
    let cushion = Vector::new(HALF_SIZE.x, BALL_RADIUS, 0.0);
    assert!((prediction.closest_to_point(cue_ball, cushion) - BALL_RADIUS).abs() < 2e-3);
    assert!((prediction.closest_to_point(passed, cushion) - 0.47_f32.hypot(0.1)).abs() < 1e-3);
    let untracked = shoot().track([cue_ball]).run(12).unwrap();
    assert_eq!(untracked.closest_to_body(cue_ball, far), f32::INFINITY);
}

#[test]
fn two_bodies_are_near_only_at_the_same_moment() {
    let mut world = World::new();
    let mut throw = |from: Vector, velocity| {
        let body = RigidBodyBuilder::dynamic()
            .translation(from)
            .linvel(velocity);
        world.insert(body, ColliderBuilder::ball(0.01)).unwrap().0
    };
    // Their paths cross, seen from above, but one gets there when the other is 1 m short of it.
    let (first, second) = (
        throw(-Vector::X, Vector::X * 7.0),
        throw(Vector::Z * -2.0, Vector::Z * 7.0),
    );
    let prediction = world.fork().run(30).unwrap();
    assert!((prediction.closest_to_body(first, second) - 0.5_f32.sqrt()).abs() < 1e-3);
}
