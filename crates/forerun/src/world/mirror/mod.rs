//! Copies of rapier's serde layout, which are the only way to its private fields.
//!
//! Rapier's own removal would reorder the contact graph and recycle handles, and either changes
//! the solver's results. The layout is pinned with rapier's version.

mod arena;
mod broad_phase;
mod islands;
mod narrow_phase;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::rapier;
pub(super) use arena::{Bodies, Colliders};
pub(super) use broad_phase::BroadPhase;
pub(super) use islands::Islands;
pub(super) use narrow_phase::{Contacts, Renumbering};

/// Converts between a rapier type and its mirror.
pub(super) fn recode<To: DeserializeOwned>(from: &impl Serialize) -> Option<To> {
    let encoding = bincode::config::legacy();
    let bytes = bincode::serde::encode_to_vec(from, encoding).ok()?;
    let (to, used) = bincode::serde::decode_from_slice(&bytes, encoding).ok()?;
    (used == bytes.len()).then_some(to)
}
