//! Replays of inputs only: the header, the parts, and the inputs behind the checksums and deflate.

#![no_main]

use std::sync::LazyLock;

use forerun_core::limits::MAX_INPUT_BYTES;
use forerun_core::{InputReplay, InputReplayWriter, Simulation};
use forerun_fuzz::{Game, HEAP_PER_BYTE, Input, capped, seal, seed, unseal};
use libfuzzer_sys::fuzz_target;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

/// The first byte of an input says what the rest is.
const RAW_FILE: u8 = 0;
/// The inputs of the first part, before they are deflated.
const INPUTS: u8 = 1;
/// This and the values after it: the payload of one part of `REPLAY`. From 128 on it is in format 2.
const PART: u8 = 2;

/// A part's tick, and a `None` in place of a checksum.
const BEFORE_INPUTS: &[u8] = b"\0\0\0\0\0\0\0\0\xc0";

static REPLAY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut game = Game::default();
    let writer = InputReplayWriter::new(Vec::new(), &game, 1, "cave").unwrap();
    let mut writer = writer.checksum_every(5);
    for input in Input::examples().iter().cycle().take(7) {
        writer.record(&game, input).unwrap();
        game.advance(input);
    }
    writer.finish(&game).unwrap()
});

fuzz_target!(init: seed(seeds()), |input: &[u8]| {
    let Some((&mode, data)) = input.split_first() else {
        return;
    };
    let mut parts = unseal(&REPLAY);
    let file = match mode {
        RAW_FILE => data.to_vec(),
        INPUTS => {
            let payload = [BEFORE_INPUTS, &compress_to_vec(data, 1)].concat();
            sealed(3, &[parts[0], (parts[1].0, &payload)])
        }
        part => {
            let index = usize::from(part - PART) % parts.len();
            parts[index].1 = data;
            sealed(if part < 128 { 3 } else { 2 }, &parts)
        }
    };
    let mut replay = None;
    capped(2 * file.len() + HEAP_PER_BYTE * MAX_INPUT_BYTES, || replay = parse(&file));
    // This game keeps its inputs, so playing it is outside the cap.
    if let Some(replay) = replay {
        if let Err(error) = replay.verify(Game::default()) {
            assert!(!error.to_string().contains(char::is_control));
        }
    }
});

fn seeds() -> Vec<Vec<u8>> {
    let parts = unseal(&REPLAY);
    // The inputs follow a checksum whose length depends on the game's fields.
    let endings = (0..parts[1].1.len()).filter_map(|at| decompress_to_vec(&parts[1].1[at..]).ok());
    let inputs = endings.max_by_key(Vec::len).unwrap();
    let payloads = (PART..).zip(parts.iter().map(|&(_, payload)| payload));
    let all = payloads.chain([(RAW_FILE, &REPLAY[..]), (INPUTS, &inputs)]);
    all.map(|(mode, data)| [&[mode], data].concat()).collect()
}

fn sealed(format: u32, parts: &[(&[u8], &[u8])]) -> Vec<u8> {
    let envelopes = parts
        .iter()
        .map(|(kind, payload)| seal(format, kind, payload));
    envelopes.flatten().collect()
}

fn parse(file: &[u8]) -> Option<InputReplay<Game>> {
    let loaded = InputReplay::<Game>::load(file, 1);
    let replay = loaded
        .inspect_err(|error| assert!(!error.to_string().contains(char::is_control)))
        .ok()?;
    assert_eq!(replay.inputs().count() as u64, replay.ticks());
    Some(replay)
}
