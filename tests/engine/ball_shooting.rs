//! The ball-shooting scene and its level files.

use forerun_scenes::ball_shooting::{
    BallShooting, Level, LevelError, MAX_LEVEL_BYTES, MAX_PIECES, Shot,
};

use crate::support::d2::*;

const LEVEL: &str = r#"name = "Café"
launcher = [2.0, 1.0]
speed = [5.0, 20.0]
angle = [0.0, 90.0]

[[box]]
colour = "green"
centre = [6.0, 1.0]
size = [1.0, 2.0]

[[box]]
colour = "grey"
centre = [30.0, 5.0]
size = [1.0, 1.0]
"#;

fn parse(text: &str) -> Result<Level, LevelError> {
    Level::from_bytes(text.as_bytes())
}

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
fn a_level_reads_the_same_however_it_was_saved() {
    let level = parse(LEVEL).unwrap();
    let american = LEVEL
        .replace("colour", "color")
        .replace("centre", "center")
        .replace("grey", "gray");
    for text in [
        format!("\u{feff}{LEVEL}"),
        LEVEL.replace('\n', "\r\n"),
        LEVEL.replace(".0", ""),
        american,
        level.to_toml(),
    ] {
        assert_eq!(parse(&text).unwrap(), level);
    }
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<u8> = format!("\u{feff}{LEVEL}")
            .encode_utf16()
            .flat_map(unit)
            .collect();
        assert_eq!(Level::from_bytes(&utf16).unwrap(), level);
    }
}

#[test]
fn a_bad_level_is_refused_with_the_key_named() {
    for (good, bad, name) in [
        ("launcher", "luancher", "luancher"),
        ("size = [1.0, 1.0]", "sise = [1.0, 1.0]", "sise"),
        ("[[box]]", "[[boxes]]", "boxes"),
        ("\"grey\"", "\"red\"", "red"),
        ("[1.0, 1.0]", "[1.0, -1.0]", "size of box 2"),
        ("[1.0, 1.0]", "[1.0, 1.0, 1.0]", "size"),
        ("[6.0, 1.0]", "[6,5, 1]", "centre"),
        ("[6.0, 1.0]", "[nan, 1.0]", "centre of box 1"),
        ("[5.0, 20.0]", "[20.0, 5.0]", "speed"),
    ] {
        let error = parse(&LEVEL.replace(good, bad)).expect_err(bad).to_string();
        assert!(error.contains(name), "{error}");
    }
}

#[test]
fn levels_past_the_limits_are_refused() {
    assert!(matches!(
        parse(&" ".repeat(MAX_LEVEL_BYTES + 1)),
        Err(LevelError::TooLarge)
    ));
    let mut level = parse(LEVEL).unwrap();
    level.boxes.resize(MAX_PIECES + 1, level.boxes[0]);
    assert!(matches!(
        BallShooting::new(level),
        Err(LevelError::TooManyPieces(2001))
    ));
}

#[test]
fn a_level_whose_boxes_never_settle_is_refused() {
    let level = parse(&LEVEL.replace("[30.0, 5.0]", "[30.0, 900.0]")).unwrap();
    assert!(matches!(
        BallShooting::new(level),
        Err(LevelError::Restless)
    ));
}
