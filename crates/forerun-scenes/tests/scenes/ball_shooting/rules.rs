//! Shots, scores, and what a level says about them.

use forerun_scenes::ball_shooting::{BallShooting, Block, Level, LevelError, Shot};

use super::{LEVEL, parse};
use crate::support::d2::*;

#[test]
fn the_default_level_scores_well_directly_off_the_ground_and_off_the_wall() {
    let game = BallShooting::new(Level::default()).unwrap();
    for (shot, bounces_off) in [
        ([18.0, 13.0], None),
        ([-41.0, 16.0], Some(game.ground())),
        ([150.0, 18.0], Some(game.wall())),
    ] {
        let future = game.predict(shot.into());
        let pair = future.first_hit(game.ball()).unwrap().event.pair().unwrap();
        assert_eq!(
            [game.ground(), game.wall()]
                .into_iter()
                .find(|&edge| pair.involves(edge)),
            bounces_off
        );
        assert!(
            future.end().score() >= 800,
            "{shot:?} scores {}",
            future.end().score()
        );
    }
}

#[test]
fn a_shot_plays_as_predicted_and_a_save_in_flight_continues_equally() {
    let mut game = BallShooting::new(Level::default()).unwrap();
    let shot = Shot {
        angle: 18.0,
        speed: 13.0,
    };
    let (future, score) = (game.predict(shot), game.score_of(shot));
    game.advance(&Some(shot));
    assert_continue_equally(reloaded(&game), game.clone(), 100);
    while !game.is_over() {
        game.advance(&None);
    }
    assert_same(future.end().world(), game.world());
    assert_eq!(game.score(), score);
}

#[test]
fn only_boxes_that_the_shot_moves_count() {
    let mut level = parse(LEVEL).unwrap();
    let hit = Shot {
        angle: 10.0,
        speed: 12.0,
    };
    let game = BallShooting::new(level.clone()).unwrap();
    assert_eq!(
        (
            game.score_of(hit),
            game.score_of(Shot {
                angle: 90.0,
                speed: 5.0
            })
        ),
        (200, 0)
    );
    level.boxes[0].colour = level.boxes[1].colour;
    assert_eq!(BallShooting::new(level).unwrap().score_of(hit), -100);
}

#[test]
fn a_level_whose_boxes_never_settle_is_refused() {
    let level = parse(&LEVEL.replace("[30.0, 5.0]", "[30.0, 900.0]")).unwrap();
    assert!(matches!(
        BallShooting::new(level),
        Err(LevelError::Restless)
    ));
}

#[test]
fn a_shot_outside_the_ranges_flies_as_the_nearest_inside() {
    let game = BallShooting::new(parse(LEVEL).unwrap()).unwrap();
    let [wild, nearest] = [[-30.0, 99.0], [0.0, 20.0]].map(Shot::from);
    assert_eq!(game.level().clamp(wild), nearest);
    assert_same(
        game.predict(wild).end().world(),
        game.predict(nearest).end().world(),
    );
}

#[test]
fn the_default_goal_is_half_the_highest_score_and_never_zero() {
    let mut level = Level::default();
    assert_eq!(
        (level.score_range(), level.default_goal()),
        (-600..=1200, 600)
    );
    level.boxes.clear();
    assert_eq!((level.score_range(), level.default_goal()), (0..=0, 1));
}

#[test]
fn the_extent_reaches_the_corners_of_a_turned_block() {
    for angle in [0.0, 30.0, 90.0, 135.0, -60.0] {
        let mut level = parse(LEVEL).unwrap();
        level.boxes.clear();
        level.blocks.push(Block {
            centre: [20.0, 10.0],
            size: [12.0, 1.0],
            angle,
        });
        let game = BallShooting::new(level).unwrap();
        let mut colliders = game.world().colliders.iter().map(|(_, collider)| collider);
        let block = colliders.find(|collider| collider.translation() == at(20.0, 10.0));
        let (corner, extent) = (block.unwrap().compute_aabb().maxs, game.level().extent());
        assert!(
            extent.distance(corner) < 1e-3,
            "{angle}°: {extent}, not {corner}"
        );
    }
}
