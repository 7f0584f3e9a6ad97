//! What forerun does before and after each of rapier's steps, so that the motion is right. A plain
//! world skips this folder.
//!
//! A correction depends only on the bodies that it involves, and never on the order of rapier's
//! lists. That is what lets a probe's small world, and a pruned one, make the same correction.

mod awake;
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

use super::dispatcher::Dispatcher;
use super::hits::{Approaches, Impact, Push, contacts_between, has_events_on, keys_of};
use super::rapier::prelude::*;
use super::validate::{has_finite_motion, is_switched_off};
use super::{
    Event, Key, Moment, Pair, has_mended_edges, is_evenly_weighted, is_one_sided, mirror,
    own_rounded_core, rapier, shape_pairs, sizes_of_own_shape, validate,
};
pub(super) use awake::velocity_between;
use balls::Flights;
use editor::{Editor, Originals};
use hooks::Hooks;
pub(super) use memory::Memory;
pub use resistance::Resistance;
pub(super) use resistance::Resistances;
use scene::Scene;
use seams::Seams;
use tunnelling::FastPair;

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
    settling: Vec<ColliderHandle>,
    fast_pairs: Vec<FastPair>,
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
    let plan = Corrected {
        seams: Seams::find(&scene, &flights),
        settling: footing::find(&scene),
        fast_pairs: tunnelling::find(&scene, &flights),
        top_speed: scene.top_speed,
        flights,
    };
    let (awake, flights) = (scene.awake, &plan.flights);

    let has_woken = flights.wake(physics);
    let mut editor = if edited.is_empty && !has_woken {
        Editor::of_unedited(physics)
    } else {
        Editor::new(physics)
    };
    let mut originals = Originals::default();
    flights.hand_over(&mut editor, &mut originals);
    spin::lift_cap(&awake, &mut editor, &mut originals);
    let hooks = Hooks::install(context.hooks, &plan, memory, &mut editor, &mut originals);
    drop(editor);

    step_rapier(physics, &hooks);

    let mut editor = Editor::new(physics);
    editor.restore(originals, |handle, body| flights.take_back(handle, body));
    resistance::slow_solved_bodies(&mut editor, context, flights);
    sleep::review(&awake, &mut editor, memory);
    // Rapier lists a body that it wakes as edited, unless it was already.
    let may_have_woken = !(edited.is_empty && editor.found_no_edited_body());
    drop(editor);
    memory.note_step(physics, &awake, flights, may_have_woken);
    plan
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

    /// The colliders that a correction has let one act on the other.
    pub fn pairs(&self) -> impl Iterator<Item = [ColliderHandle; 2]> {
        let pushed = self.pushes().iter().map(|push| push.colliders);
        pushed.chain(self.fast_pairs.iter().map(|pair| pair.colliders))
    }

    /// The pushes on the balls, in the order of time.
    fn pushes(&self) -> &[Push] {
        &self.flights.pushes
    }

    /// Whether rapier's solver and CCD left this collider alone.
    pub fn is_muted(&self, collider: ColliderHandle) -> bool {
        self.flights.is_muted(collider)
    }

    /// For a ball that was moved here, the line between its two poses, and how far it strayed from that.
    pub fn way_of(&self, body: RigidBodyHandle) -> Option<(Vector, f32)> {
        self.flights.way_of(body)
    }
}
