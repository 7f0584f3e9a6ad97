//! Copies of rapier's serde layout, which are the only way to its private fields.
//!
//! Rapier's own removal would reorder the contact graph and recycle handles, and either changes
//! the solver's results. The layout is pinned with rapier's version.

mod arena;
mod broad_phase;
mod collider;
pub(super) mod fields;
mod islands;
mod narrow_phase;
mod pairs;
mod peek;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{RapierSets, rapier};
pub(super) use arena::{Bodies, Colliders};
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
    bincode::serde::encode_to_vec(value, bincode::config::legacy()).ok()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    let (value, used) = bincode::serde::decode_from_slice(bytes, bincode::config::legacy()).ok()?;
    (used == bytes.len()).then_some(value)
}
