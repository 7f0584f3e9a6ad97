//! The world in serde.
//!
//! It goes in as one string of bytes. That works in any format, whatever it makes of NaNs and map
//! keys, and spares each game from compiling serde code for all of rapier.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::observed;
use super::state::format_3;
use super::{SAVED_NAME, World};

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(detail) = forerun_core::internal::observed_detail() {
            return observed::serialize(self, detail, serializer);
        }
        let bytes = format_3::encode(self.whole()).map_err(ser::Error::custom)?;
        serializer.serialize_newtype_struct(SAVED_NAME, &Bytes(&bytes))
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(SAVED_NAME, WorldVisitor)
    }
}

struct Bytes<'a>(&'a [u8]);

impl Serialize for Bytes<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self.0)
    }
}

struct WorldVisitor;

impl<'de> de::Visitor<'de> for WorldVisitor {
    type Value = World;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "the bytes of a {SAVED_NAME}")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> Result<World, D::Error> {
        deserializer.deserialize_byte_buf(self)
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<World, E> {
        format_3::decode(bytes).map(World::of).map_err(E::custom)
    }

    /// JSON has no bytes, only lists of numbers.
    fn visit_seq<A: de::SeqAccess<'de>>(self, numbers: A) -> Result<World, A::Error> {
        self.visit_bytes(&Vec::<u8>::deserialize(
            de::value::SeqAccessDeserializer::new(numbers),
        )?)
    }
}
