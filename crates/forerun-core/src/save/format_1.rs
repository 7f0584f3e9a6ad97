//! The payloads of format 1, which is only read.

use bincode::error::DecodeError;
use serde::de::DeserializeOwned;

use super::LoadError;
use crate::limits::MAX_SAVE_BYTES;

pub(crate) fn decode<T: DeserializeOwned>(payload: &[u8]) -> Result<T, LoadError> {
    // With fixed-width integers the limit, which counts decoded bytes, is also the size on disk.
    let encoding = bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_SAVE_BYTES>();
    match bincode::serde::decode_from_slice(payload, encoding) {
        Ok((state, used)) if used == payload.len() => Ok(state),
        Ok(_) => Err(LoadError::Mismatch(
            "it holds more data than the type has".to_owned(),
        )),
        Err(DecodeError::OtherString(reason)) => Err(LoadError::Mismatch(reason)),
        Err(other) => Err(LoadError::Mismatch(other.to_string())),
    }
}
