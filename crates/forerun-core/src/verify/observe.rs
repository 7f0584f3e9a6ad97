//! A walk over the observable state of any serde value.
//!
//! Saves hold the physics engine's bookkeeping too, but that differs between builds whose physics
//! agree. During this walk a world presents only what a game can see.

use std::cell::Cell;
use std::fmt::Display;

use serde::ser::{self, Serialize};

/// A `Serialize` implementation in the state returned an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state cannot be read: {0}")]
pub struct ChecksumError(pub(crate) String);

thread_local! {
    static OBSERVING: Cell<Option<Detail>> = const { Cell::new(None) };
}

/// How much of itself a world presents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// What [`checksum`](crate::checksum) covers.
    Full,
    /// That, and the contents of shapes in a plain world too: what replays of format 3 cover.
    Recorded,
    /// That, and the rest of what a game can see: what [`level_fingerprint`](crate::level_fingerprint)
    /// covers.
    Deep,
    /// Nothing of its state, but a list of [`BuildPart`](crate::internal::BuildPart)s.
    Build,
    /// What [`quick_checksum`](crate::quick_checksum) covers.
    Quick,
    /// Nothing at all, for a look at the game's own fields.
    Nothing,
}

/// What the running serializer wants to observe, or `None` if it wants a save. Serde has no way to
/// pass this down through a game's derived `Serialize`.
#[must_use]
pub fn observed_detail() -> Option<Detail> {
    OBSERVING.get()
}

/// The struct that a world shows itself as. Its first number is the tick.
pub(super) const WORLD_STRUCT: &str = "forerun::World";

/// One level of the path to a value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Step {
    Field(&'static str),
    Index(usize),
}

/// A value with no parts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Leaf<'a> {
    Bool(bool),
    Signed(i128),
    Unsigned(u128),
    F32(f32),
    F64(f64),
    Text(&'a str),
    Bytes(&'a [u8]),
    /// The case of an enum or option. Its contents follow.
    Variant {
        index: u32,
        name: &'static str,
    },
    /// Follows the items of a list or map.
    Length(usize),
}

/// What a walk reports to.
pub trait Observer: Sized {
    /// A part begins.
    fn enter(&mut self, _step: Step) {}
    /// The part ends.
    fn leave(&mut self) {}
    /// The fields of a struct with this name follow.
    fn begin_struct(&mut self, _name: &'static str) {}
    /// The struct has this field, and leaves it out for now.
    fn skip(&mut self, _name: &'static str) {}
    /// The part has this value.
    fn leaf(&mut self, leaf: Leaf<'_>);
    /// Goes through a part that has been entered. It may leave that to another observer.
    #[allow(clippy::missing_errors_doc, reason = "`Refused` says it")]
    fn walk_part<T: Serialize + ?Sized>(&mut self, part: &T) -> Walked {
        walk(part, self)
    }
}

/// A `Serialize` implementation gave up.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refused(String);

impl ser::Error for Refused {
    fn custom<T: Display>(message: T) -> Self {
        Self(message.to_string())
    }
}

/// Shows `observer` every leaf of `value`, in order.
///
/// # Errors
/// If a `Serialize` implementation fails.
pub fn observe<T: Serialize + ?Sized>(
    value: &T,
    detail: Detail,
    observer: &mut impl Observer,
) -> Result<(), ChecksumError> {
    /// Puts the flag back even if a `Serialize` implementation panics.
    struct Reset(Option<Detail>);

    impl Drop for Reset {
        fn drop(&mut self) {
            OBSERVING.set(self.0);
        }
    }

    let _reset = Reset(OBSERVING.replace(Some(detail)));
    walk(value, observer).map_err(|Refused(reason)| ChecksumError(reason))
}

#[inline]
pub(super) fn walk<T: Serialize + ?Sized>(value: &T, observer: &mut impl Observer) -> Walked {
    value.serialize(Walk { observer, items: 0 })
}

pub(crate) type Walked = Result<(), Refused>;

struct Walk<'a, O> {
    observer: &'a mut O,
    items: usize,
}

impl<O: Observer> Walk<'_, O> {
    fn leaf(self, leaf: Leaf<'_>) -> Walked {
        self.observer.leaf(leaf);
        Ok(())
    }

    fn variant(self, index: u32, name: &'static str) -> Self {
        self.observer.leaf(Leaf::Variant { index, name });
        self
    }

    fn part<T: Serialize + ?Sized>(&mut self, step: Step, value: &T) -> Walked {
        self.observer.enter(step);
        self.observer.walk_part(value)?;
        self.observer.leave();
        Ok(())
    }

    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.items += 1;
        self.part(Step::Index(self.items - 1), value)
    }

    fn end_list(self) -> Walked {
        let length = self.items;
        self.leaf(Leaf::Length(length))
    }
}

macro_rules! leaves {
    ($($method:ident($type:ty) => $leaf:ident,)+) => {$(
        fn $method(self, value: $type) -> Walked {
            self.leaf(Leaf::$leaf(value.into()))
        }
    )+};
}

type Name = &'static str;

impl<O: Observer> ser::Serializer for Walk<'_, O> {
    type Ok = ();
    type Error = Refused;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    leaves! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => Signed,
        serialize_u8(u8) => Unsigned,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => Unsigned,
        serialize_char(char) => Unsigned,
        serialize_f32(f32) => F32,
        serialize_f64(f64) => F64,
        serialize_str(&str) => Text,
        serialize_bytes(&[u8]) => Bytes,
    }

    fn serialize_none(self) -> Walked {
        self.serialize_unit_variant("Option", 0, "None")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Walked {
        value.serialize(self.variant(1, "Some"))
    }

    fn serialize_unit(self) -> Walked {
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Walked {
        Ok(())
    }

    fn serialize_unit_variant(self, _: Name, index: u32, name: Name) -> Walked {
        self.leaf(Leaf::Variant { index, name })
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        name: Name,
        value: &T,
    ) -> Walked {
        value.serialize(self.variant(index, name))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.variant(index, name))
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Refused> {
        Ok(self)
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Self, Refused> {
        self.observer.begin_struct(name);
        Ok(self)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Result<Self, Refused> {
        Ok(self.variant(index, name))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! fixed_parts {
    ($($trait:ident::$method:ident($($key:ident)?) => $walk:ident($($step:expr)?),)+) => {$(
        impl<O: Observer> ser::$trait for Walk<'_, O> {
            type Ok = ();
            type Error = Refused;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Walked {
                self.$walk($($step,)? value)
            }

            $(fn skip_field(&mut self, $key: Name) -> Walked {
                self.observer.skip($key);
                Ok(())
            })?

            fn end(self) -> Walked {
                Ok(())
            }
        }
    )+};
}

fixed_parts! {
    SerializeTuple::serialize_element() => item(),
    SerializeTupleStruct::serialize_field() => item(),
    SerializeTupleVariant::serialize_field() => item(),
    SerializeStruct::serialize_field(name) => part(Step::Field(name)),
    SerializeStructVariant::serialize_field(name) => part(Step::Field(name)),
}

impl<O: Observer> ser::SerializeSeq for Walk<'_, O> {
    type Ok = ();
    type Error = Refused;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.item(value)
    }

    fn end(self) -> Walked {
        self.end_list()
    }
}

impl<O: Observer> ser::SerializeMap for Walk<'_, O> {
    type Ok = ();
    type Error = Refused;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Walked {
        self.observer.enter(Step::Index(self.items));
        self.items += 1;
        self.part(Step::Field("key"), key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        self.part(Step::Field("value"), value)?;
        self.observer.leave();
        Ok(())
    }

    fn end(self) -> Walked {
        self.end_list()
    }
}
