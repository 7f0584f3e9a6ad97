//! The encoding of format 2: MessagePack, with the names of fields and variants.
//!
//! `rmp` reads and writes the values. Its own serde layer would not do: it loads `Some(None)` as
//! `None`, forgets the width of an integer, and cannot tell that a field is missing.
//! `FORMATS.md` says how each of serde's types is written.

mod error;
mod fields;
mod read;
pub(crate) mod reader;
#[cfg(test)]
mod tests;
mod token;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::{LoadError, SaveError};
use crate::limits::MAX_NESTING;
use reader::{IgnoredNames, Matching, Reader};
use write::Writer;

/// Appends `value` to `bytes`, which an error or a panic leaves as they were.
pub(crate) fn encode_into<T: Serialize + ?Sized>(
    bytes: &mut Vec<u8>,
    value: &T,
) -> Result<(), SaveError> {
    let mut appending = Appending {
        kept: bytes.len(),
        bytes,
    };
    let written = value.serialize(Writer::new(appending.bytes));
    written.map_err(|error| SaveError::Unsaveable(error.to_string()))?;
    appending.kept = appending.bytes.len();
    Ok(())
}

/// Cuts off what was written of an unfinished value.
struct Appending<'a> {
    bytes: &'a mut Vec<u8>,
    kept: usize,
}

impl Drop for Appending<'_> {
    fn drop(&mut self) {
        self.bytes.truncate(self.kept);
    }
}

/// The value that `bytes` start with, which they then no longer hold. Any bytes are safe: it nests
/// at most [`MAX_NESTING`] deep, and each item of a list takes at least one byte.
pub(crate) fn decode_next<T: DeserializeOwned>(
    bytes: &mut &[u8],
    matching: Matching,
) -> Result<T, LoadError> {
    read(bytes, matching, MAX_NESTING, None)
}

/// A game, which is all of `bytes`. Its own recursive types may nest to any depth.
pub(crate) fn decode_state<T: DeserializeOwned>(
    mut bytes: &[u8],
    matching: Matching,
    ignored: Option<&IgnoredNames>,
) -> Result<T, LoadError> {
    let state = read(&mut bytes, matching, usize::MAX, ignored)?;
    match bytes {
        [] => Ok(state),
        _ => Err(LoadError::Damaged),
    }
}

fn read<T: DeserializeOwned>(
    bytes: &mut &[u8],
    matching: Matching,
    levels_left: usize,
    ignored: Option<&IgnoredNames>,
) -> Result<T, LoadError> {
    // Passing over it first proves every count, so no type reserves room for items that are not there.
    let reader = Reader {
        bytes: &mut token::take_value(bytes)?,
        matching,
        levels_left,
        ignored,
    };
    T::deserialize(reader).map_err(LoadError::from)
}
