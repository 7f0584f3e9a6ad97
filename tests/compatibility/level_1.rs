//! Version 1 of the level file. A designer's files must keep their meaning.

use forerun_scenes::ball_shooting::{BallShooting, Block, Colour, Level, LevelBox, Shot};

use crate::path_of;

fn level() -> Level {
    Level::read(&path_of("level-1.toml")).unwrap()
}

#[test]
fn every_key_reads_as_it_did() {
    let level = level();
    assert_eq!(level.name, "Every key");
    assert_eq!(level.launcher, [10.0, 5.0]);
    assert_eq!(level.speed, [2.5, 20.0]);
    assert_eq!(level.angle, [-120.0, 135.5]);
    let blocks = [
        ([10.0, 2.0], [4.0, 0.5], 45.0),
        ([20.0, 1.0], [3.0, 2.0], 0.0),
    ];
    assert_eq!(
        level.blocks,
        blocks.map(|(centre, size, angle)| Block {
            centre,
            size,
            angle
        })
    );
    let boxes = [
        (Colour::Green, [6.0, 1.5], [0.5, 3.0]),
        (Colour::Grey, [14.0, 1.5], [0.5, 3.0]),
        (Colour::Grey, [20.0, 3.0], [1.0, 2.0]),
    ];
    assert_eq!(
        level.boxes,
        boxes.map(|(colour, centre, size)| LevelBox {
            colour,
            centre,
            size
        })
    );
    assert_eq!(
        Level::from_bytes(level.to_toml().as_bytes()).unwrap(),
        level
    );
}

#[test]
fn a_block_turns_anticlockwise_in_degrees() {
    let straight_down = Shot {
        angle: -90.0,
        speed: 10.0,
    };
    let game = BallShooting::new(level()).unwrap();
    // The ramp sends the ball left into the green box. Its mirror image would topple the grey one.
    assert_eq!(game.score_of(straight_down), 200);

    let future = game.predict(straight_down);
    let forerun::d2::Event::Hit { normal, .. } = future.first_hit(game.ball()).unwrap().event
    else {
        panic!("a hit is a hit event");
    };
    assert!((normal.x + normal.y).abs() < 1e-3, "{normal} is not at 45°");
}
