//! Saves against a base: behind the checksums, behind deflate, and there and back.

#![no_main]

use std::ffi::CString;
use std::sync::LazyLock;

use forerun_core::{Simulation, load_against, save, save_against};
use forerun_fuzz::{Game, Input, capped, seal, seed, unseal};
use libfuzzer_sys::fuzz_target;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

/// The first byte of an input says what the rest is.
const PAYLOAD: u8 = 0;
/// The length that the header claims, and then the difference before it is deflated.
const INFLATED: u8 = 1;
/// Two states, to save one against the other. A zero parts them.
const STATES: u8 = 2;

/// The most that deflate makes of a byte.
const MAX_INFLATION: usize = 1032;

static BASE: LazyLock<Vec<u8>> = LazyLock::new(|| save(&Game::played()).unwrap());
static DELTA: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut game = Game::played();
    Input::examples()
        .iter()
        .for_each(|input| game.advance(input));
    save_against(&BASE, &game).unwrap()
});

fuzz_target!(init: seed(seeds()), |input: &[u8]| match input {
    [PAYLOAD, payload @ ..] => parse(payload),
    [INFLATED, rest @ ..] => {
        if let Some((length, plain)) = rest.split_at_checked(4) {
            let [before, _, after, _] = pieces();
            parse(&[before, length, after, &compress_to_vec(plain, 0)].concat());
        }
    }
    [STATES, states @ ..] => there_and_back(states),
    _ => {}
});

fn seeds() -> [Vec<u8>; 3] {
    let [_, length, _, difference] = pieces();
    let text = Vec::from_iter(1..=255);
    [
        [&[PAYLOAD], unseal(&DELTA)[0].1].concat(),
        [&[INFLATED], length, &decompress_to_vec(difference).unwrap()].concat(),
        [&[STATES], &*text, &text, &[0], &text[9..], &text].concat(),
    ]
}

/// `DELTA`'s payload: the headers up to the length, the length, the hash, and the difference.
fn pieces() -> [&'static [u8]; 4] {
    const LENGTH: &[u8] = b"\xa6length\xce";
    const HASH_BYTES: usize = b"\xa4hash\xcf".len() + 8;
    let mut rest = unseal(&DELTA)[0].1;
    let at = rest.windows(LENGTH.len()).position(|bytes| bytes == LENGTH);
    let [before, length, hash] =
        [at.unwrap() + LENGTH.len(), 4, HASH_BYTES].map(|count| rest.split_off(..count).unwrap());
    [before, length, hash, rest]
}

fn parse(payload: &[u8]) {
    let file = seal(2, unseal(&DELTA)[0].0, payload);
    let largest_save = 2 * BASE.len() + MAX_INFLATION * file.len();
    capped(3 * largest_save, || {
        let _ = load_against::<Game>(&BASE, &file).map_err(|error| error.to_string());
    });
}

fn there_and_back(states: &[u8]) {
    // Saved as bytes, so that the fuzzer decides each one.
    let mut states = states.split(|&byte| byte == 0).flat_map(CString::new);
    if let (Some(first), Some(second)) = (states.next(), states.next()) {
        let base = save(&first).unwrap();
        let bytes = save_against(&base, &second).unwrap();
        assert_eq!(load_against::<CString>(&base, &bytes).unwrap(), second);
    }
}
