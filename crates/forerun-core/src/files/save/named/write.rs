//! Serde's types as MessagePack.

use rmp::{Marker, encode};
use serde::ser::{self, Serialize};

use super::error::Error;
use super::token::{I128, U128};
use crate::limits::MAX_SAVE_BYTES;

type Name = &'static str;
type Written = Result<(), Error>;

pub(super) struct Writer<'a> {
    bytes: &'a mut Vec<u8>,
    /// For a struct's field: the struct's name, and a flag to set if the value is a variant of an
    /// enum with that name. Serde writes the tag of `#[serde(tag, content)]` so.
    tag_of: Option<(Name, &'a mut bool)>,
}

impl<'a> Writer<'a> {
    pub(super) fn new(bytes: &'a mut Vec<u8>) -> Self {
        Self {
            bytes,
            tag_of: None,
        }
    }

    fn variant(self, name: Name) -> Result<Self, Error> {
        encode::write_map_len(self.bytes, 1)?;
        encode::write_str(self.bytes, name)?;
        Ok(Self::new(self.bytes))
    }

    fn wide_integer(self, extension: i8, number: [u8; 16]) -> Written {
        encode::write_ext_meta(self.bytes, 16, extension)?;
        self.bytes.extend(number);
        Ok(())
    }

    /// Starts a value with parts, and leaves room for the head that it is expected to get.
    fn open(self, head: Head, name: Name) -> Result<Parts<'a>, Error> {
        let start = self.bytes.len();
        head.write(self.bytes, 0)?;
        Ok(Parts {
            room: start..self.bytes.len(),
            bytes: self.bytes,
            head,
            name,
            count: 0,
        })
    }
}

#[derive(Clone, Copy)]
enum Head {
    /// An array, in the fewest bytes.
    List,
    /// A map 16.
    Struct,
    /// A map 32. Also a struct that may lack some of its fields.
    Map,
}

impl Head {
    fn write(self, bytes: &mut Vec<u8>, count: u32) -> Written {
        match (self, u16::try_from(count)) {
            (Self::List, _) => _ = encode::write_array_len(bytes, count)?,
            (Self::Struct, Ok(count)) => {
                bytes.push(Marker::Map16.to_u8());
                bytes.extend(count.to_be_bytes());
            }
            (Self::Struct | Self::Map, _) => {
                bytes.push(Marker::Map32.to_u8());
                bytes.extend(count.to_be_bytes());
            }
        }
        Ok(())
    }
}

/// A list, struct or map that is being written. Serde does not always know its length at first.
pub(super) struct Parts<'a> {
    bytes: &'a mut Vec<u8>,
    room: std::ops::Range<usize>,
    head: Head,
    name: Name,
    count: usize,
}

impl Parts<'_> {
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        self.count += 1;
        value.serialize(Writer::new(self.bytes))
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Written {
        self.item(name)?;
        let mut is_tag = false;
        value.serialize(Writer {
            bytes: self.bytes,
            tag_of: Some((self.name, &mut is_tag)),
        })?;
        // Whether there is a field for the contents depends on the variant.
        if is_tag {
            self.head = Head::Map;
        }
        Ok(())
    }

    fn close(self) -> Written {
        let end = self.bytes.len();
        self.head.write(self.bytes, checked(self.count)?)?;
        let head_bytes = self.bytes.len() - end;
        if head_bytes == self.room.len() {
            self.bytes.copy_within(end.., self.room.start);
            self.bytes.truncate(end);
        } else {
            let head = self.bytes.split_off(end);
            self.bytes.splice(self.room, head);
        }
        Ok(())
    }
}

/// `rmp` would cut a length that is over 32 bits.
fn checked(length: usize) -> Result<u32, Error> {
    u32::try_from(length).map_err(|_| {
        Error::new(format_args!(
            "it has a list of {length} items, and the limit is {MAX_SAVE_BYTES} bytes"
        ))
    })
}

macro_rules! plain_values {
    ($($method:ident($type:ty) => $write:ident,)+) => {$(
        fn $method(self, value: $type) -> Written {
            Ok(encode::$write(self.bytes, value)?)
        }
    )+};
}

impl<'a> ser::Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Parts<'a>;
    type SerializeTuple = Parts<'a>;
    type SerializeTupleStruct = Parts<'a>;
    type SerializeTupleVariant = Parts<'a>;
    type SerializeMap = Parts<'a>;
    type SerializeStruct = Parts<'a>;
    type SerializeStructVariant = Parts<'a>;

    // Bytes and text over 32 bits are far over the limit, which the envelope checks.
    plain_values! {
        serialize_bool(bool) => write_bool,
        serialize_u8(u8) => write_u8,
        serialize_u16(u16) => write_u16,
        serialize_u32(u32) => write_u32,
        serialize_u64(u64) => write_u64,
        serialize_i8(i8) => write_i8,
        serialize_i16(i16) => write_i16,
        serialize_i32(i32) => write_i32,
        serialize_i64(i64) => write_i64,
        serialize_f32(f32) => write_f32,
        serialize_f64(f64) => write_f64,
        serialize_str(&str) => write_str,
        serialize_bytes(&[u8]) => write_bin,
    }

    fn serialize_u128(self, value: u128) -> Written {
        self.wide_integer(U128, value.to_be_bytes())
    }

    fn serialize_i128(self, value: i128) -> Written {
        self.wide_integer(I128, value.to_be_bytes())
    }

    fn serialize_char(self, value: char) -> Written {
        self.serialize_str(value.encode_utf8(&mut [0; 4]))
    }

    fn serialize_none(self) -> Written {
        Ok(encode::write_nil(self.bytes)?)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        encode::write_map_len(self.bytes, 1)?;
        encode::write_nil(self.bytes)?;
        value.serialize(Self::new(self.bytes))
    }

    fn serialize_unit(self) -> Written {
        encode::write_map_len(self.bytes, 0)?;
        Ok(())
    }

    fn serialize_unit_struct(self, _: Name) -> Written {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, owner: Name, _: u32, name: Name) -> Written {
        if let Some((parent, is_tag)) = self.tag_of {
            *is_tag = parent == owner;
        }
        Ok(encode::write_str(self.bytes, name)?)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Written {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        _: u32,
        name: Name,
        value: &T,
    ) -> Written {
        value.serialize(self.variant(name)?)
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'a>, Error> {
        self.open(Head::List, "")
    }

    fn serialize_tuple(self, _: usize) -> Result<Parts<'a>, Error> {
        self.open(Head::List, "")
    }

    fn serialize_tuple_struct(self, name: Name, _: usize) -> Result<Parts<'a>, Error> {
        self.open(Head::List, name)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Parts<'a>, Error> {
        self.variant(name)?.open(Head::List, "")
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Parts<'a>, Error> {
        self.open(Head::Map, "")
    }

    fn serialize_struct(self, name: Name, _: usize) -> Result<Parts<'a>, Error> {
        self.open(Head::Struct, name)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        _: u32,
        name: Name,
        _: usize,
    ) -> Result<Parts<'a>, Error> {
        self.variant(name)?.open(Head::Struct, "")
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! lists {
    ($($trait:ident::$method:ident),+) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
                self.item(value)
            }

            fn end(self) -> Written {
                self.close()
            }
        }
    )+};
}

lists! {
    SerializeSeq::serialize_element,
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
}

macro_rules! structs {
    ($($trait:ident),+) => {$(
        impl ser::$trait for Parts<'_> {
            type Ok = ();
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, name: Name, value: &T) -> Written {
                self.field(name, value)
            }

            fn skip_field(&mut self, _: Name) -> Written {
                self.head = Head::Map;
                Ok(())
            }

            fn end(self) -> Written {
                self.close()
            }
        }
    )+};
}

structs!(SerializeStruct, SerializeStructVariant);

impl ser::SerializeMap for Parts<'_> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Written {
        self.item(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Written {
        value.serialize(Writer::new(self.bytes))
    }

    fn end(self) -> Written {
        self.close()
    }
}
