//! Twenty shots at the ball-shooting level, in a plain world. Players notice when an update moves one.

use std::fmt::Write as _;
use std::fs::{self, File};
use std::io::Write as _;

use forerun::d2::World;
use forerun::{Physical, checksum};
use forerun_scenes::ball_shooting::{BallShooting, Level, Shot};

use crate::path_of;

/// A line for each shot: its angle, speed and score, and a hash of where everything ended.
fn outcomes() -> String {
    // A copy of the level, so that the demo's can be redesigned.
    let level = Level::read(&path_of("shots-level.toml")).unwrap();
    let mut world = World::new();
    world.set_plain_rapier(true);
    let game = BallShooting::in_world(level, world).unwrap();
    let mut lines = String::new();
    for angle in [10.0, 25.0, 40.0, 55.0, 70.0] {
        for speed in [10.0, 13.0, 16.0, 19.0] {
            let end = game.predict(Shot { angle, speed }).into_end();
            let (score, hash) = (end.score(), checksum(end.world()).unwrap());
            writeln!(lines, "{angle} {speed} {score} {hash:016x}").unwrap();
        }
    }
    lines
}

#[test]
fn twenty_recorded_shots_end_as_they_did() {
    let recorded = fs::read_to_string(path_of("shots.txt")).unwrap();
    let outcomes = outcomes();
    assert_eq!(recorded.lines().count(), 20);
    for (now, then) in outcomes.lines().zip(recorded.lines()) {
        assert_eq!(now, then);
    }
}

#[test]
#[ignore = "writes shots.txt, and fails if it exists"]
fn record_shots() {
    let outcomes = outcomes();
    let mut file = File::create_new(path_of("shots.txt")).unwrap();
    file.write_all(outcomes.as_bytes()).unwrap();
}
