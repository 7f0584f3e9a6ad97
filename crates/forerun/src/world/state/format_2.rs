//! A world in save format 2: a list of the shapes that colliders share, and then the world of
//! format 1 with a stand-in for each of those. `docs/saves.md` describes it.
//!
//! **These types are a file format**, as are those of [`format_1`].

use std::collections::HashMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::format_1::{self, SavedWorld};
use super::mirror::{self, Colliders, encoding};
use super::rapier::prelude::*;
use super::{SAVED_NAME, State};

/// Comes before the world's name, which is what format 1 starts with.
const FORMAT: u8 = 2;
const MIRROR_FITS: &str = "rapier's version is pinned, and so are its fields";

#[derive(Serialize, Deserialize)]
struct SavedShape {
    shape: SharedShape,
    /// Each with the edits that rapier has yet to see, which taking its shape away adds to.
    colliders: Vec<(ColliderHandle, ColliderChanges)>,
}

pub fn encode(state: &State) -> Result<Vec<u8>, String> {
    if state.has_soft_state {
        // Rapier's serde leaves out some of their state, and a loaded one moves differently.
        return Err(
            "soft bodies can be forked but not saved: remove them and step once first".into(),
        );
    }
    if state.journal.has_gaps() {
        return Err(
            "after `from_rapier` or `sets_mut`, rapier may hold queued edits that a save would lose: step once first".into(),
        );
    }
    let physics = &state.physics;
    let shapes = shared_shapes(&physics.colliders);
    let stand_ins = (!shapes.is_empty()).then(|| without(&shapes, &physics.colliders));
    // The fields of a `PhysicsWorld`.
    let sets = (
        physics.gravity,
        &physics.integration_parameters,
        &physics.islands,
        &physics.broad_phase,
        &physics.narrow_phase,
        &physics.bodies,
        stand_ins.as_ref().unwrap_or(&physics.colliders),
        &physics.impulse_joints,
        &physics.multibody_joints,
        &physics.soft_bodies,
    );
    let mut bytes = [&[FORMAT], SAVED_NAME.as_bytes()].concat();
    let saved = (shapes, format_1::save_world(state, sets));
    bincode::serde::encode_into_std_write(saved, &mut bytes, encoding())
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Reads either format.
pub fn decode(bytes: &[u8]) -> Result<State, String> {
    let Some(bytes) = bytes.strip_prefix(&[FORMAT]) else {
        let (saved, _) = read(without_name(bytes)?)?;
        return Ok(format_1::load_world(saved));
    };
    let (shapes, rest): (Vec<SavedShape>, _) = read(without_name(bytes)?)?;
    let (mut saved, _): (SavedWorld<Box<PhysicsWorld>>, _) = read(rest)?;
    if !shapes.is_empty() {
        restore(&shapes, &mut saved.physics.colliders)
            .ok_or("a shared shape belongs to a collider that the world lacks")?;
    }
    Ok(format_1::load_world(saved))
}

fn without_name(bytes: &[u8]) -> Result<&[u8], String> {
    bytes.strip_prefix(SAVED_NAME.as_bytes()).ok_or_else(|| {
        format!("it has a world of another dimension, or other data, in place of a {SAVED_NAME}")
    })
}

/// The value that `bytes` start with, and the bytes after it.
fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), String> {
    let (value, used) =
        bincode::serde::decode_from_slice(bytes, encoding()).map_err(|error| error.to_string())?;
    Ok((value, &bytes[used..]))
}

/// The shapes that several colliders have, in the order of the first of each.
fn shared_shapes(colliders: &ColliderSet) -> Vec<SavedShape> {
    let address = |collider: &Collider| Arc::as_ptr(&collider.shared_shape().0).addr();
    let mut users: HashMap<usize, Vec<ColliderHandle>> = HashMap::new();
    // A fork's colliders hold the shapes too, so a count over 1 proves nothing.
    let candidates = (colliders.iter())
        .filter(|(_, collider)| Arc::strong_count(&collider.shared_shape().0) > 1)
        .collect::<Vec<_>>();
    for &(handle, collider) in &candidates {
        users.entry(address(collider)).or_default().push(handle);
    }
    let with_changes = |handle| (handle, mirror::fields::collider_changes(&colliders[handle]));
    let shared = |(_, collider): (_, &Collider)| {
        let handles = users.remove(&address(collider))?;
        (handles.len() > 1).then(|| SavedShape {
            shape: collider.shared_shape().clone(),
            colliders: handles.into_iter().map(with_changes).collect(),
        })
    };
    candidates.into_iter().filter_map(shared).collect()
}

fn without(shapes: &[SavedShape], colliders: &ColliderSet) -> ColliderSet {
    let stand_in = SharedShape::ball(1.0);
    let mut edited = colliders.clone();
    for &(handle, _) in shapes.iter().flat_map(|saved| &saved.colliders) {
        edited[handle].set_shape(stand_in.clone());
    }
    // With the original's list of modified colliders, which those edits have added to.
    let slots = Colliders::of(colliders).expect(MIRROR_FITS);
    slots.with_each(&edited, |_| {}).expect(MIRROR_FITS)
}

fn restore(shapes: &[SavedShape], colliders: &mut ColliderSet) -> Option<()> {
    let slots = Colliders::of(colliders)?;
    for saved in shapes {
        for &(handle, changes) in &saved.colliders {
            let collider = colliders.get_mut(handle)?;
            *collider = mirror::reshaped(collider, &saved.shape, changes)?;
        }
    }
    *colliders = slots.with_each(colliders, |_| {})?;
    Some(())
}
