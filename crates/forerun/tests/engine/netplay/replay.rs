//! Recording, seeking and verifying.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Write};
use std::panic::catch_unwind;

use forerun::{LoadError, Replay, ReplayError, ReplayWriter, load, save};
use serde::{Deserialize, Serialize};

use super::game::*;

#[test]
fn seeking_to_any_tick_gives_the_state_that_was_played() {
    let moves = random_moves(5, 95);
    let replay = Replay::<Game>::load(&recorded(&moves)).unwrap();
    assert_eq!((replay.inputs(), replay.is_cut_short()), (&*moves, false));
    replay.verify().unwrap();
    let mut game = Game::new();
    for (tick, input) in (0..).zip(&moves) {
        assert_same(&replay.seek(tick).unwrap(), &game);
        game.advance(input);
    }
    assert_same(&replay.seek(95).unwrap(), &game);
    assert_eq!(
        replay.seek(96).unwrap_err().to_string(),
        "tick 96 is past the end of the replay, which has 95 ticks"
    );
}

#[test]
fn a_replay_of_no_ticks_holds_its_start() {
    let replay = Replay::<Game>::load(&recorded(&[])).unwrap();
    replay.verify().unwrap();
    assert_same(&replay.seek(0).unwrap(), &Game::new());
}

#[test]
fn an_edit_that_was_not_an_input_fails_verification_and_is_named() {
    let mut game = Game::new();
    let writer = ReplayWriter::new(Vec::new(), &game).unwrap();
    let mut writer = writer.checksum_every(10).keyframe_every(40);
    for tick in 0..50 {
        writer.record(&game, &Move::Wait).unwrap();
        game.advance(&Move::Wait);
        game.kicks += u32::from(tick == 23);
    }
    let replay = Replay::<Game>::load(&writer.finish(&game).unwrap()).unwrap();
    assert_eq!(
        replay.verify().unwrap_err().to_string(),
        "playback leaves the recording between ticks 20 and 30: at tick 40, `kicks` is 0 against 1"
    );
    assert!(matches!(replay.seek(35), Err(ReplayError::Diverged { .. })));
    // Only a seek that starts from the keyframe can get this right.
    assert_same(&replay.seek(50).unwrap(), &game);
}

#[test]
fn a_killed_recording_opens_to_its_last_checksum_and_a_panicked_one_to_its_last_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash.replay");
    let moves = random_moves(6, 75);
    for (is_killed, ticks) in [(true, 60), (false, 75)] {
        let crash = catch_unwind(|| {
            let mut game = Game::new();
            let mut writer = ReplayWriter::new(File::create(&path).unwrap(), &game).unwrap();
            for input in &moves {
                writer.record(&game, input).unwrap();
                game.advance(input);
            }
            if is_killed {
                std::mem::forget(writer);
            }
            panic!("the game crashes");
        });
        assert_eq!(crash.unwrap_err().downcast_ref(), Some(&"the game crashes"));
        let replay = Replay::<Game>::load_file(&path).unwrap();
        assert!(replay.is_cut_short());
        assert_eq!(replay.inputs(), &moves[..ticks]);
        assert!(matches!(
            replay.verify(),
            Err(ReplayError::CutShort {
                checked_ticks: 60,
                ..
            })
        ));
        assert_same(
            &replay.seek(ticks as u64).unwrap(),
            &Game::after(&moves[..ticks]),
        );
    }
}

/// A disk that takes a few bytes at a time, while it has room.
pub struct Disk<'a> {
    pub bytes: Vec<u8>,
    pub room: &'a Cell<usize>,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = bytes.len().min(self.room.get()).min(50);
        if taken == 0 {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.room.set(self.room.get() - taken);
        self.bytes.write(&bytes[..taken])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_disk_that_is_full_for_a_while_loses_no_input() {
    let moves = random_moves(7, 200);
    let (mut game, room) = (Game::new(), Cell::new(usize::MAX));
    let bytes = Vec::new();
    let mut writer = ReplayWriter::new(Disk { bytes, room: &room }, &game).unwrap();
    room.set(77);
    let mut failed_ticks = Vec::new();
    for (tick, input) in moves.iter().enumerate() {
        if tick == 150 {
            room.set(usize::MAX);
        }
        if let Err(ReplayError::Write(_)) = writer.record(&game, input) {
            failed_ticks.push(tick);
        }
        game.advance(input);
    }
    assert_eq!(failed_ticks, [60, 120]);
    let replay = Replay::<Game>::load(&writer.finish(&game).unwrap().bytes).unwrap();
    assert_eq!(replay.inputs(), moves);
    replay.verify().unwrap();
}

#[test]
fn a_disk_that_stays_full_costs_no_more_for_each_tick() {
    let bytes_allocated = |ticks: u32| {
        let (world, room) = (World::new(), Cell::new(usize::MAX));
        let bytes = Vec::new();
        let writer = ReplayWriter::new(Disk { bytes, room: &room }, &world).unwrap();
        let mut writer = writer.checksum_every(1);
        room.set(0);
        let record = || (0..ticks).for_each(|_| _ = writer.record(&world, &()));
        allocation_counter::measure(record).bytes_total
    };
    let (short, long) = (bytes_allocated(200), bytes_allocated(2000));
    assert!(long < 15 * short, "{short} bytes, then {long}");
}

#[test]
fn an_input_that_cannot_be_saved_stops_the_recording_rather_than_leave_a_gap() {
    #[derive(Serialize, Deserialize)]
    enum Order {
        Go,
        #[serde(skip)]
        Secret,
    }
    #[derive(Clone, Serialize, Deserialize)]
    struct Still;
    impl Simulation for Still {
        type Input = Order;
        fn advance(&mut self, _: &Order) {}
    }
    let mut bytes = Vec::new();
    let mut writer = ReplayWriter::new(&mut bytes, &Still).unwrap();
    let results = [Order::Go, Order::Secret, Order::Go].map(|order| writer.record(&Still, &order));
    assert!(matches!(
        results,
        [Ok(()), Err(ReplayError::Save(_)), Err(ReplayError::Stopped)]
    ));
    assert!(matches!(writer.finish(&Still), Err(ReplayError::Stopped)));
    let replay = Replay::<Still>::load(&bytes).unwrap();
    assert_eq!((replay.ticks(), replay.is_cut_short()), (1, true));
}

#[test]
fn saves_replays_and_other_games_are_not_taken_for_each_other() {
    let replay = recorded(&[Move::Drop]);
    let of_a_world = ReplayWriter::new(Vec::new(), &floor()).unwrap();
    let of_a_world = of_a_world.finish(&floor()).unwrap();
    for error in [
        load::<Game>(&replay).err(),
        Replay::<Game>::load(&save(&Game::new()).unwrap()).err(),
        Replay::<World>::load(&replay).err(),
        Replay::<forerun::d3::World>::load(&of_a_world).err(),
    ] {
        assert!(
            matches!(error, Some(LoadError::WrongKind { .. })),
            "{error:?}"
        );
    }
}
