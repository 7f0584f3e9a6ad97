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
/// The kind, a zero byte, and the payload of a save in format 1 whose struct has changed since.
const CHANGED_FORMAT_1: u8 = 3;
/// This and the values after it: the payload of one part of `REPLAY`.
const REPLAY_PART: u8 = 4;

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
        SAVE_PAYLOAD => seal(3, kind, data),
        FORMAT_1_PAYLOAD => seal(1, kind, data),
        CHANGED_FORMAT_1 => {
            let (kind, payload) = data.split_at(data.iter().take_while(|&&byte| byte != 0).count());
            seal(1, kind, payload)
        }
        part => replay_with(part - REPLAY_PART, data),
    };
    // Format 1 does not prove a list's length first, and serde reserves up to a megabyte for it.
    let has_format_1 = file.windows(9).any(|bytes| bytes == b"FORERUN\0\x01");
    let claimed = if has_format_1 { 1 << 20 } else { 0 };
    capped(HEAP_PER_BYTE * file.len() + claimed, || parse(&file));
});

fn seeds() -> Vec<Vec<u8>> {
    let payload = unseal(&SAVE)[0].1;
    let files = [(RAW_FILE, &SAVE[..]), (RAW_FILE, &REPLAY)];
    let changed = [
        &b"Game { floats, integers, name, cells, played, gone }"[..],
        &[0; 120],
    ]
    .concat();
    let payloads = [
        (SAVE_PAYLOAD, payload),
        (FORMAT_1_PAYLOAD, &[0; 120]),
        (CHANGED_FORMAT_1, &changed),
    ];
    let parts = (REPLAY_PART..).zip(unseal(&REPLAY).into_iter().map(|(_, payload)| payload));
    let inputs = files.into_iter().chain(payloads).chain(parts);
    inputs
        .map(|(mode, data)| [&[mode], data].concat())
        .collect()
}

/// The upper values of `choice` make it a replay of format 2, with one checksum for each part.
fn replay_with(choice: u8, payload: &[u8]) -> Vec<u8> {
    let format = if choice < 128 { 3 } else { 2 };
    let mut parts = unseal(&REPLAY);
    let index = usize::from(choice) % parts.len();
    parts[index].1 = payload;
    let sealed = parts
        .iter()
        .map(|(kind, payload)| seal(format, kind, payload));
    sealed.flatten().collect()
}

fn parse(file: &[u8]) {
    let _ = SaveInfo::of(file);
    if let Ok(replay) = Replay::<Game>::load(file) {
        let _ = replay.verify().map_err(|error| error.to_string());
        let _ = replay.seek(replay.ticks());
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
