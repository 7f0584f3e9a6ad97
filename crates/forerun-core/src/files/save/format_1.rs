//! The payloads of format 1, which is only read.

use bincode::de::read::{Reader, SliceReader};
use bincode::de::{BorrowDecode, Decoder, DecoderImpl};
use bincode::error::DecodeError;
use bincode::serde::BorrowCompat;
use serde::de::DeserializeOwned;

use super::error::LoadError;
use crate::limits::MAX_SAVE_BYTES;

pub(crate) fn decode<T: DeserializeOwned>(payload: &[u8]) -> Result<T, LoadError> {
    // With fixed-width integers the limit, which counts decoded bytes, is also the size on disk.
    let encoding = bincode::config::standard()
        .with_fixed_int_encoding()
        .with_limit::<MAX_SAVE_BYTES>();
    let mut decoder = DecoderImpl::new(SliceReader::new(payload), encoding, ());
    // Bincode allocates the length that a string claims, up to the limit, before it reads it. So all
    // of the limit but the payload's length is used up first.
    let decoded = decoder
        .claim_bytes_read(MAX_SAVE_BYTES.saturating_sub(payload.len()))
        .and_then(|()| BorrowCompat::borrow_decode(&mut decoder));
    match decoded {
        Ok(BorrowCompat(state)) if decoder.reader().peek_read(1).is_none() => Ok(state),
        Ok(_) => Err(LoadError::Mismatch(
            "it holds more data than the type has".to_owned(),
        )),
        Err(DecodeError::LimitExceeded) => Err(LoadError::Mismatch(
            "it holds less data than the type needs".to_owned(),
        )),
        Err(DecodeError::OtherString(reason)) => Err(LoadError::Mismatch(reason)),
        Err(other) => Err(LoadError::Mismatch(other.to_string())),
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;

    use super::*;

    #[test]
    fn a_length_with_nothing_behind_it_is_refused_before_it_is_allocated() {
        let payload = (1_u64 << 29).to_le_bytes();
        for error in [
            decode::<String>(&payload).unwrap_err(),
            decode::<CString>(&payload).unwrap_err(),
        ] {
            // Bincode's own "unexpected end" comes only after the allocation.
            assert!(error.to_string().contains("less data"), "{error}");
        }
    }

    #[test]
    fn a_payload_is_long_enough_for_any_type_that_wrote_it() {
        let value = (
            ('a', '🎯', String::from("text"), c"bytes".to_owned()),
            (true, 1_u16, 2_usize, -3_isize, 4_u128, 0.5_f64),
            vec![Some(Ok::<u8, ()>(5)), None],
        );
        let payload = bincode::serde::encode_to_vec(&value, bincode::config::legacy()).unwrap();
        assert_eq!(Some(value), decode(&payload).ok());
    }
}
