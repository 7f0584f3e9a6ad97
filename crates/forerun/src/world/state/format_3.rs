//! A world in save format 3: the shared shapes of [`format_2`], the world of [`format_1`], and
//! what the corrections keep. `docs/saves.md` describes it.
//!
//! **These types are a file format.**

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::corrections::kicks::{Kick, Kicks};
use super::format_1::{self, SavedHandle, SavedWorld};
use super::format_2::{self, SavedShape};
use super::mirror::encoding;
use super::rapier::prelude::*;
use super::{Memory, Resistance, Resistances, SAVED_NAME, State};

/// Comes before the world's name, which is what format 1 starts with.
const FORMAT: u8 = 3;

#[derive(Serialize, Deserialize)]
struct SavedCorrections {
    is_plain: bool,
    /// Against rolling, and against spinning.
    resistances: Vec<(SavedHandle, [f32; 2])>,
    muted: BTreeSet<SavedHandle>,
    woken: BTreeSet<SavedHandle>,
    yielded: BTreeSet<SavedHandle>,
    announced: Vec<[ColliderHandle; 2]>,
    forceful: Vec<[ColliderHandle; 2]>,
    drowsy: BTreeMap<SavedHandle, Vector>,
    /// On how many ticks in a row each body was edited.
    steered: BTreeMap<SavedHandle, u8>,
    /// The last velocity, the latest kick, and its steady part.
    kicks: Vec<(SavedHandle, [Vector; 3])>,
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
    let shapes = format_2::shared_shapes(&physics.colliders);
    let stand_ins = (!shapes.is_empty()).then(|| format_2::without(&shapes, &physics.colliders));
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
    let saved = (
        shapes,
        format_1::save_world(state, sets),
        save_corrections(state),
    );
    bincode::serde::encode_into_std_write(saved, &mut bytes, encoding())
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Reads every format. A world of format 1 or 2 is plain.
pub fn decode(bytes: &[u8]) -> Result<State, String> {
    let Some((&format @ (2 | FORMAT), bytes)) = bytes.split_first() else {
        let (saved, _) = read(without_name(bytes)?)?;
        return Ok(format_1::load_world(saved).debug_checked());
    };
    let (shapes, rest): (Vec<SavedShape>, _) = read(without_name(bytes)?)?;
    let (mut saved, rest): (SavedWorld<Box<PhysicsWorld>>, _) = read(rest)?;
    if !shapes.is_empty() {
        format_2::restore(&shapes, &mut saved.physics.colliders)
            .ok_or("a shared shape belongs to a collider that the world lacks")?;
    }
    let mut state = format_1::load_world(saved);
    if format == FORMAT {
        load_corrections(read(rest)?.0, &mut state);
    }
    Ok(state.debug_checked())
}

fn save_corrections(state: &State) -> SavedCorrections {
    let Memory {
        muted,
        woken,
        yielded,
        announced,
        forceful,
        drowsy,
        kicks,
    } = state.memory.clone();
    let resistances = state.resistances.0.iter();
    SavedCorrections {
        is_plain: state.is_plain,
        resistances: resistances
            .map(|(&key, own)| (key, [own.rolling, own.spinning]))
            .collect(),
        muted,
        woken,
        yielded,
        announced,
        forceful,
        drowsy,
        steered: state.steering.0.clone(),
        kicks: kicks
            .0
            .into_iter()
            .map(|(key, kick)| (key, [kick.linvel, kick.latest, kick.steady]))
            .collect(),
    }
}

fn load_corrections(saved: SavedCorrections, state: &mut State) {
    let SavedCorrections {
        is_plain,
        resistances,
        muted,
        woken,
        yielded,
        announced,
        forceful,
        drowsy,
        steered,
        kicks,
    } = saved;
    let load_kick = |(key, [linvel, latest, steady]): (_, [Vector; 3])| {
        (
            key,
            Kick {
                linvel,
                latest,
                steady,
            },
        )
    };
    let load = |(key, [rolling, spinning]): (_, [f32; 2])| (key, Resistance { rolling, spinning });
    state.is_plain = is_plain;
    state.steering.0 = steered;
    state.resistances = Resistances(Arc::new(resistances.into_iter().map(load).collect()));
    state.memory = Memory {
        muted,
        woken,
        yielded,
        announced,
        forceful,
        drowsy,
        kicks: Kicks(kicks.into_iter().map(load_kick).collect()),
    };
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
