//! MessagePack as serde's types.

use std::fmt::Debug;

use serde::de::value::{BorrowedStrDeserializer, SeqAccessDeserializer, SeqDeserializer};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Error as _, Visitor};

use super::error::Error;
use super::fields::Fields;
use super::reader::{Matching, Name, Names, Reader};
use super::token::{Token, take_value};
use crate::limits::MAX_NESTING;

impl<'r, 'de> Reader<'r, 'de> {
    /// A reader of the parts of the value whose token was just read.
    fn deeper(self) -> Result<Self, Error> {
        let too_deep = || Error::new(format_args!("it nests over {MAX_NESTING} levels deep"));
        Ok(Self {
            levels_left: self.levels_left.checked_sub(1).ok_or_else(too_deep)?,
            ..self
        })
    }

    fn reborrow(&mut self) -> Reader<'_, 'de> {
        Reader {
            bytes: self.bytes,
            ..*self
        }
    }

    fn token(&mut self) -> Result<Token<'de>, Error> {
        Token::read(self.bytes)
    }

    fn peek(&self) -> Result<Token<'de>, Error> {
        Token::read(&mut { *self.bytes })
    }

    /// Shows `visitor` the value that `token` begins, as what it was written as.
    fn visit<V: Visitor<'de>>(self, token: Token<'de>, visitor: V) -> Result<V::Value, Error> {
        match token {
            Token::None => visitor.visit_none(),
            Token::Unit => visitor.visit_unit(),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::U8(value) => visitor.visit_u8(value),
            Token::U16(value) => visitor.visit_u16(value),
            Token::U32(value) => visitor.visit_u32(value),
            Token::U64(value) => visitor.visit_u64(value),
            Token::U128(value) => visitor.visit_u128(value),
            Token::I8(value) => visitor.visit_i8(value),
            Token::I16(value) => visitor.visit_i16(value),
            Token::I32(value) => visitor.visit_i32(value),
            Token::I64(value) => visitor.visit_i64(value),
            Token::I128(value) => visitor.visit_i128(value),
            Token::F32(value) => visitor.visit_f32(value),
            Token::F64(value) => visitor.visit_f64(value),
            Token::Text(text) => visitor.visit_borrowed_str(text),
            Token::Bytes(bytes) => visitor.visit_borrowed_bytes(bytes),
            Token::Some => visitor.visit_some(self.deeper()?),
            Token::List(count) => self.visit_list(count, visitor),
            Token::Variant(name) => self.visit_map(Some(name), 1, visitor),
            Token::Struct(count) | Token::Map(count) => self.visit_map(None, count, visitor),
        }
    }

    /// For a float with so many binary `digits`. Serde would convert any number to it with `as`.
    fn visit_float<V: Visitor<'de>>(mut self, digits: u32, visitor: V) -> Result<V::Value, Error> {
        let lost = |number: &dyn Debug| {
            Error::new(format_args!(
                "the saved number {number:?} does not fit its new type"
            ))
        };
        match (self.token()?, digits) {
            (Token::F32(number), f32::MANTISSA_DIGITS) => visitor.visit_f32(number),
            (Token::F64(number), f64::MANTISSA_DIGITS) => visitor.visit_f64(number),
            (token, _) if self.matching == Matching::Strict => refuse(token, &visitor),
            // It may lose digits, but not its size.
            (Token::F64(number), _) => match number as f32 {
                narrow if narrow.is_normal() || narrow.is_nan() || f64::from(narrow) == number => {
                    visitor.visit_f32(narrow)
                }
                _ => Err(lost(&number)),
            },
            (token, _) => match token.small_integer() {
                Some(number) if significant_bits(number) > digits => Err(lost(&number)),
                _ => self.visit(token, visitor),
            },
        }
    }

    fn visit_list<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Error> {
        let mut items = Items::new(self, None, count)?;
        let value = visitor.visit_seq(&mut items)?;
        items.finish(value)
    }

    fn visit_map<V: Visitor<'de>>(
        self,
        first_key: Option<&'de str>,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let mut items = Items::new(self, first_key, count)?;
        let value = visitor.visit_map(&mut items)?;
        items.finish(value)
    }
}

fn significant_bits(number: i128) -> u32 {
    let size = number.unsigned_abs();
    u128::BITS.saturating_sub(size.leading_zeros() + size.trailing_zeros())
}

fn refuse<'de, V: Visitor<'de>>(token: Token<'_>, visitor: &V) -> Result<V::Value, Error> {
    Err(Error::invalid_type(token.unexpected(), visitor))
}

/// Serde converts between numbers, which only a lenient reader allows.
macro_rules! numbers {
    ($($method:ident => $token:ident::$visit:ident,)+) => {$(
        fn $method<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
            match (self.token()?, self.matching) {
                (Token::$token(number), _) => visitor.$visit(number),
                (token, Matching::Lenient) => self.visit(token, visitor),
                (token, Matching::Strict) => refuse(token, &visitor),
            }
        }
    )+};
}

/// The visitors of these types refuse any other.
macro_rules! as_written {
    ($($method:ident($($argument:ty)?)),+) => {$(
        fn $method<V: Visitor<'de>>(mut self, $(_: $argument,)? visitor: V) -> Result<V::Value, Error> {
            let token = self.token()?;
            self.visit(token, visitor)
        }
    )+};
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    numbers! {
        deserialize_u8 => U8::visit_u8,
        deserialize_u16 => U16::visit_u16,
        deserialize_u32 => U32::visit_u32,
        deserialize_u64 => U64::visit_u64,
        deserialize_u128 => U128::visit_u128,
        deserialize_i8 => I8::visit_i8,
        deserialize_i16 => I16::visit_i16,
        deserialize_i32 => I32::visit_i32,
        deserialize_i64 => I64::visit_i64,
        deserialize_i128 => I128::visit_i128,
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit_float(f32::MANTISSA_DIGITS, visitor)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit_float(f64::MANTISSA_DIGITS, visitor)
    }

    as_written! {
        deserialize_bool(), deserialize_char(), deserialize_str(), deserialize_string(),
        deserialize_identifier(), deserialize_unit(), deserialize_unit_struct(Name)
    }

    /// Here the data, and not the type, says how deep the recursion goes.
    fn deserialize_any<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        self.levels_left = self.levels_left.min(MAX_NESTING);
        let token = self.token()?;
        self.visit(token, visitor)
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        take_value(self.bytes)?;
        visitor.visit_unit()
    }

    /// Hand-written code often writes bytes and reads a `Vec<u8>`, or the reverse.
    fn deserialize_bytes<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.peek()? {
            Token::List(_) => visitor.visit_byte_buf(Vec::deserialize(self)?),
            _ => self.token().and_then(|token| self.visit(token, visitor)),
        }
    }

    fn deserialize_byte_buf<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_bytes(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        let before = *self.bytes;
        match (self.token()?, self.matching) {
            (Token::None, _) => visitor.visit_none(),
            (Token::Some, _) => visitor.visit_some(self.deeper()?),
            (token, Matching::Strict) => refuse(token, &visitor),
            (_, Matching::Lenient) => {
                *self.bytes = before;
                // This reads no byte, so a type that is an option of itself would never stop.
                self.levels_left = self.levels_left.min(MAX_NESTING);
                visitor.visit_some(self.deeper()?)
            }
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: Name,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::List(count) => self.visit_list(count, visitor),
            Token::Bytes(bytes) => {
                SeqDeserializer::new(bytes.iter().copied()).deserialize_any(visitor)
            }
            Token::Map(count) => {
                let mut entries = Entries(Items::new(self, None, count)?);
                let value = visitor.visit_seq(&mut entries)?;
                entries.0.finish(value)
            }
            token => refuse(token, &visitor),
        }
    }

    /// `#[serde(from)]` can read a tuple where a struct was written.
    fn deserialize_tuple<V: Visitor<'de>>(
        mut self,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        let Token::Struct(count) = self.peek()? else {
            return self.deserialize_seq(visitor);
        };
        self.token()?;
        Fields::read(self.deeper()?, count, &[])?.visit_as_list(visitor)
    }

    /// To fix its order, a hash map is often written as a sorted list of pairs, and read as a map.
    fn deserialize_map<V: Visitor<'de>>(mut self, visitor: V) -> Result<V::Value, Error> {
        match self.token()? {
            Token::List(count) => {
                let mut pairs = Pairs(Items::new(self, None, count)?);
                let value = visitor.visit_map(&mut pairs)?;
                pairs.0.finish(value)
            }
            token => self.visit(token, visitor),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: Name,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        mut self,
        name: Name,
        declared: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Struct(count) => Fields::read(self.deeper()?, count, declared)?
                .known_to(name)?
                .visit_as_whole(visitor),
            Token::Map(count) => Fields::read(self.deeper()?, count, declared)?
                .known_to(name)?
                .visit_by_name(visitor),
            Token::List(count) => self.visit_list(count, visitor),
            token => refuse(token, &visitor),
        }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        mut self,
        _: Name,
        _: Names,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.token()? {
            Token::Text(name) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Token::Variant(name) => visitor.visit_enum(Variant(name, self.deeper()?)),
            token => refuse(token, &visitor),
        }
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The items of a list, or the entries of a map.
struct Items<'r, 'de> {
    reader: Reader<'r, 'de>,
    /// A variant's name, which its token has taken already.
    first_key: Option<&'de str>,
    left: usize,
}

impl<'r, 'de> Items<'r, 'de> {
    fn new(
        whole: Reader<'r, 'de>,
        first_key: Option<&'de str>,
        left: usize,
    ) -> Result<Self, Error> {
        Ok(Self {
            reader: whole.deeper()?,
            first_key,
            left,
        })
    }

    fn next<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<Option<T::Value>, Error> {
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        match self.first_key.take() {
            Some(name) => seed.deserialize(BorrowedStrDeserializer::new(name)),
            None => seed.deserialize(self.reader.reborrow()),
        }
        .map(Some)
    }

    fn finish<T>(self, value: T) -> Result<T, Error> {
        match self.left {
            0 => Ok(value),
            left => Err(Error::new(format_args!(
                "the save has more items than the type: {left} too many"
            ))),
        }
    }
}

impl<'de> de::SeqAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        self.next(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_, 'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        self.next(seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self.reader.reborrow())
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.left)
    }
}

/// A list of pairs, as the entries of a map.
struct Pairs<'r, 'de>(Items<'r, 'de>);

impl<'de> de::MapAccess<'de> for Pairs<'_, 'de> {
    type Error = Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Error> {
        if self.0.left > 0 && !matches!(self.0.reader.token()?, Token::List(2)) {
            return Err(Error::new("the save has a list in place of a map"));
        }
        self.0.next(seed)
    }

    fn next_value_seed<T: DeserializeSeed<'de>>(&mut self, seed: T) -> Result<T::Value, Error> {
        self.0.next_value_seed(seed)
    }
}

/// The entries of a map, as a list of pairs.
struct Entries<'r, 'de>(Items<'r, 'de>);

impl<'de> de::SeqAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Error> {
        if self.0.left == 0 {
            return Ok(None);
        }
        self.0.left -= 1;
        let mut pair = Items::new(self.0.reader.reborrow(), None, 2)?;
        let value = seed.deserialize(SeqAccessDeserializer::new(&mut pair))?;
        pair.finish(Some(value))
    }
}

/// A variant's name, and a reader of its contents.
struct Variant<'r, 'de>(&'de str, Reader<'r, 'de>);

impl<'r, 'de> de::EnumAccess<'de> for Variant<'r, 'de> {
    type Error = Error;
    type Variant = Reader<'r, 'de>;

    fn variant_seed<T: DeserializeSeed<'de>>(
        self,
        seed: T,
    ) -> Result<(T::Value, Self::Variant), Error> {
        let name = BorrowedStrDeserializer::<Error>::new(self.0);
        Ok((seed.deserialize(name)?, self.1))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_, 'de> {
    type Error = Error;

    /// The variant had contents when it was written, or is the `#[serde(other)]` one.
    fn unit_variant(self) -> Result<(), Error> {
        match self.matching {
            Matching::Strict => Err(Error::new("a variant has contents only in the save")),
            Matching::Lenient => take_value(self.bytes).map(drop),
        }
    }

    fn newtype_variant_seed<T: DeserializeSeed<'de>>(self, seed: T) -> Result<T::Value, Error> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'de>>(self, fields: Names, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_struct("", fields, visitor)
    }
}
