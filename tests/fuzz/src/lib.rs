//! What the fuzz targets share. `tests/fuzz/run` starts one.

mod game;

use std::path::PathBuf;
use std::{env, fs};

use xxhash_rust::xxh3::xxh3_64;

pub use game::{Game, Input};

/// Bytes of heap that decoding may take for each byte of a file.
pub const HEAP_PER_BYTE: usize = 200;
const FIXED_HEAP: usize = 1 << 20;

/// Runs `parse`, and fails if it ever holds more than `limit` bytes of heap and a fixed megabyte.
pub fn capped(limit: usize, parse: impl FnOnce()) {
    let peak = allocation_counter::measure(parse).bytes_max;
    assert!(peak <= (limit + FIXED_HEAP) as u64, "it took {peak} bytes");
}

/// Puts valid inputs in the corpus, for the fuzzer to start from.
pub fn seed(inputs: impl IntoIterator<Item = Vec<u8>>) {
    let Some(corpus) = env::var_os("FORERUN_CORPUS").map(PathBuf::from) else {
        return;
    };
    for (index, input) in inputs.into_iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), input).expect("the corpus is writable");
    }
}

/// An envelope with sound checksums, so that the fuzzer gets behind them.
pub fn seal(format: u32, kind: &[u8], payload: &[u8]) -> Vec<u8> {
    let words = [format, kind.len() as u32, payload.len() as u32].map(u32::to_le_bytes);
    let mut bytes = [b"FORERUN\0", words.as_flattened()].concat();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes.extend([kind, payload].concat());
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The kind and the payload of each envelope in a sound file.
pub fn unseal(mut bytes: &[u8]) -> Vec<(&[u8], &[u8])> {
    let mut parts = Vec::new();
    while let Some(header) = bytes.split_off(..28) {
        let length = |word: usize| u32::from_le_bytes(header.as_chunks().0[word]) as usize;
        let [kind, payload, _checksum] =
            [length(3), length(4), 8].map(|length| bytes.split_off(..length).unwrap());
        parts.push((kind, payload));
    }
    parts
}
