//! Copies of rapier's serde layout, which are the only way to its private fields.
//!
//! Rapier's own removal would reorder the contact graph and recycle handles, and either changes
//! the solver's results. The layout is pinned with rapier's version.

mod arena;
mod body;
mod broad_phase;
mod collider;
pub(super) mod fields;
mod islands;
mod narrow_phase;
mod pairs;
mod peek;
pub(super) mod soft;

use forerun_core::limits::MAX_SAVE_BYTES;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{RapierSets, rapier};
pub(super) use arena::{Bodies, Colliders};
pub(super) use body::marked;
pub(super) use broad_phase::BroadPhase;
pub(super) use collider::reshaped;
pub(super) use islands::Islands;
pub(super) use narrow_phase::{Contacts, Renumbering};
pub(super) use pairs::relabelled;

/// Converts between a rapier type and its mirror.
pub(super) fn recode<To: DeserializeOwned>(from: &impl Serialize) -> Option<To> {
    decode(&encode(from)?)
}

/// Every field of a rapier type, private or not.
pub(super) fn encode(value: &impl Serialize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    bincode::serde::encode_into_std_write(value, &mut bytes, encoding()).ok()?;
    Some(bytes)
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, encoding()).ok()?;
    (used == bytes.len()).then_some(value)
}

/// **This is part of the save format.** Mirrors share it with saves, and write to a `Vec` in the
/// same way, so that each rapier type is compiled with one reader and one writer. Its integers vary
/// in length, so a mirror must have as many of them as the original, not merely as many bytes.
pub(super) fn encoding() -> impl bincode::config::Config {
    bincode::config::standard().with_limit::<{ MAX_SAVE_BYTES.saturating_mul(4) }>()
}
