//! A world in save format 1, which format 2 holds too. `FORMATS.md` describes it.
//!
//! **These types are a file format.** Fields are written in order and variants by index, so none
//! may be added, moved or retyped. When a working type changes, change only its conversion here.
//! `Event`, `Rng` and rapier's types go in as they are, since games save those themselves.

use std::collections::BTreeMap;
use std::sync::Arc;

use forerun_core::Rng;
use serde::{Deserialize, Serialize};

use super::corrections::moves::Moves;
use super::hits::{Keys, Surface, WatchedPairs};
use super::rapier::prelude::*;
use super::{
    Edits, Event, JointEdit, Journal, KnownShapes, Leaks, Memory, Resistances, SoftNotes, State,
    Steering, UnsupportedPairs, VoxelGrids,
};

/// `Physics` is a `PhysicsWorld`: its borrowed fields for writing, and a box for reading.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedWorld<Physics> {
    pub(super) physics: Physics,
    steps_per_tick: u32,
    tick: u64,
    rng: Rng,
    events: Vec<Event>,
    awake_approaches: Vec<SavedApproach>,
    asleep_approaches: Vec<SavedApproach>,
    edited_bodies: Vec<SavedHandle>,
    /// In order. One that is known to have kept its shape comes twice.
    edited_colliders: Vec<SavedHandle>,
    any_body_edited: bool,
    joints_before_edits: Option<Arc<(ImpulseJointSet, MultibodyJointSet)>>,
    joint_edits: Vec<SavedJointEdit>,
    voxel_grids: Vec<SavedHandle>,
}

/// An index and a generation.
pub(super) type SavedHandle = (u32, u32);

#[derive(Serialize, Deserialize)]
struct SavedApproach {
    colliders: (SavedHandle, SavedHandle),
    surfaces: Vec<SavedSurface>,
}

#[derive(Serialize, Deserialize)]
struct SavedSurface {
    normal: Vector,
    seconds_since_hit: f32,
    seconds_since_push: f32,
}

#[derive(Serialize, Deserialize)]
enum SavedJointEdit {
    TouchImpulse(ImpulseJointHandle),
    InsertImpulse {
        body1: RigidBodyHandle,
        body2: RigidBodyHandle,
        enabled: bool,
    },
    RemoveImpulse(ImpulseJointHandle),
    InsertMultibody(RigidBodyHandle, RigidBodyHandle),
    RemoveMultibody(MultibodyJointHandle),
    DissolveMultibody(RigidBodyHandle),
    RemoveBody(RigidBodyHandle),
}

pub(super) fn save_world<Physics>(state: &State, physics: Physics) -> SavedWorld<Physics> {
    SavedWorld {
        physics,
        steps_per_tick: state.steps_per_tick,
        tick: state.tick,
        rng: state.rng.clone(),
        events: state.events.clone(),
        awake_approaches: save_approaches(&state.watched_pairs.awake),
        asleep_approaches: save_approaches(&state.watched_pairs.asleep),
        edited_bodies: state.edits.bodies.iter().copied().collect(),
        edited_colliders: save_edited_colliders(state),
        any_body_edited: state.edits.any_body,
        joints_before_edits: state.journal.base.clone(),
        joint_edits: state.journal.edits.iter().map(save_joint_edit).collect(),
        voxel_grids: state.voxels.grids.iter().copied().collect(),
    }
}

pub(super) fn load_world(saved: SavedWorld<Box<PhysicsWorld>>) -> State {
    let mut physics = saved.physics;
    let joint_edits = saved.joint_edits.iter().map(load_joint_edit).collect();
    let journal = Journal::new(saved.joints_before_edits, joint_edits);
    journal.replay(&mut physics);
    let shapes = physics
        .colliders
        .iter()
        .map(|(_, collider)| collider.shape());
    let kept_shapes = load_kept_shapes(&saved.edited_colliders, &physics.colliders);
    State {
        unsupported_pairs: shapes
            .map(UnsupportedPairs::of)
            .max()
            .unwrap_or(UnsupportedPairs::None),
        physics,
        is_plain: true,
        memory: Memory::default(),
        resistances: Resistances::default(),
        top_speed: 0.0,
        steps_per_tick: saved.steps_per_tick,
        tick: saved.tick,
        rng: saved.rng,
        events: saved.events,
        tears: Vec::new(),
        watched_pairs: WatchedPairs {
            awake: load_approaches(&saved.awake_approaches),
            asleep: Arc::new(load_approaches(&saved.asleep_approaches)),
        },
        edits: Edits {
            bodies: saved.edited_bodies.into_iter().collect(),
            colliders: saved.edited_colliders.into_iter().collect(),
            shapes: kept_shapes,
            moves: Moves::unknown(),
            known_mass: None,
            any_body: saved.any_body_edited,
            // A save does not say whether a collider was added or removed.
            are_pending: true,
            last_tick: Vec::new(),
        },
        steering: Steering::default(),
        journal,
        voxels: VoxelGrids::new(saved.voxel_grids.into_iter().collect()),
        known_shapes: KnownShapes::default(),
        leaks: Leaks::Possible,
        stamps: None,
        has_soft_state: false,
        soft_notes: SoftNotes::default(),
    }
}

fn save_edited_colliders(state: &State) -> Vec<SavedHandle> {
    let entries = |handle: ColliderHandle| {
        let keeps_shape = |collider| state.edits.keeps_shape(handle, collider);
        let count = 1 + usize::from(state.collider(handle).is_some_and(keeps_shape));
        std::iter::repeat_n(handle.into_raw_parts(), count)
    };
    state.edits.colliders().flat_map(entries).collect()
}

fn load_kept_shapes(
    edited: &[SavedHandle],
    colliders: &ColliderSet,
) -> BTreeMap<SavedHandle, SharedShape> {
    let with_shape = |(index, generation)| {
        let collider = colliders.get(ColliderHandle::from_raw_parts(index, generation))?;
        Some(((index, generation), collider.shared_shape().clone()))
    };
    let repeated = edited.windows(2).filter(|pair| pair[0] == pair[1]);
    repeated.filter_map(|pair| with_shape(pair[0])).collect()
}

fn save_approaches(watched_pairs: &BTreeMap<Keys, Vec<Surface>>) -> Vec<SavedApproach> {
    let save_surface = |surface: &Surface| SavedSurface {
        normal: surface.normal,
        seconds_since_hit: surface.seconds_since_hit,
        seconds_since_push: surface.seconds_since_push,
    };
    watched_pairs
        .iter()
        .map(|(&colliders, surfaces)| SavedApproach {
            colliders,
            surfaces: surfaces.iter().map(save_surface).collect(),
        })
        .collect()
}

fn load_approaches(watched_pairs: &[SavedApproach]) -> BTreeMap<Keys, Vec<Surface>> {
    let load_surface = |saved: &SavedSurface| Surface {
        normal: saved.normal,
        seconds_since_hit: saved.seconds_since_hit,
        seconds_since_push: saved.seconds_since_push,
    };
    watched_pairs
        .iter()
        .map(|saved| {
            (
                saved.colliders,
                saved.surfaces.iter().map(load_surface).collect(),
            )
        })
        .collect()
}

fn save_joint_edit(edit: &JointEdit) -> SavedJointEdit {
    match *edit {
        JointEdit::TouchImpulse(joint) => SavedJointEdit::TouchImpulse(joint),
        JointEdit::InsertImpulse {
            body1,
            body2,
            enabled,
        } => SavedJointEdit::InsertImpulse {
            body1,
            body2,
            enabled,
        },
        JointEdit::RemoveImpulse(joint) => SavedJointEdit::RemoveImpulse(joint),
        JointEdit::InsertMultibody(parent, child) => SavedJointEdit::InsertMultibody(parent, child),
        JointEdit::RemoveMultibody(joint) => SavedJointEdit::RemoveMultibody(joint),
        JointEdit::DissolveMultibody(body) => SavedJointEdit::DissolveMultibody(body),
        JointEdit::RemoveBody(body) => SavedJointEdit::RemoveBody(body),
    }
}

fn load_joint_edit(saved: &SavedJointEdit) -> JointEdit {
    match *saved {
        SavedJointEdit::TouchImpulse(joint) => JointEdit::TouchImpulse(joint),
        SavedJointEdit::InsertImpulse {
            body1,
            body2,
            enabled,
        } => JointEdit::InsertImpulse {
            body1,
            body2,
            enabled,
        },
        SavedJointEdit::RemoveImpulse(joint) => JointEdit::RemoveImpulse(joint),
        SavedJointEdit::InsertMultibody(parent, child) => JointEdit::InsertMultibody(parent, child),
        SavedJointEdit::RemoveMultibody(joint) => JointEdit::RemoveMultibody(joint),
        SavedJointEdit::DissolveMultibody(body) => JointEdit::DissolveMultibody(body),
        SavedJointEdit::RemoveBody(body) => JointEdit::RemoveBody(body),
    }
}
