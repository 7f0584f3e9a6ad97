//! A name for what was saved.
//!
//! `std::any::type_name` changes with the compiler and when a type moves between modules, which
//! would strand old saves. The name and fields that a type gives serde are under its author's
//! control.

use std::fmt::Display;

use serde::de::{self, DeserializeOwned, Visitor};

use super::error::LoadError;

const UNNAMED: &str = "an unnamed type";

/// For example `Game { world, score }`.
pub(crate) fn of<S: DeserializeOwned>() -> String {
    S::deserialize(Probe)
        .err()
        .map_or_else(String::new, |found| found.0)
}

pub(crate) fn check(saved: &str, expected: &str) -> Result<(), LoadError> {
    if saved == expected {
        return Ok(());
    }
    Err(wrong(saved, expected))
}

/// As [`check`], whatever the fields.
pub(crate) fn check_name(saved: &str, expected: &str) -> Result<(), LoadError> {
    let is_match = match [saved, expected].map(|kind| kind.split_once(" { ")) {
        [Some((saved_name, _)), Some((name, _))] => saved_name == name,
        // A struct loses its name when it gains a `#[serde(flatten)]`.
        [Some(_), None] => expected == UNNAMED,
        [None, Some(_)] => saved == UNNAMED,
        [None, None] => saved == expected,
    };
    is_match.then_some(()).ok_or_else(|| wrong(saved, expected))
}

/// The fields in a struct's description.
pub(super) fn fields(kind: &str) -> Option<Vec<&str>> {
    let list = kind.split_once(" { ")?.1.strip_suffix(" }")?;
    Some(list.split_terminator(", ").collect())
}

pub(super) fn wrong(saved: &str, expected: &str) -> LoadError {
    LoadError::WrongKind {
        saved: saved.to_owned(),
        expected: expected.to_owned(),
    }
}

/// A deserializer that fails at once, with the description of the type as its error.
struct Probe;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Found(String);

impl de::Error for Found {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

type Name = &'static str;
type Names = &'static [Name];

macro_rules! describe {
    ($($method:ident($($argument:tt: $type:ty),*) => $description:expr,)+) => {$(
        fn $method<V: Visitor<'de>>(self, $($argument: $type,)* _: V) -> Result<V::Value, Found> {
            Err(Found($description.into()))
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Probe {
    type Error = Found;

    describe! {
        deserialize_struct(name: Name, fields: Names) => format!("{name} {{ {} }}", fields.join(", ")),
        deserialize_tuple_struct(name: Name, _: usize) => name,
        deserialize_newtype_struct(name: Name) => name,
        deserialize_unit_struct(name: Name) => name,
        deserialize_enum(name: Name, _: Names) => name,
        deserialize_any() => UNNAMED,
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf option
        unit seq tuple map identifier ignored_any
    }
}
