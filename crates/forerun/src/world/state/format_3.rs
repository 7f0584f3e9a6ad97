//! A world in save format 3: the shared shapes of [`format_2`], the world of [`format_1`], what
//! the corrections keep, and soft bodies. `FORMATS.md` describes it.
//!
//! **These types are a file format.**

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use forerun_core::SaveOptions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::corrections::kicks::{Kick, Kicks};
use super::format_1::{self, SavedHandle, SavedWorld};
use super::format_2::{self, SavedShape};
use super::mirror::soft::{self, Marks};
use super::mirror::{self, encoding};
use super::parameters::{SavedParameters, are_saved_whole};
use super::rapier::dynamics::SoftBodiesSettings;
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
    /// The edited body whose mass is up to date.
    known_mass: Option<RigidBodyHandle>,
}

/// It is a save of its own within the world's, with names, as rapier's feature `fem` adds fields to
/// the first two.
#[derive(Serialize, Deserialize)]
struct SavedSoftBodies<'a> {
    settings: SoftBodiesSettings,
    bodies: Cow<'a, SoftBodySet>,
    marks: Vec<Marks>,
    relinks: Vec<SoftBodyHandle>,
    has_soft_state: bool,
}

pub fn encode(state: &State) -> Result<Vec<u8>, String> {
    if state.journal.has_gaps() {
        return Err(
            "after `from_rapier` or `sets_mut`, rapier may hold queued edits that a save would lose: step once first".into(),
        );
    }
    let physics = &state.physics;
    let soft_bodies = save_soft_bodies(state)?;
    let no_soft_bodies = SoftBodySet::new();
    let shapes = format_2::shared_shapes(&physics.colliders);
    let stand_ins = (!shapes.is_empty()).then(|| format_2::without(&shapes, &physics.colliders));
    // The fields of a `PhysicsWorld`.
    let sets = (
        physics.gravity,
        SavedParameters::of(&physics.integration_parameters),
        &physics.islands,
        &physics.broad_phase,
        &physics.narrow_phase,
        &physics.bodies,
        stand_ins.as_ref().unwrap_or(&physics.colliders),
        &physics.impulse_joints,
        &physics.multibody_joints,
        if soft_bodies.is_some() {
            &no_soft_bodies
        } else {
            &physics.soft_bodies
        },
    );
    let mut bytes = [&[FORMAT], SAVED_NAME.as_bytes()].concat();
    let saved = (
        shapes,
        format_1::save_world(state, sets),
        save_corrections(state),
        soft_bodies,
    );
    bincode::serde::encode_into_std_write(saved, &mut bytes, encoding())
        .map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Reads every format. A world of format 1 or 2 is plain.
pub fn decode(bytes: &[u8]) -> Result<State, String> {
    let Some((&format @ (2 | FORMAT), bytes)) = bytes.split_first() else {
        let (saved, _) = read(&in_own_layout(without_name(bytes)?)?)?;
        return Ok(format_1::load_world(saved).debug_checked());
    };
    let (shapes, rest): (Vec<SavedShape>, _) = read(without_name(bytes)?)?;
    let rest = in_own_layout(rest)?;
    let (mut saved, rest): (SavedWorld<Box<PhysicsWorld>>, _) = read(&rest)?;
    if !shapes.is_empty() {
        format_2::restore(&shapes, &mut saved.physics.colliders)
            .ok_or("a shared shape belongs to a collider that the world lacks")?;
    }
    let mut state = format_1::load_world(saved);
    if format == FORMAT {
        let ((corrections, soft_bodies), _): ((_, Option<Vec<u8>>), _) = read(rest)?;
        load_corrections(corrections, &mut state);
        if let Some(soft_bodies) = soft_bodies {
            load_soft_bodies(&soft_bodies, &mut state)?;
        }
    }
    Ok(state.debug_checked())
}

/// A world's bytes, with the solver's settings as this build's rapier reads them.
fn in_own_layout(world: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    // That is how they are without `fem`, and how a build with it wrote them in formats 1 and 2.
    let own = read::<(Vector, IntegrationParameters)>(world);
    if own.is_ok_and(|((_, parameters), _)| are_saved_whole(&parameters)) {
        return Ok(Cow::Borrowed(world));
    }
    let ((gravity, saved), rest): ((Vector, SavedParameters), _) = read(world)?;
    let start = mirror::encode(&(gravity, saved.load())).ok_or("its settings cannot be read")?;
    Ok(Cow::Owned([&start, rest].concat()))
}

fn save_soft_bodies(state: &State) -> Result<Option<Vec<u8>>, String> {
    let parameters = &state.physics.integration_parameters;
    if !state.has_soft_state && are_saved_whole(parameters) {
        return Ok(None);
    }
    let (marks, relinks) = state.soft_edits_if_saveable()?;
    let saved = SavedSoftBodies {
        settings: parameters.soft_bodies,
        bodies: Cow::Borrowed(&state.physics.soft_bodies),
        marks,
        relinks,
        has_soft_state: state.has_soft_state,
    };
    let bytes = forerun_core::save(&saved).map_err(|error| error.to_string())?;
    Ok(Some(bytes))
}

fn load_soft_bodies(bytes: &[u8], state: &mut State) -> Result<(), String> {
    let loaded = SaveOptions::new().lenient().load(bytes);
    let saved: SavedSoftBodies = loaded.map_err(|error| error.to_string())?;
    let physics = &mut *state.physics;
    physics.integration_parameters.soft_bodies = saved.settings;
    physics.soft_bodies = saved.bodies.into_owned();
    soft::restore_edits(&mut physics.soft_bodies, &saved.marks, &saved.relinks);
    state.has_soft_state = saved.has_soft_state;
    state.soft_notes.relinks = saved.relinks;
    Ok(())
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
        known_mass: state.body_of_known_mass(),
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
        known_mass,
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
    if let Some(body) = known_mass.filter(|&body| state.body(body).is_some()) {
        state.note_mass_is_true(body);
    }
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
