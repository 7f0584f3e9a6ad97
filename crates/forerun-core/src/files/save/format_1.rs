//! The payloads of format 1, which is only read.

use std::fmt;
use std::marker::PhantomData;

use bincode::de::read::{Reader, SliceReader};
use bincode::de::{BorrowDecode, Decoder, DecoderImpl};
use bincode::error::DecodeError;
use bincode::serde::BorrowCompat;
use serde::de::value::{MapAccessDeserializer, StringDeserializer};
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, SeqAccess};

use super::error::LoadError;
use super::kind;
use crate::limits::MAX_SAVE_BYTES;

pub(crate) fn decode<T: DeserializeOwned>(payload: &[u8]) -> Result<T, LoadError> {
    decode_start(payload, false)
}

/// A struct whose fields have changed. The kind that it was saved under has their old names, in order.
pub(super) fn decode_changed<T: DeserializeOwned>(
    payload: &[u8],
    saved_kind: &str,
    kind: &str,
) -> Result<T, LoadError> {
    let (Some(saved), Some(declared)) = (kind::fields(saved_kind), kind::fields(kind)) else {
        return Err(kind::wrong(saved_kind, kind));
    };
    let kept = saved
        .iter()
        .take_while(|name| declared.contains(name))
        .count();
    if saved[kept..].iter().any(|name| declared.contains(name)) {
        return Err(LoadError::Mismatch(format!(
            "format 1 does not say how long the dropped field `{}` is: keep it in the struct",
            saved[kept].escape_debug()
        )));
    }
    // Bincode can give a `Deserialize` nothing but bytes, so the names go in front of the values.
    let mut bytes = bincode::serde::encode_to_vec(&saved[..kept], bincode::config::legacy())
        .map_err(|error| LoadError::Mismatch(error.to_string()))?;
    bytes.extend(payload);
    decode_start(&bytes, kept < saved.len()).map(|ByName(state)| state)
}

fn decode_start<T: DeserializeOwned>(payload: &[u8], has_more: bool) -> Result<T, LoadError> {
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
        Ok(BorrowCompat(state)) if has_more || decoder.reader().peek_read(1).is_none() => Ok(state),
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

/// A struct, read from a list of names and then a value for each.
struct ByName<T>(T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for ByName<T> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_tuple(usize::MAX, ByName(PhantomData::<T>))
    }
}

impl<'de, T: DeserializeOwned> de::Visitor<'de> for ByName<PhantomData<T>> {
    type Value = ByName<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("names, and their values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<ByName<T>, A::Error> {
        let names = values
            .next_element::<Vec<String>>()?
            .unwrap_or_default()
            .into_iter();
        T::deserialize(MapAccessDeserializer::new(Fields { names, values })).map(ByName)
    }
}

struct Fields<A> {
    names: std::vec::IntoIter<String>,
    values: A,
}

impl<'de, A: SeqAccess<'de>> de::MapAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let name = self.names.next().map(StringDeserializer::new);
        name.map(|name| seed.deserialize(name)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        let value = self.values.next_element_seed(seed)?;
        value.ok_or_else(|| de::Error::custom("it holds less data than the type needs"))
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
