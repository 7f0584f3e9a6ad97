//! What forerun does before and after each of rapier's steps, so that the motion is right. A plain
//! world skips this folder.
//!
//! A correction depends only on the bodies that it involves, and never on the order of rapier's
//! lists. That is what lets a probe's small world, and a pruned one, make the same correction.

mod balls;
mod editor;
mod events;
mod footing;
pub mod grid_contacts;
mod hooks;
pub mod mass;
mod memory;
pub mod moves;
mod near_pieces;
pub mod overlaps;
mod pieces;
pub mod rays;
mod resistance;
mod scene;
pub mod seams;
mod sleep;
mod spin;
mod tunnelling;
pub mod voxel_sweeps;
mod ways;

use std::ops::Range;

use super::hits::{Approaches, Impact, Push, contacts_between, has_events_on, keys_of};
use super::rapier::prelude::*;
use super::validate::{has_finite_motion, is_switched_off};
use super::{
    Event, Key, Moment, Pair, has_mended_edges, is_evenly_weighted, is_one_sided, mirror,
    own_rounded_core, rapier, shape_pairs, sizes_of_own_shape, validate,
};
use balls::Flights;
use editor::{Editor, Originals};
use hooks::Hooks;
pub(super) use memory::Memory;
pub use resistance::Resistance;
pub(super) use resistance::Resistances;
use scene::Scene;
use seams::Seams;

/// What a step depends on, besides rapier's state and the [`Memory`].
pub(super) struct Context<'a> {
    pub hooks: &'a dyn PhysicsHooks,
    pub resistances: &'a Resistances,
    /// A collider's handle in the live world, where a probe's copy has another.
    pub live: &'a dyn Fn(ColliderHandle) -> ColliderHandle,
    /// The fractions of the tick at which the step begins and ends.
    pub part_of_tick: Range<f32>,
}

/// What the corrections did in one step.
#[derive(Default)]
pub(super) struct Corrected {
    flights: Flights,
    seams: Seams,
    /// The colliders that would have passed through each other.
    pub fast_pairs: Vec<[ColliderHandle; 2]>,
    /// The most that a body was seen to move in a second.
    pub top_speed: f32,
}

/// Plays one step, for which `step_rapier` is to use the hooks that it is given. Pass its events to
/// [`Corrected::complete_events`]. A plain world has no `memory`.
pub(super) fn step(
    physics: &mut PhysicsWorld,
    memory: Option<&mut Memory>,
    context: &Context,
    step_rapier: impl FnOnce(&mut PhysicsWorld, &dyn PhysicsHooks),
) -> Corrected {
    let Some(memory) = memory else {
        step_rapier(physics, context.hooks);
        return Corrected::default();
    };
    let edited = scene::take_in_edits(physics);
    let mut scene = Scene::new(physics, context, &edited);
    let flights = balls::fly(&mut scene, memory);
    let seams = Seams::find(&scene, &flights);
    let settling = footing::find(&scene);
    let fast_pairs = tunnelling::find(&scene, &flights);
    let (awake, top_speed) = (scene.awake, scene.top_speed);

    flights.wake(physics);
    let (mut editor, mut originals) = (Editor::new(physics), Originals::default());
    flights.hand_over(&mut editor, &mut originals);
    tunnelling::look_ahead(&fast_pairs, &mut editor, &mut originals);
    spin::lift_cap(&awake, &mut editor, &mut originals);
    let mut hooks = Hooks::new(
        context.hooks,
        &seams,
        &editor.physics.integration_parameters,
    );
    hooks.install(&mut editor, &mut originals, memory, &flights, &settling);
    drop(editor);

    step_rapier(physics, &hooks);

    let mut editor = Editor::new(physics);
    editor.restore(originals, |handle, body| flights.take_back(handle, body));
    resistance::slow_solved_bodies(&mut editor, context, &flights);
    sleep::review(&awake, &mut editor, memory);
    drop(editor);
    memory.note_step(physics, &awake, &flights);
    Corrected {
        flights,
        seams,
        fast_pairs,
        top_speed,
    }
}

pub(super) fn part_of_tick(step: u32, steps_per_tick: u32) -> Range<f32> {
    let [start, end] = [step, step + 1].map(|step| step as f32 / steps_per_tick as f32);
    start..end
}

impl Corrected {
    /// Completes the step's events, which are those from `first` on, with what the balls did and
    /// with the hits.
    pub fn complete_events(
        &self,
        physics: &PhysicsWorld,
        memory: Option<&mut Memory>,
        approaches: &mut Approaches,
        events: &mut Vec<Event>,
        first: usize,
    ) {
        let mut new = events.split_off(first);
        if let Some(memory) = memory {
            self.mend_events(physics, memory, &mut new);
        }
        approaches.follow(physics, &mut new, self.pushes(), |collider| {
            self.is_muted(collider)
        });
        events.extend(new.into_iter().filter(|event| !self.seams.explains(event)));
    }

    /// The pushes on the balls, in the order of time.
    pub fn pushes(&self) -> &[Push] {
        &self.flights.pushes
    }

    /// Whether rapier's solver and CCD left this collider alone.
    pub fn is_muted(&self, collider: ColliderHandle) -> bool {
        self.flights.is_muted(collider)
    }

    /// For a ball that was moved here, how far it strayed from the line between its two poses.
    pub fn detour_of(&self, body: RigidBodyHandle) -> Option<f32> {
        self.flights.detour_of(body)
    }
}
