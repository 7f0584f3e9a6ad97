//! The world in serde.
//!
//! It goes in as one string of bytes. That works in any format, whatever it makes of NaNs and map
//! keys, and spares each game from compiling serde code for all of rapier.

use std::fmt;

use forerun_core::Rng;
use forerun_core::limits::MAX_SAVE_BYTES;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::observed::Observed;
use super::rapier::prelude::*;
use super::{Approaches, Edits, Event, Journal, Pruning, SAVED_NAME, World};

/// The order of the fields in a save. Part of the format, as is each type in it.
#[derive(Serialize, Deserialize)]
#[serde(remote = "World")]
struct Layout {
    physics: Box<PhysicsWorld>,
    steps_per_tick: u32,
    tick: u64,
    rng: Rng,
    events: Vec<Event>,
    approaches: Approaches,
    edits: Edits,
    journal: Journal,
    voxels: Vec<ColliderHandle>,
    #[serde(skip)]
    has_soft_state: bool,
    #[serde(skip)]
    pruning: Option<Box<Pruning>>,
}

#[derive(Serialize)]
struct Encoded<'a>(#[serde(with = "Layout")] &'a World);

#[derive(Deserialize)]
struct Decoded(#[serde(with = "Layout")] World);

fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<{ MAX_SAVE_BYTES.saturating_mul(4) }>()
}

fn encode(world: &World) -> Result<Vec<u8>, String> {
    if world.has_soft_state {
        // Rapier's serde leaves out some of their state, and a loaded one moves differently.
        return Err(
            "soft bodies can be forked but not saved: remove them and step once first".into(),
        );
    }
    let mut bytes = SAVED_NAME.as_bytes().to_vec();
    bincode::serde::encode_into_std_write(Encoded(world), &mut bytes, encoding())
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

fn decode(bytes: &[u8]) -> Result<World, String> {
    let Some(bytes) = bytes.strip_prefix(SAVED_NAME.as_bytes()) else {
        return Err(format!(
            "it has a world of another dimension, or other data, in place of a {SAVED_NAME}"
        ));
    };
    let (Decoded(mut world), _) =
        bincode::serde::decode_from_slice(bytes, encoding()).map_err(|error| error.to_string())?;
    world.journal.replay(&mut world.physics);
    Ok(world)
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if forerun_core::internal::is_observing() {
            return Observed::of(self).serialize(serializer);
        }
        let bytes = encode(self.whole()).map_err(ser::Error::custom)?;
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
        decode(bytes).map_err(E::custom)
    }

    /// JSON has no bytes, only lists of numbers.
    fn visit_seq<A: de::SeqAccess<'de>>(self, numbers: A) -> Result<World, A::Error> {
        self.visit_bytes(&Vec::<u8>::deserialize(
            de::value::SeqAccessDeserializer::new(numbers),
        )?)
    }
}
