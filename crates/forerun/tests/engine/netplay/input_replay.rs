//! Replays of inputs only, of a game with a world.

use std::cell::Cell;

use forerun::{InputReplay, InputReplayWriter, ReplayError, first_difference};

use super::game::*;
use super::replay::Disk;

#[test]
fn it_plays_to_the_recorded_end_though_the_disk_was_full_for_a_while() {
    let moves = random_moves(7, 200);
    let (mut game, room, bytes) = (Game::new(), Cell::new(usize::MAX), Vec::new());
    let mut writer = InputReplayWriter::new(Disk { bytes, room: &room }, &game, 1, "").unwrap();
    room.set(77);
    for (tick, input) in moves.iter().enumerate() {
        if tick == 150 {
            room.set(usize::MAX);
        }
        let has_failed = matches!(writer.record(&game, input), Err(ReplayError::Write(_)));
        assert_eq!(has_failed, [60, 120].contains(&tick));
        game.advance(input);
    }
    let replay = InputReplay::load(&writer.finish(&game).unwrap().bytes, 1).unwrap();
    let end = replay.verify(Game::new()).unwrap();
    assert_eq!(first_difference(&end, &game).unwrap(), None);
}

fn still(start: &World) -> InputReplay<World> {
    let writer = InputReplayWriter::new(Vec::new(), start, 1, "hills\n").unwrap();
    InputReplay::load(&writer.finish(start).unwrap(), 1).unwrap()
}

#[test]
fn a_level_that_differs_only_inside_a_shape_is_named() {
    let hills = |middle: f32| {
        let mut world = World::new();
        let ground = ColliderBuilder::heightfield(vec![0.0, middle, 1.0], Vector::ONE);
        world.insert_collider(ground, None).unwrap();
        world
    };
    let replay = still(&hills(0.5));
    replay.play(hills(0.5)).unwrap();
    let error = replay.play(hills(0.6)).unwrap_err();
    assert!(matches!(error, ReplayError::WrongLevel { .. }));
    assert!(error.to_string().contains(r#""hills\n""#), "{error}");
}

#[test]
fn another_build_is_named_unless_it_is_allowed_and_then_if_it_diverges() {
    /// Shows a part of a build's fingerprint, as a world does, and adds it up as it plays.
    #[derive(Clone)]
    struct Build(u8, u8);
    impl serde::Serialize for Build {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            use forerun_core::internal::{BuildPart, Detail, observed_detail};
            let (name, value) = ("maths library".into(), self.0.to_string());
            match observed_detail() {
                Some(Detail::Build) => BuildPart { name, value }.serialize(serializer),
                _ => self.1.serialize(serializer),
            }
        }
    }
    impl Simulation for Build {
        type Input = ();
        fn advance(&mut self, (): &()) {
            self.1 += self.0;
        }
    }
    let mut writer = InputReplayWriter::new(Vec::new(), &Build(1, 0), 1, "").unwrap();
    writer.record(&Build(1, 0), &()).unwrap();
    let replay = InputReplay::load(&writer.finish(&Build(1, 1)).unwrap(), 1).unwrap();
    replay.verify(Build(1, 0)).unwrap();

    let Err(ReplayError::WrongBuild(named)) = replay.play(Build(2, 0)) else {
        panic!("the build is not named");
    };
    assert_eq!(named.differences[0].path, "maths library");
    match replay.allow_other_builds().verify(Build(2, 0)).err() {
        Some(ReplayError::Diverged { build, .. }) => assert_eq!(build, Some(named)),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_world_is_verified_under_a_new_name_and_never_passed_over() {
    #[derive(Clone, Debug, serde::Serialize)]
    struct Renamed {
        physics: World,
        kicks: u32,
    }
    #[derive(Clone, Debug, serde::Serialize)]
    struct Moved {
        level: Game,
        kicks: u32,
    }
    impl Simulation for Renamed {
        type Input = Move;
        fn advance(&mut self, _: &Move) {
            self.physics.step();
        }
    }
    impl Simulation for Moved {
        type Input = Move;
        fn advance(&mut self, input: &Move) {
            self.level.advance(input);
        }
    }
    let mut writer = InputReplayWriter::new(Vec::new(), &Game::new(), 1, "").unwrap();
    writer.record(&Game::new(), &Move::Wait).unwrap();
    let bytes = writer.finish(&Game::after(&[Move::Wait])).unwrap();
    let renamed = |physics| {
        InputReplay::load(&bytes, 1)
            .unwrap()
            .verify(Renamed { physics, kicks: 0 })
    };
    renamed(Game::new().world).unwrap();
    let error = renamed(floor()).unwrap_err().to_string();
    assert!(error.contains("`physics` differs"), "{error}");

    let moved = Moved {
        level: Game::new(),
        kicks: 0,
    };
    let error = InputReplay::load(&bytes, 1)
        .unwrap()
        .verify(moved)
        .unwrap_err()
        .to_string();
    assert!(error.contains("`world`"), "{error}");
}
