//! Saves and full replays: the envelope, and the headers, fields and parts behind its checksums.

#![no_main]

use std::sync::LazyLock;

use forerun_core::{Replay, ReplayWriter, SaveInfo, SaveOptions, Simulation, load, save};
use forerun_fuzz::{Game, HEAP_PER_BYTE, Input, capped, seal, seed, unseal};
use libfuzzer_sys::fuzz_target;

/// The first byte of an input says what the rest is.
const RAW_FILE: u8 = 0;
const SAVE_PAYLOAD: u8 = 1;
const FORMAT_1_PAYLOAD: u8 = 2;
/// This and the values after it: the payload of one part of `REPLAY`.
const REPLAY_PART: u8 = 3;

static SAVE: LazyLock<Vec<u8>> = LazyLock::new(|| save(&Game::played()).unwrap());
static REPLAY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut game = Game::default();
    let mut writer = ReplayWriter::new(Vec::new(), &game)
        .unwrap()
        .keyframe_every(4);
    for input in Input::examples() {
        writer.record(&game, &input).unwrap();
        game.advance(&input);
    }
    writer.finish(&game).unwrap()
});

fuzz_target!(init: seed(seeds()), |input: &[u8]| {
    let Some((&mode, data)) = input.split_first() else {
        return;
    };
    let kind = unseal(&SAVE)[0].0;
    let file = match mode {
        RAW_FILE => data.to_vec(),
        SAVE_PAYLOAD => seal(2, kind, data),
        FORMAT_1_PAYLOAD => seal(1, kind, data),
        part => replay_with((part - REPLAY_PART).into(), data),
    };
    // Format 1 does not prove a list's length first, and serde reserves up to a megabyte for it.
    let has_format_1 = file.windows(9).any(|bytes| bytes == b"FORERUN\0\x01");
    let claimed = if has_format_1 { 1 << 20 } else { 0 };
    capped(HEAP_PER_BYTE * file.len() + claimed, || parse(&file));
});

fn seeds() -> Vec<Vec<u8>> {
    let payload = unseal(&SAVE)[0].1;
    let files = [(RAW_FILE, &SAVE[..]), (RAW_FILE, &REPLAY)];
    let payloads = [(SAVE_PAYLOAD, payload), (FORMAT_1_PAYLOAD, &[0; 120])];
    let parts = (REPLAY_PART..).zip(unseal(&REPLAY).into_iter().map(|(_, payload)| payload));
    let inputs = files.into_iter().chain(payloads).chain(parts);
    inputs
        .map(|(mode, data)| [&[mode], data].concat())
        .collect()
}

fn replay_with(index: usize, payload: &[u8]) -> Vec<u8> {
    let mut parts = unseal(&REPLAY);
    let index = index % parts.len();
    parts[index].1 = payload;
    let sealed = parts.iter().map(|(kind, payload)| seal(2, kind, payload));
    sealed.flatten().collect()
}

fn parse(file: &[u8]) {
    let _ = SaveInfo::of(file);
    if let Ok(replay) = Replay::<Game>::load(file) {
        let _ = replay.verify().map_err(|error| error.to_string());
    }
    // Whatever loads must save, and load again as the same game.
    for game in [load::<Game>(file), SaveOptions::new().lenient().load(file)]
        .into_iter()
        .flatten()
    {
        let bytes = save(&game).unwrap();
        assert!(save(&load::<Game>(&bytes).unwrap()).unwrap() == bytes);
    }
}
