//! Finding a private field, as `Serialize` hands out a reference to each.

use std::any::type_name;
use std::fmt::Error;
use std::ptr;

use serde::ser::{Impossible, Serialize, SerializeStruct, Serializer};

/// The field `name` of `owner`, if it is the `Vec` that holds `items`.
///
/// # Safety
/// `owner`'s `Serialize` must be derived, so that it hands out its fields and no temporaries.
pub unsafe fn list<'a, Item>(
    owner: &'a impl Serialize,
    name: &'static str,
    items: &[Item],
) -> Option<&'a Vec<Item>> {
    let seeker = Seeker {
        name,
        type_name: type_name::<Vec<Item>>(),
        found: None,
    };
    let address = owner.serialize(seeker).ok()?;
    // SAFETY: It points to a field of `owner`, whose type has this one's full name.
    let list = unsafe { &*address.cast::<Vec<Item>>() };
    ptr::eq(list.as_slice(), items).then_some(list)
}

struct Seeker {
    name: &'static str,
    type_name: &'static str,
    found: Option<*const ()>,
}

impl SerializeStruct for Seeker {
    type Ok = *const ();
    type Error = Error;

    fn serialize_field<T: ?Sized>(&mut self, name: &'static str, field: &T) -> Result<(), Error> {
        if (name, type_name::<T>()) == (self.name, self.type_name) {
            self.found = Some(ptr::from_ref(field).cast());
        }
        Ok(())
    }

    fn end(self) -> Result<*const (), Error> {
        self.found.ok_or(Error)
    }
}

/// The methods for all that is not a struct.
macro_rules! refuse {
    ($($method:ident $(<$value:ident>)? ($($argument:ty),*) -> $output:ty;)+) => {$(
        fn $method $(<$value: ?Sized>)? (self, $(_: $argument),*) -> Result<$output, Error> {
            Err(Error)
        }
    )+};
}

type Name = &'static str;
type Never = Impossible<*const (), Error>;

impl Serializer for Seeker {
    type Ok = *const ();
    type Error = Error;
    type SerializeStruct = Self;
    type SerializeSeq = Never;
    type SerializeTuple = Never;
    type SerializeTupleStruct = Never;
    type SerializeTupleVariant = Never;
    type SerializeMap = Never;
    type SerializeStructVariant = Never;

    fn serialize_struct(self, _: Name, _: usize) -> Result<Self, Error> {
        Ok(self)
    }

    refuse! {
        serialize_bool(bool) -> Self::Ok;
        serialize_i8(i8) -> Self::Ok;
        serialize_i16(i16) -> Self::Ok;
        serialize_i32(i32) -> Self::Ok;
        serialize_i64(i64) -> Self::Ok;
        serialize_u8(u8) -> Self::Ok;
        serialize_u16(u16) -> Self::Ok;
        serialize_u32(u32) -> Self::Ok;
        serialize_u64(u64) -> Self::Ok;
        serialize_f32(f32) -> Self::Ok;
        serialize_f64(f64) -> Self::Ok;
        serialize_char(char) -> Self::Ok;
        serialize_str(&str) -> Self::Ok;
        serialize_bytes(&[u8]) -> Self::Ok;
        serialize_none() -> Self::Ok;
        serialize_some<T>(&T) -> Self::Ok;
        serialize_unit() -> Self::Ok;
        serialize_unit_struct(Name) -> Self::Ok;
        serialize_unit_variant(Name, u32, Name) -> Self::Ok;
        serialize_newtype_struct<T>(Name, &T) -> Self::Ok;
        serialize_newtype_variant<T>(Name, u32, Name, &T) -> Self::Ok;
        serialize_seq(Option<usize>) -> Never;
        serialize_tuple(usize) -> Never;
        serialize_tuple_struct(Name, usize) -> Never;
        serialize_tuple_variant(Name, u32, Name, usize) -> Never;
        serialize_map(Option<usize>) -> Never;
        serialize_struct_variant(Name, u32, Name, usize) -> Never;
    }
}
