//! Everything that a world holds, and every way to change it.
//!
//! A state knows nothing of pruning, and takes what it has for the whole world. Its fields are
//! private to this folder, and each mutator tells [`State::record`] what it changes. The public
//! methods of `World` document those of the same name here.

mod access;
mod adopt;
mod change;
mod edits;
mod format_1;
mod format_2;
pub(super) mod format_3;
mod guard;
mod insert;
mod invariants;
mod journal;
mod known_shapes;
mod leaks;
mod mass;
pub(super) mod parameters;
mod remove;
mod reuse;
mod settings;
mod soft;
mod soft_saves;
mod steering;
mod step;
mod voxels;
mod warm_vertices;

use forerun_core::Rng;

use super::corrections::{self, Memory, Resistances, moves::Displaced};
use super::dispatcher::Dispatcher;
use super::hits::{self, WatchedPairs};
use super::rapier::prelude::*;
use super::shape_pairs::{self, UnsupportedPairs};
use super::{
    Event, Key, OwnParameters, Pair, RapierSets, RapierSetsMut, Resistance, SAVED_NAME, WorldError,
    collector, least_inertia, mirror, own_parameters, rapier, validate, with_own_parameters,
};
use change::Change;
use edits::Edits;
use journal::{JointEdit, Journal, unqueued_joint_mut};
use known_shapes::KnownShapes;
use leaks::Leaks;
use reuse::Stamps;
pub(super) use settings::{check_resistance, with_timestep};
use soft_saves::SoftNotes;
use steering::Steering;
use voxels::VoxelGrids;
pub(super) use voxels::check_ball_with_any_voxels;

pub(super) struct State {
    /// Boxed, as it is several kilobytes and forks are moved around.
    physics: Box<PhysicsWorld>,
    /// Whether it moves as rapier does, with no corrections.
    is_plain: bool,
    memory: Memory,
    resistances: Resistances,
    /// The most that the corrections saw a body move in a second, during the last tick.
    top_speed: f32,
    steps_per_tick: u32,
    tick: u64,
    rng: Rng,
    events: Vec<Event>,
    tears: Vec<SoftBodyTearEvent>,
    watched_pairs: WatchedPairs,
    edits: Edits,
    steering: Steering,
    journal: Journal,
    voxels: VoxelGrids,
    known_shapes: KnownShapes,
    leaks: Leaks,
    /// `None` while a clone must copy every contact pair.
    stamps: Option<Stamps>,
    /// It never falls. Too high a value only costs time, so copies may disagree on it.
    unsupported_pairs: UnsupportedPairs,
    /// Stays true until a step has cleared away all that the last soft body left behind.
    has_soft_state: bool,
    soft_notes: SoftNotes,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            physics: Box::new(PhysicsWorld {
                integration_parameters: corrections::top_speed::uncapped(),
                ..PhysicsWorld::default()
            }),
            is_plain: false,
            memory: Memory::default(),
            resistances: Resistances::default(),
            top_speed: 0.0,
            steps_per_tick: 1,
            tick: 0,
            rng: Rng::new(seed),
            events: Vec::new(),
            tears: Vec::new(),
            watched_pairs: WatchedPairs::default(),
            edits: Edits::default(),
            steering: Steering::default(),
            journal: Journal::default(),
            voxels: VoxelGrids::default(),
            known_shapes: KnownShapes::default(),
            leaks: Leaks::None,
            stamps: None,
            unsupported_pairs: UnsupportedPairs::None,
            has_soft_state: false,
            soft_notes: SoftNotes::default(),
        }
    }

    /// A copy around `physics`, which is this state's own less some sleeping bodies.
    pub fn narrowed_to(&self, physics: Box<PhysicsWorld>) -> Self {
        let mut narrowed = self.copy_around(physics);
        narrowed
            .watched_pairs
            .narrow_to(&narrowed.physics.colliders);
        narrowed.debug_checked()
    }

    pub fn physics(&self) -> &PhysicsWorld {
        &self.physics
    }

    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn watched_pairs(&self) -> &WatchedPairs {
        &self.watched_pairs
    }

    /// `None` in a plain world.
    pub fn memory(&self) -> Option<&Memory> {
        (!self.is_plain).then_some(&self.memory)
    }

    pub fn resistances(&self) -> &Resistances {
        &self.resistances
    }

    pub fn top_speed(&self) -> f32 {
        self.top_speed
    }

    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The edits that no step has taken in yet.
    pub fn edits(&self) -> &Edits {
        &self.edits
    }

    pub fn steering(&self) -> &Steering {
        &self.steering
    }

    /// The colliders that a query must not look for in the broad phase. `None` in a plain world.
    pub fn displaced(&self) -> Option<&Displaced> {
        let edits = &self.edits;
        (!self.is_plain).then(|| edits.moves.displaced(&self.physics, edits.colliders()))
    }

    /// Whether a joint may have been added or removed since the last step.
    pub fn has_new_or_removed_joints(&self) -> bool {
        self.journal.has_changed_structure()
    }

    pub fn has_soft_state(&self) -> bool {
        self.has_soft_state
    }

    pub fn bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        self.physics.bodies.iter().map(|(handle, _)| handle)
    }

    /// The bodies that are awake, or were edited by handle for the last tick or since. Some come
    /// twice, and some have been removed.
    pub fn changed_bodies(&self) -> impl Iterator<Item = RigidBodyHandle> {
        let awake = self.physics.islands.active_bodies();
        awake
            .chain(self.edits.last_tick.iter().copied())
            .chain(self.edits.bodies())
    }

    /// A tick's work is in the bodies that are awake, and a clone's is in all of them.
    pub fn is_cheap_to_clone(&self) -> bool {
        const FEW_COLLIDERS: usize = 64;
        const CLONED_IN_A_BODYS_STEP: usize = 4;
        let body_steps = self.physics.islands.num_active_bodies() * self.steps_per_tick as usize;
        self.physics.colliders.len() <= FEW_COLLIDERS + CLONED_IN_A_BODYS_STEP * body_steps
    }

    pub fn bodies_and_removals(&self) -> [u32; 2] {
        let removals = mirror::fields::body_removals(self.physics().into());
        [self.physics.bodies.len() as u32, removals]
    }

    /// Call this just before it is dropped.
    pub fn leave_spare(&mut self) {
        if let Some(stamps) = self.stamps.take() {
            stamps.leave_spare(&mut self.physics);
        }
    }

    fn copy_around(&self, physics: Box<PhysicsWorld>) -> Self {
        Self {
            physics,
            memory: self.memory.clone(),
            resistances: self.resistances.clone(),
            rng: self.rng.clone(),
            events: self.events.clone(),
            tears: self.tears.clone(),
            watched_pairs: self.watched_pairs.clone(),
            edits: self.edits.clone(),
            steering: self.steering.clone(),
            journal: self.journal.clone(),
            voxels: self.voxels.clone(),
            known_shapes: self.known_shapes.clone(),
            soft_notes: self.soft_notes.clone(),
            stamps: None,
            ..*self
        }
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        let (stamps, sets) = (self.stamps.clone(), RapierSets::from(self.physics()));
        let reused = stamps
            .as_ref()
            .and_then(|stamps| stamps.clone_from_spare(sets));
        let physics = reused.unwrap_or_else(|| sets.to_physics());
        Self {
            stamps,
            ..self.copy_around(Box::new(physics))
        }
    }
}
