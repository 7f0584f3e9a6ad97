//! After a panic in the game's code, each owner of state goes on as if there had been none.

use std::cell::Cell;
use std::io::{self, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use forerun_core::{Lookahead, Replay, ReplayWriter, Simulation, Timeline};
use serde::{Deserialize, Serialize};

use crate::support::fuse::{Fuse, Game, assert_no_panic_matters, retried, survived};

#[test]
fn a_timeline_keeps_its_inputs_and_what_they_lead_to() {
    assert_no_panic_matters(|fuse| {
        let inputs = Vec::from_iter((0..30).map(|force| fuse.push(force)));
        let timeline = Timeline::without_world(fuse.game(), inputs).unwrap();
        let mut timeline = timeline.max_keyframes(2);
        let mut totals = vec![retried(|| timeline.seek(20).unwrap().total)];
        retried(|| timeline.splice(12..14, &[7, 8, 9].map(|force| fuse.push(force)))).unwrap();
        retried(|| timeline.edit(25..28, |push| push.force = -1)).unwrap();
        totals.push(retried(|| timeline.predict().unwrap().end().total));
        totals.extend([5, 18, 31].map(|tick| retried(|| timeline.seek(tick).unwrap().total)));
        let plans = [1, 2].map(|force| [fuse.push(0), fuse.push(force)]);
        totals.extend(retried(|| timeline.evaluate(&plans, |end, _| end.total)).unwrap());
        let forces = Vec::from_iter(timeline.inputs().iter().map(|push| push.force));
        (totals, forces)
    });
}

#[test]
fn a_lookahead_still_predicts_the_live_game() {
    const HORIZON: u32 = 4;
    for in_background in [false, true] {
        assert_no_panic_matters(|fuse| {
            let ahead = Lookahead::without_world(fuse.game(), HORIZON).unwrap();
            let mut ahead = ahead.until(|game| game.clone().total == -1);
            [1, 1, 1, 2, 2].map(|force| {
                // Not repeated: the live game keeps what a broken tick did to it.
                survived(|| ahead.advance(&fuse.push(force)));
                retried(|| ahead.hold(fuse.push(force)));
                while !ahead.is_up_to_date() {
                    if in_background {
                        survived(|| _ = ahead.predict_in_background().unwrap());
                        thread::yield_now();
                    } else {
                        survived(|| _ = ahead.predict_within(2).unwrap());
                    }
                }
                let sound = Fuse::default();
                let mut plain = sound.game();
                plain.total = ahead.live().total;
                (0..HORIZON).for_each(|_| plain.advance(&sound.push(force)));
                assert_eq!(ahead.latest().unwrap().end().total, plain.total);
            })
        });
    }
}

/// Takes a few bytes at a time, and burns the fuse while it is armed.
struct Disk<'a> {
    bytes: Vec<u8>,
    fuse: &'a Fuse,
    is_armed: &'a Cell<bool>,
}

impl Write for Disk<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.flush()?;
        self.bytes.write(&bytes[..bytes.len().min(40)])
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_armed.get() {
            self.fuse.burn();
        }
        Ok(())
    }
}

#[test]
fn a_recording_keeps_every_input() {
    assert_no_panic_matters(|fuse| {
        let (sound, is_armed) = (Fuse::default(), &Cell::new(false));
        let (mut plain, mut game) = (sound.game(), fuse.game());
        let bytes = Vec::new();
        let writer = ReplayWriter::new(
            Disk {
                bytes,
                fuse,
                is_armed,
            },
            &plain,
        )
        .unwrap();
        let mut writer = writer.checksum_every(2).keyframe_every(4);
        is_armed.set(true);
        for force in 0..9 {
            retried(|| writer.record(&game, &fuse.push(force))).unwrap();
            plain.advance(&sound.push(force));
            game.total = plain.total;
        }
        is_armed.set(false);
        let replay = Replay::<Game>::load(&writer.finish(&plain).unwrap().bytes).unwrap();
        replay.verify().unwrap();
        Vec::from_iter(replay.inputs().iter().map(|push| push.force))
    });
}

#[test]
fn a_destination_that_panics_is_not_written_again_as_its_writer_unwinds() {
    struct Broken<'a>(&'a Cell<u32>);
    impl Write for Broken<'_> {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            self.0.set(self.0.get() + 1);
            assert!(thread::panicking(), "the first write panics");
            Ok(0)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let (writes, game) = (Cell::new(0), Fuse::default().game());
    let start = AssertUnwindSafe(|| drop(ReplayWriter::new(Broken(&writes), &game)));
    assert!(catch_unwind(start).is_err());
    assert_eq!(writes.get(), 1);
}

#[test]
fn a_replay_can_be_sought_before_the_input_that_crashed_the_game() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Lives(u32);
    impl Simulation for Lives {
        type Input = u32;
        fn advance(&mut self, &lost: &u32) {
            self.0 = self.0.checked_sub(lost).expect("no lives are left");
        }
    }
    let mut bytes = Vec::new();
    let play = || {
        let mut game = Lives(3);
        let mut writer = ReplayWriter::new(&mut bytes, &game).unwrap();
        for lost in [1, 1, 2] {
            writer.record(&game, &lost).unwrap();
            game.advance(&lost);
        }
    };
    assert!(catch_unwind(AssertUnwindSafe(play)).is_err());
    let replay = Replay::<Lives>::load(&bytes).unwrap();
    assert!(catch_unwind(|| replay.seek(3).is_ok()).is_err());
    assert_eq!(replay.seek(2).unwrap().0, 1);
}
