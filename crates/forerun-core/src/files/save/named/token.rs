//! One MessagePack value, or the head of one that has parts.

use rmp::{Marker, decode};
use serde::de::Unexpected;

use super::error::Error;

/// The types of the 16-byte extensions that hold a `u128` and an `i128`.
pub(super) const U128: i8 = 0;
pub(super) const I128: i8 = 1;

#[derive(Clone, Copy)]
pub(super) enum Token<'a> {
    None,
    Unit,
    Bool(bool),
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    I8(i8),
    I16(i16),
    I32(i32),
    I64(i64),
    I128(i128),
    F32(f32),
    F64(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// Its value follows.
    Some,
    /// Its contents follow. A variant that has none is a `Text`.
    Variant(&'a str),
    /// So many items follow.
    List(usize),
    /// So many names follow, each with its value, and they are all that the struct had.
    Struct(usize),
    /// So many keys follow, each with its value.
    Map(usize),
}

impl<'a> Token<'a> {
    pub(super) fn read(bytes: &mut &'a [u8]) -> Result<Self, Error> {
        let mut after_marker = *bytes;
        Ok(match decode::read_marker(&mut after_marker)? {
            Marker::Null => decode::read_nil(bytes).map(|()| Self::None)?,
            Marker::True | Marker::False => Self::Bool(decode::read_bool(bytes)?),
            Marker::U8 => Self::U8(decode::read_u8(bytes)?),
            Marker::U16 => Self::U16(decode::read_u16(bytes)?),
            Marker::U32 => Self::U32(decode::read_u32(bytes)?),
            Marker::U64 => Self::U64(decode::read_u64(bytes)?),
            Marker::I8 => Self::I8(decode::read_i8(bytes)?),
            Marker::I16 => Self::I16(decode::read_i16(bytes)?),
            Marker::I32 => Self::I32(decode::read_i32(bytes)?),
            Marker::I64 => Self::I64(decode::read_i64(bytes)?),
            Marker::F32 => Self::F32(decode::read_f32(bytes)?),
            Marker::F64 => Self::F64(decode::read_f64(bytes)?),
            Marker::FixExt16 => match decode::read_fixext16(bytes)? {
                (U128, number) => Self::U128(u128::from_be_bytes(number)),
                (I128, number) => Self::I128(i128::from_be_bytes(number)),
                _ => return Err(Error::Malformed),
            },
            Marker::FixStr(_) | Marker::Str8 | Marker::Str16 | Marker::Str32 => {
                Self::Text(read_text(bytes)?)
            }
            Marker::Bin8 | Marker::Bin16 | Marker::Bin32 => {
                let length = decode::read_bin_len(bytes)?;
                Self::Bytes(take(bytes, length)?)
            }
            Marker::FixArray(_) | Marker::Array16 | Marker::Array32 => {
                Self::List(decode::read_array_len(bytes)? as usize)
            }
            Marker::FixMap(0) => decode::read_map_len(bytes).map(|_| Self::Unit)?,
            Marker::FixMap(1) => {
                *bytes = after_marker;
                match decode::read_nil(&mut after_marker) {
                    Ok(()) => take(bytes, 1).map(|_| Self::Some)?,
                    Err(_) => Self::Variant(read_text(bytes)?),
                }
            }
            Marker::Map16 => Self::Struct(decode::read_map_len(bytes)? as usize),
            Marker::Map32 => Self::Map(decode::read_map_len(bytes)? as usize),
            _ => return Err(Error::Malformed),
        })
    }

    /// How many values follow as its parts.
    fn parts(self) -> usize {
        match self {
            Self::Some | Self::Variant(_) => 1,
            Self::List(count) => count,
            Self::Struct(count) | Self::Map(count) => count.saturating_mul(2),
            _ => 0,
        }
    }

    /// Its value, if it is an integer of 32 or 64 bits. Narrower ones fit any float, and serde turns
    /// no wider one into a float.
    pub(super) fn small_integer(self) -> Option<i128> {
        match self {
            Self::U32(number) => Some(number.into()),
            Self::U64(number) => Some(number.into()),
            Self::I32(number) => Some(number.into()),
            Self::I64(number) => Some(number.into()),
            _ => None,
        }
    }

    pub(super) fn unexpected(self) -> Unexpected<'a> {
        Unexpected::Other(match self {
            Self::None => "None",
            Self::Unit => "()",
            Self::Bool(_) => "bool",
            Self::U8(_) => "u8",
            Self::U16(_) => "u16",
            Self::U32(_) => "u32",
            Self::U64(_) => "u64",
            Self::U128(_) => "u128",
            Self::I8(_) => "i8",
            Self::I16(_) => "i16",
            Self::I32(_) => "i32",
            Self::I64(_) => "i64",
            Self::I128(_) => "i128",
            Self::F32(_) => "f32",
            Self::F64(_) => "f64",
            Self::Text(_) => "text or a variant",
            Self::Bytes(_) => "bytes",
            Self::Some => "Some",
            Self::Variant(_) => "a variant",
            Self::List(_) => "a list",
            Self::Struct(_) => "a struct",
            Self::Map(_) => "a map",
        })
    }
}

/// Takes a whole value off `bytes`, however deep, with no recursion.
pub(super) fn take_value<'a>(bytes: &mut &'a [u8]) -> Result<&'a [u8], Error> {
    let whole = *bytes;
    let mut pending = 1_usize;
    while pending > 0 {
        pending = pending.saturating_add(Token::read(bytes)?.parts()) - 1;
    }
    Ok(&whole[..whole.len() - bytes.len()])
}

fn read_text<'a>(bytes: &mut &'a [u8]) -> Result<&'a str, Error> {
    let length = decode::read_str_len(bytes)?;
    str::from_utf8(take(bytes, length)?).map_err(|_| Error::Malformed)
}

fn take<'a>(bytes: &mut &'a [u8], length: u32) -> Result<&'a [u8], Error> {
    bytes.split_off(..length as usize).ok_or(Error::Malformed)
}
