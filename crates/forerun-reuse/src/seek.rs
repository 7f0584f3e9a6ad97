//! Reaching a private field, as `Serialize` hands out a reference to each.

#![forbid(unsafe_code)]

// Any error stops serde at once, and this one holds nothing.
use std::fmt::Error as Ended;

use serde::ser::{Impossible, Serialize, SerializeSeq, SerializeStruct, Serializer};

/// One step of the way to a field.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// A field of a struct.
    Field(&'static str),
    /// An item of a list.
    Item(usize),
}

/// What is done with the field.
pub trait Finder {
    /// Takes the field, whose type may be private.
    fn find<T: Serialize + ?Sized>(&mut self, part: &T);
}

/// Gives `finder` what is at `path` inside `whole`, if there is such a thing.
pub fn seek(whole: &(impl Serialize + ?Sized), path: &[Step], finder: &mut impl Finder) {
    if path.is_empty() {
        finder.find(whole);
    } else {
        _ = whole.serialize(Seeker {
            path,
            passed: 0,
            finder,
        });
    }
}

/// A serializer that enters only the part which `path` names.
struct Seeker<'a, F> {
    path: &'a [Step],
    /// How many items of a list have gone by.
    passed: usize,
    finder: &'a mut F,
}

impl<F: Finder> Seeker<'_, F> {
    fn enter<T: Serialize + ?Sized>(&mut self, part: &T) -> Result<(), Ended> {
        seek(part, &self.path[1..], self.finder);
        Err(Ended)
    }
}

impl<F: Finder> SerializeStruct for Seeker<'_, F> {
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
        Err(Ended)
    }
}

impl<F: Finder> SerializeSeq for Seeker<'_, F> {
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
        Err(Ended)
    }
}

/// The methods for everything that a path cannot lead through.
macro_rules! dead_ends {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)+) => {$(
        fn $method $(<$value: Serialize + ?Sized>)? (self, $(_: $argument),*) -> Result<$output, Ended> {
            Err(Ended)
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<(), Ended>;

impl<F: Finder> Serializer for Seeker<'_, F> {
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
