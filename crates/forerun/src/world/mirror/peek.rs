//! Reading one private field of a rapier type, at no cost for the rest of it.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::ser::{self, Impossible, Serialize, SerializeSeq, SerializeStruct, Serializer};

use super::{decode, encode};

/// One step of the way to a field.
#[derive(Clone, Copy)]
pub enum Step {
    Field(&'static str),
    Item(usize),
}

/// What is at `path` inside `whole`, or `None` if there is no such thing.
pub fn peek<T: DeserializeOwned>(whole: &impl Serialize, path: &[Step]) -> Option<T> {
    match whole.serialize(Seeker { path, passed: 0 }) {
        Err(Ended(Some(bytes))) => decode(&bytes),
        _ => None,
    }
}

/// A serializer that enters only the part which `path` names.
struct Seeker<'a> {
    path: &'a [Step],
    /// How many items of a list have gone by.
    passed: usize,
}

/// The bytes that were sought, if any. As an error, it stops serde at once.
#[derive(Debug, thiserror::Error)]
#[error("the search has ended")]
struct Ended(Option<Vec<u8>>);

impl ser::Error for Ended {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self(None)
    }
}

impl Seeker<'_> {
    fn enter<T: Serialize + ?Sized>(&self, part: &T) -> Result<(), Ended> {
        match &self.path[1..] {
            [] => Err(Ended(encode(&part))),
            path => part.serialize(Seeker { path, passed: 0 }),
        }
    }
}

impl SerializeStruct for Seeker<'_> {
    type Ok = ();
    type Error = Ended;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        name: &'static str,
        field: &T,
    ) -> Result<(), Ended> {
        match self.path {
            [Step::Field(wanted), ..] if *wanted == name => self.enter(field),
            _ => Ok(()),
        }
    }

    fn end(self) -> Result<(), Ended> {
        Err(Ended(None))
    }
}

impl SerializeSeq for Seeker<'_> {
    type Ok = ();
    type Error = Ended;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Result<(), Ended> {
        self.passed += 1;
        match self.path {
            [Step::Item(wanted), ..] if wanted + 1 == self.passed => self.enter(item),
            _ => Ok(()),
        }
    }

    fn end(self) -> Result<(), Ended> {
        Err(Ended(None))
    }
}

/// The methods for everything that a path cannot lead through.
macro_rules! dead_ends {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)+) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output, Ended> {
            Err(Ended(None))
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<(), Ended>;

impl Serializer for Seeker<'_> {
    type Ok = ();
    type Error = Ended;
    type SerializeStruct = Self;
    type SerializeSeq = Self;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStructVariant = Never;

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Ended> {
        Ok(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Ended> {
        Ok(self)
    }

    dead_ends! {
        serialize_bool(bool) -> ();
        serialize_i8(i8) -> ();
        serialize_i16(i16) -> ();
        serialize_i32(i32) -> ();
        serialize_i64(i64) -> ();
        serialize_u8(u8) -> ();
        serialize_u16(u16) -> ();
        serialize_u32(u32) -> ();
        serialize_u64(u64) -> ();
        serialize_f32(f32) -> ();
        serialize_f64(f64) -> ();
        serialize_char(char) -> ();
        serialize_str(&str) -> ();
        serialize_bytes(&[u8]) -> ();
        serialize_none() -> ();
        serialize_some<T>(&T) -> ();
        serialize_unit() -> ();
        serialize_unit_struct(Name) -> ();
        serialize_unit_variant(Name, u32, Name) -> ();
        serialize_newtype_struct<T>(Name, &T) -> ();
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> ();
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}
